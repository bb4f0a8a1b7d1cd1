import { existsSync } from "node:fs";
import { UserError } from "../../../schema/errors.ts";
import { readText } from "../../datasets/files/bytes.ts";
import { delimiterOf, splitRows } from "../../datasets/tables/delimiter.ts";
import { PREVIEW_ROWS } from "../../datasets/tables/layout.ts";
import { decimalMarkOf, MISSING, MISSING_NUMBER, parseNumber } from "../../datasets/tables/numbers.ts";
import type { CheckpointScore } from "../model.ts";
import { checkpointScore } from "../scores.ts";

/** What training loops and their loggers call each score, in small letters without punctuation. */
const NAMES = {
  trainLoss: /^(train(ing)?)?loss(epoch)?$/,
  testLoss: /^(test|val(id(ation)?)?|eval)loss(epoch)?$/,
  trainMetric: /^(train(ing)?)?(metric|acc(uracy)?|r2)(epoch)?$/,
  testMetric: /^(test|val(id(ation)?)?|eval)(metric|acc(uracy)?|r2)(epoch)?$/,
};

/** The scores of some epochs from a training log. Where an epoch has several rows, each score takes its last value. */
export async function readLosses(path: string, epochs: number[]): Promise<CheckpointScore[]> {
  if (!existsSync(path)) throw new UserError(`There is no file ${path}.`);
  const lines = (await readText(path)).split(/\r\n|\n|\r/);
  const table = splitRows(lines, delimiterOf(lines.slice(0, PREVIEW_ROWS))).map((row) =>
    row.map((cell) => cell.trim()),
  );
  const isHeader = (row: string[]): boolean => row.some((cell) => /^epoch$/i.test(cell));
  const start = table.findIndex(isHeader);
  // A run that was resumed may have written the header again.
  const rows = table.slice(start).filter((row) => !isHeader(row));
  const header = table[start] ?? [];
  const names = header.map((name) => name.toLowerCase().replace(/[^a-z\d]/g, ""));
  const epochColumn = names.indexOf("epoch");
  const columns = Object.entries(NAMES)
    .map(([score, name]) => ({ score, column: names.findIndex((each) => name.test(each)) }))
    .filter(({ column }) => column >= 0);
  if (columns.length === 0) {
    throw new UserError(`${path} names no epoch and scores; begin it with a line such as epoch,train_loss,test_loss.`);
  }

  const mark = decimalMarkOf(rows.flat()) ?? "point";
  const numberIn = (row: string[], column: number): number | undefined => {
    const text = row[column] ?? "";
    if (MISSING.includes(text.toLowerCase()) || MISSING_NUMBER.test(text) || /^-?inf/i.test(text)) return undefined;
    const number = parseNumber(text, mark);
    if (Number.isFinite(number)) return number;
    throw new UserError(`${path} has ${JSON.stringify(text)} under ${header[column]}; write a plain number there.`);
  };
  const scores = new Map<number | undefined, CheckpointScore>(epochs.map((epoch) => [epoch, checkpointScore(epoch)]));
  let matched = false;
  for (const row of rows) {
    const scored = scores.get(numberIn(row, epochColumn));
    matched ||= scored !== undefined;
    for (const { score, column } of columns) {
      const value = numberIn(row, column);
      if (scored && value !== undefined) Object.assign(scored, { [score]: value });
    }
  }
  if (!matched) throw new UserError(`No epoch in ${path} has a checkpoint; number both in the same way.`);
  return [...scores.values()];
}
