import { createInterface } from "node:readline";
import { UserError } from "../../../schema/errors.ts";
import { fileName, readingAs, streamBytes } from "../files/bytes.ts";
import { quote } from "../wording.ts";
import type { Column } from "./column.ts";
import { checkCells, MAX_COLUMNS } from "./limits.ts";
import type { Sheet, Wanted } from "./sheet.ts";

export const isSparse = (line: string): boolean => /^\s*[-+\d.e]+(\s+(\d+|qid):[-+\d.e]+)+\s*(#.*)?$/i.test(line);

/** The columns that any of some files has, in order of their indices. */
export function sparseNames(sheets: Sheet[]): string[] {
  const indexOf = (name: string): number => Number(/\d+/.exec(name) ?? -1);
  return [...new Set(sheets.flatMap(({ names }) => names))].sort((a, b) => indexOf(a) - indexOf(b));
}

/** Lines of `label index:value …`. Only the indices that occur become columns, and an absent value is zero. */
export async function openSparse(path: string): Promise<Sheet> {
  const labels: number[] = [];
  const features = new Map<number, { rows: number[]; values: number[] }>();
  await readingAs(path, "sparse text", async () => {
    let number = 0;
    for await (const line of createInterface({ input: streamBytes(path), crlfDelay: Number.POSITIVE_INFINITY })) {
      number++;
      const [label, ...pairs] = line.replace(/#.*/, "").trim().split(/\s+/);
      if (label === "") continue;
      const refuse = (text: string): UserError =>
        new UserError(
          `Line ${number} of ${fileName(path)} has ${quote(text)}; expected a label, then index:value pairs.`,
        );
      if (!Number.isFinite(Number(label))) throw refuse(label);
      for (const pair of pairs) {
        if (pair.startsWith("qid:")) continue;
        const colon = pair.indexOf(":");
        const [index, value] = [Number(pair.slice(0, colon)), Number(pair.slice(colon + 1) || "none")];
        if (colon < 1 || !Number.isInteger(index) || !Number.isFinite(value)) throw refuse(pair);
        const feature = features.getOrInsertComputed(index, () => ({ rows: [], values: [] }));
        feature.rows.push(labels.length);
        feature.values.push(value);
      }
      labels.push(Number(label));
      if (features.size > MAX_COLUMNS) break;
    }
  });
  const sorted = [...features].sort(([a], [b]) => a - b);
  const names = ["label", ...sorted.map(([index]) => `feature${index}`)];
  function column({ index }: Wanted): Column {
    if (index === 0) return { kind: "number", name: "label", values: Float64Array.from(labels) };
    const { rows, values } = sorted[index - 1][1];
    const dense = new Float64Array(labels.length);
    for (let at = 0; at < rows.length; at++) dense[rows[at]] = values[at];
    return { kind: "number", name: names[index], values: dense };
  }
  return {
    names,
    named: true,
    sparse: true,
    async read(columns): Promise<Column[]> {
      checkCells(labels.length, columns.length);
      return columns.map(column);
    },
  };
}
