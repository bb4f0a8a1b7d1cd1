import type { Outline } from "../api/runs.ts";
import { number } from "../format.ts";

type Cell = string | number | boolean | null;

/** `Sample.input`, with the run's modality to tell its forms apart. */
export type Input =
  | { modality: "table"; view: [name: string, cell: Cell][] }
  | { modality: "image"; view: { height: number; width: number; channels: 1 | 3; pixels: string } }
  | { modality: "text"; view: { words: string[] } }
  | { modality: "cloud"; view: { points: number[][] } }
  | { modality: "array"; view: { shape: number[]; values: number[] } }
  | { modality: null; view: null };

/** A table's cells are put in the order of a heatmap's weights, which an object loses where names are numbers. */
export function inputOf({ modality, settings }: Outline, view: unknown): Input {
  if (modality !== "table") return { modality, view } as Input;
  const cells = view as Record<string, Cell>;
  const { columns = Object.keys(cells) } = settings as { columns?: string[] };
  return { modality, view: columns.map((name) => [name, cells[name]]) };
}

/** The words, columns or entries of an input that is shown as text. */
export function unitsOf({ modality, view }: Input): { name: string; value?: string }[] {
  if (modality === "text") return view.words.map((name) => ({ name }));
  if (modality === "array") return view.values.map((value, at) => ({ name: `entry ${at}`, value: number(value) }));
  if (modality !== "table") return [];
  const show = (cell: Cell): string =>
    String(typeof cell === "number" && !Number.isInteger(cell) ? Number(cell.toPrecision(6)) : (cell ?? "missing"));
  return view.map(([name, cell]) => ({ name, value: show(cell) }));
}
