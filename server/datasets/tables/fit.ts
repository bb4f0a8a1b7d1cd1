import type { Reading, Rows } from "../source.ts";
import { counted, list, naturally, quote } from "../wording.ts";
import { type Column, countLevels, dateText, inRows, type NumberColumn, type TextColumn } from "./column.ts";
import type { Feature, TableContent } from "./encoder.ts";

/** Rarer categories share one input, which bounds the width of a row. */
const MAX_CATEGORIES = 100;
const DESCRIBED_COLUMNS = 40;

interface Fitted {
  feature: Feature;
  description: string;
}

const missingText = (count: number, treatment: string): string => (count ? `; ${count} missing, ${treatment}` : "");

function fitNumbers({ kind, name, values }: NumberColumn, train: Int32Array): Fitted {
  let [count, sum, squares, low, high] = [0, 0, 0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let index = 0; index < train.length; index++) {
    const value = values[train[index]];
    if (Number.isNaN(value)) continue;
    count++;
    sum += value;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  const mean = sum / count;
  for (let index = 0; index < train.length; index++) squares += (values[train[index]] - mean) ** 2 || 0;
  const show = (value: number): string => (kind === "date" ? dateText(value) : String(Number(value.toPrecision(7))));
  return {
    feature: { kind, name, mean, deviation: Math.sqrt(squares / count) || 1 },
    description: `${kind}s from ${show(low)} to ${show(high)}${missingText(train.length - count, "set to the mean")}`,
  };
}

function fitCategories(column: TextColumn, train: Int32Array): Fitted {
  const { name, levels } = column;
  const counts = countLevels(column, train);
  const byName = (a: number, b: number): number => naturally(levels[a], levels[b]);
  const seen = [...levels.keys()].filter((code) => counts[code] > 0).sort((a, b) => counts[b] - counts[a]);
  const common = seen.slice(0, MAX_CATEGORIES).sort(byName);
  const total = (codes: number[]): number => codes.reduce((sum, code) => sum + counts[code], 0);
  const [rare, missing] = [total(seen.slice(MAX_CATEGORIES)), train.length - total(seen)];

  const sizes = common.map((code) => counts[code]);
  const rareSlot = rare > 0 ? sizes.push(rare) - 1 : -1;
  const missingSlot = missing > 0 ? sizes.push(missing) - 1 : -1;
  const slots = levels.map(() => rareSlot);
  for (const [slot, code] of common.entries()) slots[code] = slot;
  const pooled = rare > 0 ? `; all but the ${MAX_CATEGORIES} commonest share one input` : "";
  const unseen = levels.filter((_, code) => counts[code] === 0);
  const onlyTested = unseen.length > 0 ? `; only the test rows have ${list(unseen)}` : "";
  return {
    feature: {
      kind: "category",
      name,
      levels,
      slots,
      rareSlot,
      missingSlot,
      shares: sizes.map((size) => size / train.length),
    },
    description: `${counted(seen.length, "category", "categories")} (${list(common.map((code) => levels[code]))})${pooled}${missingText(missing, "a category of their own")}${onlyTested}`,
  };
}

/** Fits each column's encoding on the training rows, and says how the column was read. */
export function fitTable(all: Column[], { ids, train }: Rows, { options, reporter }: Reading): TableContent {
  const columns = all.map((column) => inRows(column, ids));
  const fitted = columns.map((column) =>
    column.kind === "text" ? fitCategories(column, train) : fitNumbers(column, train),
  );
  const plain = fitted.length > DESCRIBED_COLUMNS ? fitted.filter(({ feature }) => feature.kind === "number") : [];
  if (plain.length > 0) reporter.note(`Columns ${list(plain.map(({ feature }) => feature.name))}: numbers.`);
  for (const { feature, description } of fitted) {
    if (plain.length === 0 || feature.kind !== "number")
      reporter.note(`Column ${quote(feature.name)}: ${description}.`);
  }
  return {
    kind: "table",
    missing: options.missing,
    features: fitted.map(({ feature }) => feature),
    arrays: columns.map(({ values }) => values),
  };
}
