import { LRUCache } from "lru-cache";
import { playersOf, sizeOf } from "../../math/masks.ts";
import type { RankedSet } from "../../math/nid-sets.ts";
import { entriesOf, type Table } from "../../models/detect/table.ts";
import { predict, type Term } from "../../models/detect/term.ts";
import type { Swaps } from "./swaps.ts";

const CACHE_BYTES = 2 ** 27;
/** Sets are measured in groups of about this many rows, so that a few rows a set still make full batches. */
const GROUP_ROWS = 4096;

export interface Subject {
  table: Table;
  /** Two, trained apart. */
  networks: Term[];
  swaps: Swaps;
}

export interface ProbedSet extends RankedSet {
  standardError: number;
}

function subsetsOf(set: number[]): number[][] {
  return Array.from({ length: 2 ** set.length }, (_, mask) => playersOf(mask).map((index) => set[index]));
}

/** Adding one number to all of a row's logits changes nothing, so no network is held to it. */
function centreRows(logits: Float32Array, classes: number): void {
  for (let start = 0; start < logits.length; start += classes) {
    let sum = 0;
    for (let at = start; at < start + classes; at++) sum += logits[at];
    for (let at = start; at < start + classes; at++) logits[at] -= sum / classes;
  }
}

/**
 * Asks two networks what happens when a set's columns are swapped with another row's. The Harsanyi dividend of the
 * swap is zero unless all the columns act together. The networks share the true dividend and not their errors, so the
 * mean product of the two estimates its mean square without the noise that squaring either would add.
 */
export class Prober {
  readonly #table: Table;
  readonly #networks: Term[];
  readonly #swaps: Swaps;
  readonly rows: number;
  /** Each network's outputs, by the columns that were swapped. */
  readonly #cache = new LRUCache<string, Float32Array[]>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ([outputs]) => 2 * outputs.byteLength + 500,
  });

  constructor({ table, networks, swaps }: Subject, rows: number) {
    [this.#table, this.#networks, this.#swaps, this.rows] = [table, networks, swaps, rows];
  }

  #swap(sets: number[][]): Float32Array[][] {
    const [table, rows] = [this.#table, this.rows];
    const { width, objective } = table;
    const { own, swapped } = this.#swaps;
    const x = new Float32Array(sets.length * rows * width);
    for (const [index, set] of sets.entries()) {
      const start = index * rows * width;
      x.set(own.subarray(0, rows * width), start);
      for (const entry of entriesOf(table, set))
        for (let at = entry; at < rows * width; at += width) x[start + at] = swapped[at];
    }
    const outputs = this.#networks.map((network) => predict([network], table, x));
    if (objective.outputs > 1) for (const logits of outputs) centreRows(logits, objective.outputs);
    const size = rows * objective.outputs;
    return sets.map((_, index) => outputs.map((all) => all.slice(index * size, (index + 1) * size)));
  }

  #outputsOf(sets: number[][]): Map<string, Float32Array[]> {
    const found = new Map<string, Float32Array[]>();
    const missing = new Map<string, number[]>();
    for (const set of sets) {
      const cached = this.#cache.get(set.join());
      if (cached) found.set(set.join(), cached);
      else missing.set(set.join(), set);
    }
    for (const group of groupsOf([...missing.values()], GROUP_ROWS / this.rows)) {
      for (const [index, outputs] of this.#swap(group).entries()) {
        found.set(group[index].join(), outputs);
        this.#cache.set(group[index].join(), outputs);
      }
    }
    return found;
  }

  #strengthOf(columns: number[], outputs: Map<string, Float32Array[]>): ProbedSet {
    const [rows, classes] = [this.rows, this.#table.objective.outputs];
    const [first, second] = [new Float64Array(rows * classes), new Float64Array(rows * classes)];
    for (const [mask, subset] of subsetsOf(columns).entries()) {
      const [a, b] = outputs.get(subset.join()) as Float32Array[];
      const sign = sizeOf(mask) % 2 ? -1 : 1;
      for (let at = 0; at < a.length; at++) {
        first[at] += sign * a[at];
        second[at] += sign * b[at];
      }
    }
    let [sum, squares] = [0, 0];
    for (let row = 0; row < rows; row++) {
      let product = 0;
      for (let at = row * classes; at < (row + 1) * classes; at++) product += first[at] * second[at];
      sum += product;
      squares += product * product;
    }
    const scale = rows * 2 ** columns.length;
    const standardError = Math.sqrt(Math.max(0, squares - (sum * sum) / rows)) / scale;
    return { columns, strength: Math.max(0, sum / scale), standardError };
  }

  measure(sets: number[][]): ProbedSet[] {
    const measured: ProbedSet[] = [];
    for (const group of groupsOf(sets, GROUP_ROWS / this.rows)) {
      const outputs = this.#outputsOf(group.flatMap(subsetsOf));
      for (const set of group) measured.push(this.#strengthOf(set, outputs));
    }
    return measured;
  }
}

function* groupsOf<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += Math.ceil(size)) yield items.slice(start, start + Math.ceil(size));
}
