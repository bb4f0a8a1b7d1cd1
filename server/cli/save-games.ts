import { hashOf } from "../../schema/hash.ts";
import type { RunPlan } from "../../schema/runs.ts";
import type { NewRows } from "../../schema/tables/index.ts";
import { derivedRows, type Game, gameRow } from "../analysis/game-rows.ts";
import { idOfColumns } from "../analysis/trace/input-players.ts";
import { METHOD_VERSION } from "../analysis/trace/settings.ts";
import { playerCount } from "../math/masks.ts";
import type { Split } from "../math/split.ts";
import { Layout } from "../store/layout.ts";
import { writeRun } from "../store/run-writer.ts";
import type { GameFile } from "./read-games.ts";

interface Origin {
  model: string;
  dataset: string;
  name?: string;
  command: string;
}

function planGames(
  { games, epochs, playerNames, labels }: GameFile,
  { model, dataset, name, command }: Origin,
): RunPlan {
  return {
    identity: {
      method: METHOD_VERSION,
      games: hashOf(games.map((game) => hashOf(game))),
      epochs,
      playerNames,
      labels,
      model,
    },
    epochs,
    row: {
      parent_run_id: null,
      name: name ?? `${model} on ${dataset}`,
      kind: "solve",
      model,
      dataset,
      layer: null,
      players: "inputs",
      basis: null,
      backend: "none",
      device: "none",
      residual: null,
      modality: null,
      task: null,
      classes: [...new Set(labels)],
      trivial_metric: null,
      settings: JSON.stringify({ epochs, playerNames }),
      command,
    },
  };
}

async function* gameRows(
  plan: RunPlan,
  { games: outputs, epochs, playerNames, labels }: GameFile,
  splits: Promise<Split>[],
): AsyncIterable<NewRows> {
  const unknown = { train_loss: null, test_loss: null, train_metric: null, test_metric: null };
  yield { checkpoints: epochs.map((epoch) => ({ epoch, ...unknown })) };
  for (let sample_id = 0; sample_id < outputs.length / epochs.length; sample_id++) {
    const first = sample_id * epochs.length;
    const solved = await Promise.all(splits.slice(first, first + epochs.length));
    const games: Game[] = solved.map((split, index) => ({
      ...split,
      sample_id,
      epoch: epochs[index],
      outputs: outputs[first + index],
    }));
    const names =
      playerNames ?? Array.from({ length: playerCount(outputs[first].length) }, (_, player) => `player ${player}`);
    // Without names, nothing says that two samples' players are the same.
    const basis_id = playerNames ? idOfColumns(names) : hashOf(plan.identity, sample_id);
    const label = labels?.[sample_id] ?? null;
    yield {
      ...derivedRows(games),
      samples: [
        {
          sample_id,
          key: null,
          split: null,
          label,
          target: null,
          prediction: null,
          explained_class: label,
          basis_id,
          input: null,
        },
      ],
      components: names.map((name, player) => ({ sample_id, player, name, eigenvalue: null, variance_share: null })),
      games: games.map(gameRow),
    };
  }
}

/** Stores games from another source as a run, and returns its id. */
export function saveGames(store: string, file: GameFile, splits: Promise<Split>[], origin: Origin): Promise<string> {
  const plan = planGames(file, origin);
  return writeRun(new Layout(store), plan, gameRows(plan, file, splits));
}
