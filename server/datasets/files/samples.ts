import { UserError } from "../../../schema/errors.ts";
import type { Content } from "../prepared.ts";
import type { Reading, Rows, Source } from "../source.ts";
import { type Column, textColumn } from "../tables/column.ts";
import { quote } from "../wording.ts";
import { folderClasses } from "./folder-classes.ts";
import type { DataFile } from "./list.ts";
import type { SplitFiles } from "./split.ts";

/** Prepares the files that are kept. `all` has those of other kinds too. */
export type SampleReader = (files: DataFile[], rows: Rows, reading: Reading, all: DataFile[]) => Promise<Content>;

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

async function fileLabels(files: DataFile[], reading: Reading): Promise<Column> {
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
    labels: await fileLabels(files, reading),
    keys: new Set(inner).size === files.length ? inner : files.map(({ trail }) => trail.join("/")),
    testFrom: test.length > 0 ? train.length : undefined,
    prepare: (rows) => read(files, rows, reading, all),
  };
}
