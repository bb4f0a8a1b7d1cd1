import { UserError } from "../../../schema/errors.ts";
import type { Content } from "../prepared.ts";
import type { Reading, Rows, Source } from "../source.ts";
import { type Column, textColumn } from "../tables/column.ts";
import { quote } from "../wording.ts";
import type { DataFile } from "./list.ts";
import { isSplitFolder, type SplitFiles } from "./split.ts";

/** Prepares the files that are kept. `all` has those of other kinds too. */
export type SampleReader = (files: DataFile[], rows: Rows, reading: Reading, all: DataFile[]) => Promise<Content>;

/** ShapeNet names its folders by WordNet's numbers. */
const SYNSETS = new Map(
  `02691156=airplane 02773838=bag 02954340=cap 02958343=car 03001627=chair 03261776=earphone 03467517=guitar
  03624134=knife 03636649=lamp 03642806=laptop 03790512=motorbike 03797390=mug 03948459=pistol 04099429=rocket
  04225987=skateboard 04379243=table`
    .split(/\s+/)
    .map((pair) => pair.split("=") as [string, string]),
);
const CONTAINER = /^(points|images)$/i;

/** The folders above a file, less the one that says its split and those that say its kind. */
function foldersOf({ trail }: DataFile): string[] {
  const inner = trail.slice(1, -1);
  const split = inner.findIndex(isSplitFolder);
  return [trail[0], ...inner.filter((name, depth) => depth !== split && !CONTAINER.test(name))];
}

/** In each folder or archive, the class is the first level of subfolders at which its files part, or else the last. */
function folderClasses(files: DataFile[]): string[] {
  const folders = files.map(foldersOf);
  const sources = new Map<string, { first: string[]; level: number }>();
  for (const own of folders) {
    const { first, level } = sources.get(own[0]) ?? { first: own, level: Number.POSITIVE_INFINITY };
    const parting = (own.length > first.length ? own : first).findIndex((_, depth) => own[depth] !== first[depth]);
    sources.set(own[0], { first, level: parting < 0 ? level : Math.min(level, parting) });
  }
  return folders.map((own, index) => {
    const level = sources.get(own[0])?.level as number;
    // A class may itself be called "train".
    const folder = Number.isFinite(level) ? (own[level] ?? files[index].trail.at(-2)) : own[own.length - 1];
    return SYNSETS.get(folder) ?? folder.normalize();
  });
}

function numberedClass({ trail }: DataFile, ranges: string[]): string {
  const name = trail[trail.length - 1];
  const number = Number(
    name
      .replace(/\.\w+$/, "")
      .match(/\d+/g)
      ?.pop(),
  );
  for (const range of ranges) {
    const [, from, to, label] = /^(\d+)-(\d+)=(.+)$/.exec(range) ?? [];
    if (number >= Number(from) && number <= Number(to)) return label;
  }
  throw new UserError(`No range of --file-classes holds the number of ${quote(name)}; add one that does.`);
}

async function labelsOf(files: DataFile[], reading: Reading): Promise<Column> {
  const { labels, fileClasses } = reading.options;
  if (labels) return (await import("../tables/file-labels.ts")).readFileLabels(labels, files, reading);
  if (fileClasses.length > 0)
    return textColumn(
      "class",
      files.map((file) => numberedClass(file, fileClasses)),
    );
  const column = textColumn("class", folderClasses(files));
  if (column.levels.length > 1) return column;
  throw new UserError(
    `All files are of one class, ${quote(column.levels[0])}; sort them into a folder for each class, or pass --labels, --file-classes or --more-data.`,
  );
}

/** Files that hold one sample each. A sample's key is its path within the data. */
export async function readSamples(
  { train, test }: SplitFiles,
  reading: Reading,
  all: DataFile[],
  read: SampleReader,
): Promise<Source> {
  const files = train.concat(test);
  const inner = files.map(({ trail }) => trail.slice(1).join("/") || trail[0]);
  return {
    labels: await labelsOf(files, reading),
    keys: new Set(inner).size === files.length ? inner : files.map(({ trail }) => trail.join("/")),
    testFrom: test.length > 0 ? train.length : undefined,
    prepare: (rows) => read(files, rows, reading, all),
  };
}
