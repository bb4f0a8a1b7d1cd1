import { SYNSETS } from "../clouds/shapenet.ts";
import type { DataFile } from "./list.ts";
import { isSplitFolder } from "./split.ts";

const CONTAINER = /^(points|images)$/i;

/** The folders above a file, less the one that says its split and those that say its kind. */
function foldersOf({ trail }: DataFile): string[] {
  const inner = trail.slice(1, -1);
  const split = inner.findIndex(isSplitFolder);
  // Unpacking often doubles a folder, as in train/train/cat.
  const isSplit = (depth: number): boolean =>
    depth === split || (inner[depth] === inner[split] && depth < inner.length - 1);
  return [trail[0], ...inner.filter((name, depth) => !isSplit(depth) && !CONTAINER.test(name))];
}

/** For each folder or archive that was given, the first level of subfolders at which its files part, if they do. */
function partingLevels(files: DataFile[]): Map<string, number> {
  const firsts = new Map<string, string[]>();
  const levels = new Map<string, number>();
  for (const own of files.map(foldersOf)) {
    const first = firsts.getOrInsert(own[0], own);
    const level = (own.length > first.length ? own : first).findIndex((_, depth) => own[depth] !== first[depth]);
    if (level >= 0) levels.set(own[0], Math.min(level, levels.get(own[0]) ?? level));
  }
  return levels;
}

/**
 * Each file's class: its folder at the level where the files part, or else its last. A file that stands beside those
 * folders, such as a cover or a list of the others, has none.
 */
export function folderClasses(files: DataFile[]): (string | null)[] {
  const above = ({ trail }: DataFile, steps: number): string => trail.slice(0, -steps).join("/");
  const parents = new Set(files.flatMap((file) => file.trail.slice(2).map((_, index) => above(file, index + 2))));
  const isInnermost = (file: DataFile): boolean => !parents.has(above(file, 1));
  const levels = partingLevels(files.filter(isInnermost));
  return files.map((file) => {
    const own = foldersOf(file);
    // A class may itself be called "train".
    const folder = own[levels.get(own[0]) ?? own.length - 1] ?? (isInnermost(file) ? file.trail.at(-2) : undefined);
    return folder === undefined ? null : (SYNSETS.get(folder) ?? folder.normalize());
  });
}
