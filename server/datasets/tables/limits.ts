import { statSync } from "node:fs";
import { UserError } from "../../../schema/errors.ts";
import { isGzipped } from "../files/bytes.ts";

export const MAX_COLUMNS = 25_000;
const MAX_CELLS = 1_000_000_000;

export function checkCells(rows: number, columns: number): void {
  if (columns > MAX_COLUMNS) throw new UserError("The table has more than 25,000 columns; give fewer.");
  if (rows * columns > MAX_CELLS)
    throw new UserError("The table has more than a billion cells; give fewer rows or columns.");
}

/** A guess from the size of a text file, at four bytes a cell. A packed file may hold any number. */
export const cellsInText = (path: string): number =>
  isGzipped(path) ? Number.POSITIVE_INFINITY : statSync(path).size / 4;
