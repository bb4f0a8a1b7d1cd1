import { basename } from "node:path";
import { UserError } from "../../schema/errors.ts";
import { readNpy } from "../datasets/npy.ts";
import { MAX_PLAYERS, playerCount } from "../math/masks.ts";
import { readJson } from "./read-json.ts";

/** What the command line says of a file's games. */
interface Legend {
  epochs?: number[];
  playerNames?: string[];
  labels?: string[];
}

/** Each sample's games follow one another, one for each epoch. */
export interface GameFile extends Legend {
  games: Float64Array[];
  epochs: number[];
}

function checkGame(values: ArrayLike<unknown>, index: number): Float64Array {
  const players = Math.log2(values.length);
  if (!Number.isInteger(players) || players < 1) {
    throw new UserError(
      `Game ${index} has ${values.length} outputs, which is no power of two from 2 up; give one for each of the 2ⁿ masks.`,
    );
  }
  if (players > MAX_PLAYERS)
    throw new UserError(`Game ${index} has ${players} players and the limit is ${MAX_PLAYERS}; group some players.`);
  for (let mask = 0; mask < values.length; mask++) {
    // Beyond this, differences of outputs overflow.
    if (typeof values[mask] === "number" && Math.abs(values[mask] as number) < 1e150) continue;
    const shown = typeof values[mask] === "number" ? values[mask] : JSON.stringify(values[mask]);
    throw new UserError(
      `Game ${index} has ${shown} at mask ${mask}; every output must be a finite number under 1e150.`,
    );
  }
  return values instanceof Float64Array ? values : new Float64Array(values as number[]);
}

/** `perSample` is set where the file is samples × epochs × masks. */
async function readLists(path: string): Promise<{ lists: ArrayLike<unknown>[]; perSample?: number }> {
  if (/\.npy(\.gz)?$/i.test(path)) {
    const { shape, values } = await readNpy(path);
    const masks = shape.at(-1) ?? 1;
    const lists = Array.from({ length: values.length / masks }, (_, game) =>
      values.subarray(game * masks, (game + 1) * masks),
    );
    return { lists, perSample: shape.length === 3 ? shape[1] : undefined };
  }
  const { games } = Object(await readJson(path));
  if (!Array.isArray(games) || !games.every(Array.isArray)) {
    throw new UserError(`${basename(path)} should hold {"games": [[…], …]}, with a list of 2ⁿ outputs for each game.`);
  }
  if (!games.every((sample) => sample.length > 0 && sample.every(Array.isArray))) return { lists: games };
  if (games.some(({ length }) => length !== games[0].length))
    throw new UserError("The samples have different numbers of games; give each one for every epoch.");
  return { lists: games.flat(), perSample: games[0]?.length };
}

function checkLegend({ games, epochs, playerNames, labels }: GameFile, perSample?: number): void {
  if (epochs.some((epoch, index) => epoch <= epochs[index - 1])) throw new UserError("--epochs must rise.");
  if (games.length % epochs.length > 0 || (perSample ?? epochs.length) !== epochs.length) {
    throw new UserError(
      `${perSample ?? games.length} games do not divide into ${epochs.length} epochs; give each sample one game for each of --epochs.`,
    );
  }
  const samples = games.length / epochs.length;
  if (labels && labels.length !== samples)
    throw new UserError(`--labels has ${labels.length} labels for ${samples} samples; give one for each.`);
  for (const [index, { length }] of games.entries()) {
    const expected = playerNames?.length ?? playerCount(games[index - (index % epochs.length)].length);
    if (playerCount(length) === expected) continue;
    const source = playerNames ? "--player-names has" : "the same sample's first game has";
    throw new UserError(
      `Game ${index} has ${playerCount(length)} players where ${source} ${expected}; make them agree.`,
    );
  }
}

/** The games of a JSON or .npy file, in order. */
export async function readGames(path: string, legend: Legend): Promise<GameFile> {
  const { lists, perSample } = await readLists(path);
  if (lists.length === 0) throw new UserError(`${basename(path)} holds no game; give at least one.`);
  const { epochs = [...Array(perSample ?? 1).keys()], playerNames, labels } = legend;
  const file = { games: lists.map(checkGame), epochs, playerNames, labels };
  checkLegend(file, perSample);
  return file;
}
