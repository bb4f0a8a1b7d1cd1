import { scoped } from "../../math/matrices.ts";
import type { Random } from "../../math/random.ts";
import type { Network } from "./network.ts";
import { gatherRows, type Table } from "./table.ts";
import { predict } from "./term.ts";

/** How often the validation error is measured in a fit. */
const CHECKS = 20;
const MOST_EPOCHS = 100;
/** The share of the steps over which the learning rate rises, before it falls in a line to zero. */
const WARM_UP = 0.05;

export interface Schedule {
  steps: number;
  batchSize: number;
  rate: number;
}

/** What a finished model predicts, for new terms to add to. */
export interface Predictions {
  train: Float32Array;
  validation: Float32Array;
}

export interface Fitting {
  schedule: Schedule;
  random: Random;
  base?: Predictions;
  /** Takes the share of the steps that is done. */
  onProgress?(share: number): void;
}

/** Cuts a schedule down for a small table, which would otherwise be seen thousands of times. */
export function scheduleFor({ train }: Table, full: Schedule): Schedule {
  const rows = train.rows.length;
  const batchSize = Math.min(full.batchSize, Math.max(16, Math.floor(rows / 16)));
  return { ...full, batchSize, steps: Math.min(full.steps, Math.ceil((MOST_EPOCHS * rows) / batchSize)) };
}

function* batches(rows: number, size: number, random: Random): Generator<Int32Array, never> {
  for (;;) {
    const order = random.permutation(rows);
    for (let start = 0; start + size <= rows; start += size) yield order.subarray(start, start + size);
  }
}

/** Trains terms together, and leaves them with the weights that had the least validation error. */
export function trainTerms(terms: Network[], table: Table, { schedule, random, base, onProgress }: Fitting): void {
  const { steps, batchSize, rate } = schedule;
  const { train, validation, loss, objective } = table;
  const order = batches(train.rows.length, batchSize, random);
  let best = { error: Number.POSITIVE_INFINITY, restorers: terms.map((term) => term.save()) };

  const rateAt = (step: number): number =>
    rate * Math.min(step / steps / WARM_UP, (1 - (step - 1) / steps) / (1 - WARM_UP));

  function learn(step: number): void {
    const rows = order.next().value;
    const sums = base
      ? gatherRows(base.train, objective.outputs, rows)
      : new Float32Array(batchSize * objective.outputs);
    const passes = terms.map((term) => term.addOutputs(sums, train.x, rows));
    const { gradient } = loss(sums, gatherRows(train.y, 1, rows));
    for (const pass of passes) scoped(() => pass(gradient, rateAt(step), step));
  }

  function check(step: number): void {
    const { losses } = loss(predict(terms, table, validation.x, base?.validation), validation.y);
    const error = losses.reduce((sum, each) => sum + each, 0);
    if (error < best.error) best = { error, restorers: terms.map((term) => term.save()) };
    for (const term of terms) term.prune(rateAt(step));
    onProgress?.(step / steps);
  }

  check(0);
  for (let step = 1; step <= steps; step++) {
    scoped(() => learn(step));
    if (step === steps || step % Math.ceil(steps / CHECKS) === 0) check(step);
  }
  for (const restore of best.restorers) restore();
}
