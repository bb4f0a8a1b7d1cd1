import { contains, maximalSets, type RankedSet } from "../../math/nid-sets.ts";
import type { Random } from "../../math/random.ts";
import { SMALL } from "../../models/detect/designs.ts";
import { Network } from "../../models/detect/network.ts";
import type { Table } from "../../models/detect/table.ts";
import { predict } from "../../models/detect/term.ts";
import { type Predictions, scheduleFor, trainTerms } from "../../models/detect/train.ts";
import { type Estimate, errorOf, improves } from "./errors.ts";

const SCHEDULE = { steps: 2250, batchSize: 112, rate: 0.01 };
/** Now and then a network this narrow learns nothing, which would pass for a set that does not help. */
const NETWORKS_A_SET = 3;
/** The error has stopped falling once this many sets since the last added one have not lowered it. */
const PATIENCE = 4;
export const MOST_TRIED = 40;

export interface Trial {
  columns: number[];
  error: Estimate;
  added: boolean;
}

export interface Cutoff {
  /** The first is the additive model, with no columns. */
  curve: Trial[];
  kept: number[][];
}

/** A sum of small networks: its predictions, and the networks that were added last. */
interface Sum extends Predictions {
  latest: Network[];
}

/** Fits a small network for each set to what a model leaves. */
function extend(table: Table, sets: number[][], random: Random, base?: Predictions): Sum {
  const latest = sets.map((columns) => new Network(SMALL, table, random, columns));
  trainTerms(latest, table, { schedule: scheduleFor(table, SCHEDULE), random, base });
  return {
    latest,
    train: predict(latest, table, table.train.x, base?.train),
    validation: predict(latest, table, table.validation.x, base?.validation),
  };
}

export function fitAdditive(table: Table, random: Random): Predictions {
  const columns = table.columns.map((_, column) => [column]);
  return extend(table, columns, random);
}

/** Whether a set's networks need all its columns, by giving each in turn the next row's value. */
function needsAll(table: Table, columns: number[], before: Predictions, after: Sum): boolean {
  const { x } = table.validation;
  for (const column of columns) {
    const mixed = x.slice();
    for (const entry of table.columns[column].entries)
      for (let at = entry; at < x.length; at += table.width) mixed[at] = x[(at + table.width) % x.length];
    if (!improves(table, predict(after.latest, table, mixed, before.validation), after.validation)) return false;
  }
  return true;
}

function copies(set: number[]): number[][] {
  return new Array(NETWORKS_A_SET).fill(set);
}

interface Search {
  ranked: RankedSet[];
  additive: Predictions;
  /** The network's validation error, which ends the search. */
  goal: number;
  /** It also ends once this many sets are added. */
  enough: number;
  random: Random;
  onProgress(tried: number): void;
}

/** Adds ranked sets to an additive model until its error reaches the network's or stops falling. */
export function cutOff(table: Table, search: Search): Cutoff {
  const { ranked, additive, goal, enough, random, onProgress } = search;
  let model = additive;
  const errorNow = (): Estimate => errorOf(table, model.validation);
  const curve: Trial[] = [{ columns: [], error: errorNow(), added: false }];
  const added: number[][] = [];
  let misses = 0;
  for (const { columns } of ranked) {
    if (errorNow().mean <= goal || misses === PATIENCE || added.length === enough || curve.length > MOST_TRIED) break;
    if (added.some((set) => contains(set, columns))) continue;
    // A new network would also mend the terms that lie within it. Those go first, so that it earns no credit for that.
    const within = maximalSets([
      ...columns.map((column) => [column]),
      ...added.filter((set) => contains(columns, set)),
    ]);
    model = extend(table, within.flatMap(copies), random, model);
    const trial = extend(table, copies(columns), random, model);
    const lowers = improves(table, model.validation, trial.validation);
    const helps = lowers && needsAll(table, columns, model, trial);
    // A set with an idle column leaves its gain to a smaller set, which is worth waiting for.
    if (helps) {
      added.push(columns);
      [model, misses] = [trial, 0];
    } else if (!lowers) misses++;
    curve.push({ columns, error: errorNow(), added: helps });
    onProgress(curve.length - 1);
  }
  return { curve, kept: maximalSets(added) };
}
