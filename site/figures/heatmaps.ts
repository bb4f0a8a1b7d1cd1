import { playersOf, sizeOf } from "../../server/math/masks.ts";
import type { Key } from "../charts/frame.ts";
import { type Tile, type Tiles, tiles } from "../charts/tiles.ts";
import { nearest, percent, spread } from "../format.ts";
import { signColour } from "../palette.ts";
import { keyOf, nameOf, type PlayerSet } from "../sample/game.ts";
import type { View } from "../sample/view.ts";
import { block, figure } from "./figure.ts";
import { onSample } from "./sample.ts";

const SHOWN = { strongest: 10, singles: 3, followed: 3, epochs: 6 };

/** Under this share of the strongest, a utility is within the solver's tolerance of zero. */
const NOISE = 1e-4;

/** The first so many. Single players are often the strongest, so only a few of them may crowd out sets. */
function leading<Each extends PlayerSet>(ranked: Each[], count: number, mostSingles: number): Each[] {
  const singles = ranked.filter(({ mask }) => sizeOf(mask) === 1);
  const left = singles.slice(Math.max(mostSingles, count - (ranked.length - singles.length)));
  return ranked.filter((each) => !left.includes(each)).slice(0, count);
}

function heatmapField({ mapEpochs }: View, epoch: number, alias = ""): string | false {
  return mapEpochs.length > 0 && `${alias}heatmap(epoch: ${nearest(mapEpochs, epoch)}) { shape weights }`;
}

/** What the maps' colours mean, what they leave out, and which epoch they are from where that is not the slider's. */
function keysOf({ mapEpochs, marked, ground, state }: View): Key[] {
  if (mapEpochs.length === 0) return [];
  const box = (label: string, colour: string): Key => ({ label, colour, shape: "box" });
  if (marked) return [box("Its players raise the output", signColour(1)), box("Its players lower it", signColour(-1))];
  const near = nearest(mapEpochs, state.epoch);
  const remarks = [
    "units" in ground &&
      ground.most < ground.units.length &&
      `The ${ground.most} of ${ground.units.length} ${ground.kind} with the most weight`,
    near !== state.epoch && `Maps from epoch ${near}`,
  ].flatMap((label) => (label ? { label } : []));
  if (ground.kind === "cloud")
    return [box("Along x", "#f44"), box("Along y", "#4d4"), box("Along z", "#55f"), ...remarks];
  return [box("Strengthens its components", signColour(1)), box("Weakens them", signColour(-1)), ...remarks];
}

function interactionTile(view: View, set: PlayerSet): Tile {
  const { chosen } = view.state;
  const key = keyOf(set);
  const state = chosen && (keyOf(chosen) === key ? "chosen" : "dimmed");
  return { key, state, name: nameOf(set, view.names), category: view.trajectoryOf(set)?.category };
}

/** One row for each weight of each map, or for each tile that has none. */
function tileTable({ ground, rows }: Tiles): object[] {
  return rows.flatMap(({ heading, tiles }) =>
    tiles.flatMap(({ name, utility, map }) => {
      const tile = { ...(heading && { interaction: heading.name }), name, ...(utility !== undefined && { utility }) };
      const placeOf = (at: number): object => {
        if ("units" in ground) return { input: ground.units[at]?.name };
        const [row, column] = [Math.floor(at / (map?.shape[1] ?? 1)), at % (map?.shape[1] ?? 1)];
        return ground.kind === "cloud" ? { point: row, axis: "xyz"[column] } : { row, column };
      };
      return map ? [...map.weights].map((weight, at) => ({ ...tile, ...placeOf(at), weight })) : [tile];
    }),
  );
}

const heatmaps = { wide: true, heavy: true, draw: tiles, table: tileTable };

export const strongestFigure = figure({
  ...heatmaps,
  id: "strongest",
  title: "Strongest interactions",
  caption:
    "Each adds its utility to the output: an AND when all its players are present, an OR when any is. Single players give way to sets after the first three. Look for how quickly they weaken, and choose one to follow it through the page.",
  data: (view: View): Tiles => {
    const { strongest } = view.game;
    const real = strongest.filter(({ utility }) => Math.abs(utility / strongest[0].utility) >= NOISE);
    const tiles = leading(real, SHOWN.strongest, SHOWN.singles).map((each) => ({
      ...interactionTile(view, each),
      utility: each.utility,
      map: view.mapOf(each.mask, view.state.epoch, each.utility),
    }));
    return { ground: view.ground, rows: [{ tiles }], keys: keysOf(view) };
  },
  query: onSample((view) => {
    const { epoch } = view.state;
    const fields = ["kind names utility", heatmapField(view, epoch)];
    return [
      block(`singles: interactions(epoch: ${epoch}, maxSize: 1, first: ${SHOWN.singles})`, ...fields),
      block(`sets: interactions(epoch: ${epoch}, minSize: 2, first: ${SHOWN.strongest})`, ...fields),
    ].join("\n");
  }),
});

function followedEpochs({ mapEpochs, sample }: View): number[] {
  return spread(mapEpochs.length > 2 ? mapEpochs : sample.run.epochs, SHOWN.epochs);
}

export const epochsFigure = figure({
  ...heatmaps,
  id: "epochs",
  title: "Epoch by epoch",
  caption:
    "Those with the highest peaks, of which one at most is a single player, and any that you choose. A map is as vivid as the interaction is strong at that epoch: look for when it appears, and whether it moves.",
  data: (view: View): Tiles | undefined => {
    const { sample, state } = view;
    if (view.mapEpochs.length === 0 || sample.trajectories.length === 0) return undefined;
    const followed: PlayerSet[] = leading(sample.trajectories, SHOWN.followed, 1);
    if (state.chosen && !followed.map(keyOf).includes(keyOf(state.chosen))) followed.splice(-1, 1, state.chosen);
    const epochs = followedEpochs(view);
    const rows = followed.map((set) => {
      const utilities = epochs.map((epoch) => view.utilityOf(set, epoch));
      const peak = Math.max(...utilities.map((utility) => Math.abs(utility ?? 0))) || 1;
      const tiles = epochs.map(
        (epoch, at): Tile => ({
          name: `Epoch ${epoch}`,
          utility: utilities[at],
          note: utilities[at] === undefined ? "weak" : undefined,
          state: epoch === nearest(epochs, state.epoch) ? "current" : undefined,
          intensity: Math.sqrt(Math.abs(utilities[at] ?? 0) / peak),
          map: view.mapOf(set.mask, epoch, utilities[at]),
        }),
      );
      return { heading: interactionTile(view, set), tiles };
    });
    const borrowed = !view.marked && epochs.some((epoch) => !view.mapEpochs.includes(epoch));
    const label = `Maps are from epoch ${view.mapEpochs.join(" or ")}; only their strength follows the others`;
    return { ground: view.ground, rows, keys: borrowed ? [{ label }] : [] };
  },
  query: onSample((view) => {
    const maps = followedEpochs(view).map((epoch, at) => heatmapField(view, epoch, `map${at}: `));
    return block("trajectories", "kind names epochs utilities", ...maps);
  }),
});

export const playersFigure = figure({
  ...heatmaps,
  id: "players",
  title: "The players",
  caption:
    "Where in the input each player lies, and for a component its share of the feature's variance. Look for players that pick out one part. An interaction's map is the sum of its players' maps.",
  data: (view: View): Tiles | undefined => {
    const { sample, state, ground } = view;
    if (view.mapEpochs.length === 0 || (view.marked && "units" in ground)) return undefined;
    const tiles = sample.components.map(
      ({ varianceShare }, player): Tile => ({
        name: view.names[player],
        note: varianceShare === null ? undefined : percent(varianceShare),
        state: state.chosen && (playersOf(state.chosen.mask).includes(player) ? "chosen" : "dimmed"),
        map: view.mapOf(1 << player, state.epoch),
      }),
    );
    return { ground, rows: [{ tiles }], keys: [] };
  },
  query: onSample((view) => block("components", "name varianceShare", heatmapField(view, view.state.epoch))),
});

export const HEATMAP_FIGURES = [strongestFigure, epochsFigure, playersFigure];
