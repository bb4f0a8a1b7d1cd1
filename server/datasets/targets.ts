import { UserError } from "../../schema/errors.ts";
import type { Task } from "./dataset.ts";
import type { Reading, Source } from "./source.ts";
import { asText, type Column, countLevels, numbersOf, type TextColumn } from "./tables/column.ts";
import { strayText } from "./tables/numbers.ts";
import { concatenate } from "./values.ts";
import { counted, list, naturally, quote } from "./wording.ts";

/** Whole numbers with more values than this are a quantity. */
const MAX_NUMBERED_CLASSES = 20;
const MAX_CLASSES = 1000;
const MAX_OUTPUTS = 500_000;

export interface Targets<Kind = Task["kind"]> {
  task: Task & { kind: Kind };
  /** By sample id. */
  targets: Float64Array;
}

function looksLikeClasses({ kind, values }: Column, train: Int32Array): boolean {
  if (kind === "text") return true;
  const distinct: number[] = [];
  for (let index = 0; index < train.length; index++) {
    const value = values[train[index]];
    if (!distinct.includes(value) && distinct.push(value) > MAX_NUMBERED_CLASSES) return false;
  }
  return distinct.length <= 2 || (distinct.every(Number.isInteger) && train.length >= 2 * distinct.length);
}

function quantities(labels: Column, train: Int32Array): Targets {
  const target = `The target ${quote(labels.name)}`;
  if (labels.kind === "text") {
    throw new UserError(`${target} holds text such as ${quote(labels.levels[0])}, so it needs --task classification.`);
  }
  if (train.every((id) => labels.values[id] === labels.values[train[0]])) {
    throw new UserError(`${target} is ${labels.values[train[0]]} in every row; choose one that varies.`);
  }
  return { task: { kind: "regression" }, targets: labels.values };
}

function classes(labels: Column, train: Int32Array, test: Int32Array): Targets<"classification"> {
  const target = `The target ${quote(labels.name)}`;
  const column = asText(labels);
  const { levels } = column;
  const occurring = (ids: Int32Array): string[] => {
    const counts = countLevels(column, ids);
    return levels.filter((_, code) => counts[code] > 0);
  };
  const names = occurring(train);
  if (names.length === 1) {
    throw new UserError(`${target} has only one class, ${quote(names[0])}; a classifier needs at least two.`);
  }
  if (names.length > MAX_CLASSES || (names.length > MAX_NUMBERED_CLASSES && names.length === train.length)) {
    const found = `${counted(names.length, "class", "classes")} in ${counted(train.length, "row")}`;
    throw new UserError(`${target} has ${found}, which is too many to learn; choose another --target or --task.`);
  }
  const indexOf = new Map(names.sort(naturally).map((name, index) => [name, index]));
  const unseen = occurring(test).filter((name) => !indexOf.has(name));
  if (unseen.length > 0) {
    throw new UserError(`The test data has ${list(unseen)}, which training never saw; its labels are ${list(names)}.`);
  }
  const indices = levels.map((level) => indexOf.get(level) ?? Number.NaN);
  return {
    task: { kind: "classification", classes: names },
    targets: numbersOf(column, indices),
  };
}

/** Labels that are a model's outputs already, and must keep their numbers even where some never occur. */
function numberedClasses(labels: Column, ids: Int32Array, names?: string[]): Targets {
  const target = `The target ${quote(labels.name)}`;
  if (labels.kind === "text") {
    throw new UserError(
      `${target} holds text such as ${quote(labels.levels[0])}; number the classes as the model's outputs are.`,
    );
  }
  const { values } = labels;
  const count = names?.length ?? MAX_OUTPUTS;
  const odd = ids.find((id) => !Number.isInteger(values[id]) || values[id] < 0 || values[id] >= count);
  if (odd !== undefined) {
    const cure = names
      ? `there are ${count} class names, numbered from 0`
      : "number the classes from 0, or pass --task regression";
    throw new UserError(`${target} holds ${values[odd]}, which is no class; ${cure}.`);
  }
  const length = ids.reduce((most, id) => Math.max(most, values[id] + 1), 2);
  return {
    task: { kind: "classification", classes: names ?? Array.from({ length }, (_, index) => String(index)) },
    targets: values,
  };
}

/** "Yes" beside "yes" or "Yes." is most likely one class. Single letters are not: they may be the letters of an alphabet. */
function checkSpellings({ name, levels }: TextColumn): void {
  const spellings = new Map<string, string>();
  for (const level of levels.filter((each) => each.length > 1)) {
    const plain = level.normalize("NFKC").toLowerCase().replace(/\.$/, "");
    const other = spellings.get(plain);
    if (other !== undefined) {
      throw new UserError(
        `The target ${quote(name)} holds both ${quote(other)} and ${quote(level)}; spell them alike, or pass --task classification to keep them apart.`,
      );
    }
    spellings.set(plain, level);
  }
}

function checkNA({ name, levels }: TextColumn): void {
  if (!levels.includes("NA")) return;
  throw new UserError(
    `The target ${quote(name)} holds "NA" among other codes; pass --task classification if it is a class, or else --missing NA.`,
  );
}

export function readTargets(
  source: Source,
  train: Int32Array,
  test: Int32Array,
  { options, inputs, reporter }: Reading,
): Targets {
  const { labels, classes: names } = source;
  if (options.task !== "regression" && (names || inputs)) {
    const ids = concatenate([train, test]);
    const whole = ids.every((id) => Number.isInteger(labels.values[id]));
    if (!names && !whole && !options.task) return quantities(labels, train);
    if (!inputs && train.every((id) => labels.values[id] === labels.values[train[0]]))
      return classes(labels, train, test);
    return numberedClasses(labels, ids, names);
  }
  const stray = labels.kind === "text" && options.task !== "classification" ? strayText(labels) : undefined;
  if (stray !== undefined) {
    throw new UserError(
      `The target ${quote(labels.name)} holds numbers and also ${quote(stray)}; name that with --missing, or pass --task classification.`,
    );
  }
  if (options.task === "classification") return classes(labels, train, test);
  if (options.task === "regression" || !looksLikeClasses(labels, train)) return quantities(labels, train);
  if (labels.kind === "text") {
    checkSpellings(labels);
    checkNA(labels);
  }
  const found = classes(labels, train, test);
  if (labels.kind === "number" && found.task.classes.length > 2)
    reporter.note(
      `The numbers of ${quote(labels.name)} are taken for classes; pass --task regression if they are amounts.`,
    );
  return found;
}
