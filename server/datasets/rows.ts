import { UserError } from "../../schema/errors.ts";
import { Random } from "../math/random.ts";
import type { Reading, Rows, Source } from "./source.ts";
import { isMissing } from "./tables/column.ts";
import { readTargets, type Targets } from "./targets.ts";
import { keepRows, range, where } from "./values.ts";
import { counted, quote } from "./wording.ts";

const TEST_SHARE = 0.2;

const [DROPPED, TRAIN, TEST] = [0, 1, 2];

function positionsOf(parts: Uint8Array, part: number): Int32Array {
  const positions = new Int32Array(parts.length);
  let count = 0;
  for (let at = 0; at < parts.length; at++) if (parts[at] === part) positions[count++] = at;
  return positions.slice(0, count);
}

/** The rows that a seeded choice of `count` passes over. It keeps the classes' proportions, and one of each at least. */
function passedOver(rows: Int32Array, count: number, { task, targets }: Targets, random: Random): Int32Array {
  const shuffled = random.shuffle(rows.slice());
  if (task.kind === "regression") return shuffled.subarray(count);
  const sizes = new Int32Array(task.classes.length);
  for (let index = 0; index < rows.length; index++) sizes[targets[rows[index]]]++;
  const quotas = sizes.map((size) => Math.max(1, Math.floor((size * count) / rows.length)));
  const spare = where(shuffled, (row) => quotas[targets[row]]-- <= 0);
  return spare.subarray(Math.max(0, count - (rows.length - spare.length)));
}

/** Drops the samples that have no target, holds some out, and applies the limit. */
export function selectRows(source: Source, reading: Reading): Rows {
  const { options, reporter, inputs } = reading;
  const { labels, testFrom } = source;
  const parts = new Uint8Array(labels.values.length).fill(TEST).fill(TRAIN, 0, testFrom);
  for (let id = 0; id < parts.length; id++) if (isMissing(labels, id)) parts[id] = DROPPED;
  const [train, test] = [positionsOf(parts, TRAIN), positionsOf(parts, TEST)];
  if (train.length === 0 || (testFrom !== undefined && test.length === 0)) {
    throw new UserError(
      `No ${train.length ? "test" : "training"} row has a value for the target ${quote(labels.name)}.`,
    );
  }
  const dropped = parts.length - train.length - test.length;
  if (dropped > 0) reporter.note(`Dropped ${counted(dropped, "row")} with no ${quote(labels.name)}.`);
  const targets = readTargets(source, train, test, reading);

  if (testFrom === undefined) {
    // Holding rows out of a model trained elsewhere would call rows unseen that it may have trained on.
    const share = options.testShare ?? (inputs ? 0 : TEST_SHARE);
    const count = Math.max(1, Math.round(train.length * (1 - share)));
    for (const id of passedOver(train, count, targets, new Random(options.seed, "split"))) parts[id] = TEST;
  } else if (options.testShare !== undefined) {
    throw new UserError("The data comes with its own test split; leave out --test-share.");
  }
  if (options.limit !== undefined) {
    const full = positionsOf(parts, TRAIN);
    const surplus = passedOver(full, options.limit, targets, new Random(options.seed, "limit"));
    for (const id of surplus) parts[id] = DROPPED;
    if (surplus.length > 0) reporter.note(`Left out ${counted(surplus.length, "training row")} beyond the limit.`);
  }

  const ids = where(range(0, parts.length), (id) => parts[id] !== DROPPED);
  const kept = keepRows(parts, ids);
  return {
    task: targets.task,
    ids,
    targets: keepRows(targets.targets, ids),
    train: positionsOf(kept, TRAIN),
    test: positionsOf(kept, TEST),
  };
}
