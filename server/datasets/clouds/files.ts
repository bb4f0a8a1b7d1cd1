import { basename, dirname, join } from "node:path";
import { UserError } from "../../../schema/errors.ts";
import { Random } from "../../math/random.ts";
import { extensionOf, fileName, readBytes, readingAs, readText } from "../files/bytes.ts";
import type { DataFile } from "../files/list.ts";
import type { SampleReader } from "../files/samples.ts";
import { firstNonFinite } from "../values.ts";
import { type Cloud, prepareClouds } from "./encoder.ts";
import { cellAt, isPoint, type Lines, numberLines, pointsIn } from "./lines.ts";
import { sampleMesh } from "./mesh.ts";
import { SHAPENET_COLUMNS, SHAPENET_FILE } from "./shapenet.ts";

const FEW_POINTS = 3;

const columnOf = (lines: Lines, column: number, first = 0): number[] =>
  Array.from({ length: lines.count - first }, (_, line) => cellAt(lines, first + line, column));

/** Only numbers count, so a remark may be in any encoding. */
const readDigits = async (path: string): Promise<string> => new TextDecoder().decode(await readBytes(path));

/** A file's lines and points, which begin below any that hold their count or the names of the columns. */
async function readPoints(path: string): Promise<{ lines: Lines; first: number; points: Float64Array }> {
  const lines = numberLines(await readDigits(path));
  let first = 0;
  while (first < lines.count && !isPoint(lines, first)) first++;
  return { lines, first, points: pointsIn(lines, first, lines.count) };
}

/** Whether a `.txt` file is a cloud, as np.savetxt writes one. */
export async function holdsPoints(path: string): Promise<boolean> {
  const { first, points } = await readPoints(path);
  return first <= 1 && points.length >= 3 * FEW_POINTS && firstNonFinite(points) < 0;
}

/** The names in a `part_names.json`, which belong to the labels from 1 upward. */
async function partNamesOf(all: DataFile[]): Promise<string[]> {
  const lists = all.filter(({ path }) => basename(path) === "part_names.json");
  if (lists.length !== 1) return [];
  const [{ path }] = lists;
  return readingAs(path, "a list of names", async () => JSON.parse(await readText(path)).map(String));
}

export const readClouds: SampleReader = async (files, { ids }, reading, all) => {
  const { points: size, seed } = reading.options;
  const paths = new Set(all.map(({ path }) => path));
  const partNames = await partNamesOf(all);
  const nameOf = (label: number): string => partNames[label - 1] ?? `part ${label}`;

  async function read(id: number): Promise<Cloud> {
    const { path } = files[id];
    if (extensionOf(path) === "off")
      return { points: sampleMesh(await readDigits(path), fileName(path), size, new Random(seed, "mesh")) };
    const { lines, first, points } = await readPoints(path);
    const odd = points.length > 0 ? firstNonFinite(points) : 0;
    if (odd >= 0) {
      throw new UserError(
        `Point ${Math.floor(odd / 3) + 1} of ${fileName(path)} does not begin with three numbers; write x y z on each line.`,
      );
    }
    if (SHAPENET_FILE.test(path) && lines.starts[first + 1] - lines.starts[first] === SHAPENET_COLUMNS)
      return { points, parts: columnOf(lines, SHAPENET_COLUMNS - 1, first) };
    const name = basename(path).replace(/\.\w+(\.gz)?$/, ".seg");
    const segments = [".", "../points_label"]
      .map((folder) => join(dirname(path), folder, name))
      .find((each) => paths.has(each));
    if (!segments) return { points };
    const parts = columnOf(numberLines(await readDigits(segments)), 0);
    if (3 * parts.length === points.length && parts.every(Number.isInteger)) return { points, parts };
    throw new UserError(
      `${fileName(segments)} must have a whole number for each of the ${points.length / 3} points of ${fileName(path)}.`,
    );
  }
  return prepareClouds(ids, read, reading, nameOf);
};
