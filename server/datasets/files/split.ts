import type { DataFile } from "./list.ts";

/** The files of one data set. Held-out files, where there are any, follow the others. */
export interface SplitFiles {
  train: DataFile[];
  test: DataFile[];
}

const HELD_OUT = "test|testing|val|valid|validation|dev|t10k";
const folderPattern = (splits: string): RegExp =>
  new RegExp(`^(seg_)?(${splits})([ _-]?(set|data|dataset|images|imgs)|\\d{4})?$`, "i");
const HELD_OUT_FOLDER = folderPattern(HELD_OUT);
const SPLIT_FOLDER = folderPattern(`train|training|${HELD_OUT}`);
const HELD_OUT_FILE = new RegExp(`(^|[^a-z])(${HELD_OUT})([^a-z]|$)`, "i");

export const isSplitFolder = (name: string): boolean => SPLIT_FOLDER.test(name);

/** Tells held-out files by their folder and, where a file holds many samples, by its name. */
export function splitFiles(files: DataFile[], byName: boolean): SplitFiles {
  const split: SplitFiles = { train: [], test: [] };
  for (const file of files) {
    const heldOut =
      file.trail.slice(1, -1).some((folder) => HELD_OUT_FOLDER.test(folder)) ||
      (byName && HELD_OUT_FILE.test(file.trail[file.trail.length - 1]));
    split[heldOut ? "test" : "train"].push(file);
  }
  return split.train.length > 0 ? split : { train: files, test: [] };
}
