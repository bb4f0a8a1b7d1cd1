import { availableParallelism } from "node:os";
import { parse } from "node:path";
import { z } from "zod";
import { UserError } from "../../../schema/errors.ts";
import { commandOf } from "../../../schema/options/command.ts";
import { path, runName, wholeNumber } from "../../../schema/options/fields.ts";
import { Solver } from "../../analysis/solver.ts";
import { defineCommand } from "../command.ts";
import { printSplits, printSplitsAsJson } from "../print-splits.ts";
import { readGames } from "../read-games.ts";

/** With fewer masks in all, starting threads takes longer than solving. */
const MASKS_WORTH_THREADS = 2 ** 15;

const options = z.strictObject({
  file: path().describe(
    'JSON of {"games": [[…2ⁿ outputs], …]}, or an .npy file. Bit i of an output\'s index is player i.',
  ),
  save: z.boolean().default(false).describe("Store the games as a run, with trajectories, groups and a gallery."),
  epochs: z
    .array(wholeNumber(0, 2 ** 31 - 1))
    .optional()
    .describe("With --save: each sample's games follow one another, at these epochs."),
  playerNames: z.array(z.string()).optional().describe("The players' names."),
  labels: z.array(z.string()).optional().describe("With --save: each sample's label."),
  model: z.string().default("external").describe("With --save: what gave the outputs."),
  dataset: z.string().optional().describe("With --save: the data set. By default, the file's name."),
  name: runName,
});

export default defineCommand({
  options,
  argument: "file",
  async run({ store, json, ...given }): Promise<void> {
    if (!given.save && (given.epochs ?? given.labels ?? given.name))
      throw new UserError("--epochs, --labels and --name describe a stored run; add --save.");
    const file = await readGames(given.file, given);
    const masks = file.games.reduce((sum, { length }) => sum + length, 0);
    const solver = new Solver(file.games.length > 1 && masks > MASKS_WORTH_THREADS ? availableParallelism() : 0);
    const splits = file.games.map((game) => solver.split(game));

    let runId: string | undefined;
    if (given.save) {
      const { saveGames } = await import("../save-games.ts");
      const { model, name, dataset = parse(given.file).name } = given;
      const command = commandOf("solve", options, given, "file");
      runId = await saveGames(store, file, splits, { model, name, dataset, command });
    }

    if (json) await printSplitsAsJson(splits, runId);
    else if (runId) await (await import("../print-summary.ts")).printSummary(store, runId);
    else printSplits(await Promise.all(splits), given.playerNames);
    const short = (await Promise.all(splits)).filter(({ converged }) => !converged).length;
    if (short > 0) console.error(`${short} games stopped short of the 0.1% gap; "converged" marks them.`);
  },
});
