import { dsvFormat } from "d3-dsv";
import { commonest } from "./layout.ts";

/** In order of preference: a comma also stands inside the numbers of tables that use the others. */
const DELIMITERS = ["\t", ";", "|", ","];
/** Any run of white space. */
export const SPACES = " ";

export const unquote = (cell: string): string => /^\s*"(.*)"\s*$/s.exec(cell)?.[1].replaceAll('""', '"') ?? cell;

/** The one that cuts most lines into the same number of cells. */
export function delimiterOf(lines: string[]): string {
  const bare = lines.filter((line) => line.trim()).map((line) => line.replace(/"[^"]*"/g, "x"));
  function agreement(delimiter: string | RegExp): number {
    const widths = bare.map((line) => (typeof delimiter === "string" ? line : line.trim()).split(delimiter).length);
    const width = commonest(widths.filter((each) => each > 1));
    return widths.filter((each) => each === width).length;
  }
  const scores = DELIMITERS.map(agreement);
  const best = Math.max(...scores);
  return 4 * best < agreement(/\s+/) ? SPACES : best > 0 ? DELIMITERS[scores.indexOf(best)] : ",";
}

/** Each line as cells, empty ones included, so that those above the table can be skipped by their count. */
export function splitRows(lines: string[], delimiter: string): string[][] {
  if (delimiter === SPACES)
    return lines.map((line) => (line.replace(/^#/, "").match(/"[^"]*"|\S+/g) ?? []).map(unquote));
  if (delimiter === "\t") return lines.map((line) => line.split("\t").map(unquote));
  return dsvFormat(delimiter).parseRows(lines.join("\n").replaceAll(`${delimiter} "`, `${delimiter}"`));
}
