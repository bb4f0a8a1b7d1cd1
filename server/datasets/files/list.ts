import { readdir, realpath, stat } from "node:fs/promises";
import { basename, join, resolve, sep } from "node:path";
import { UserError } from "../../../schema/errors.ts";
import { naturally, quote } from "../wording.ts";
import { ARCHIVE, unpack } from "./archive.ts";

export interface DataFile {
  path: string;
  /** The name of the folder or archive that was given, then its subfolders down to the file, then the file's name. */
  trail: string[];
  /** Whether the user named this very file. */
  given: boolean;
}

const CLUTTER = /^(\.|__MACOSX$|~\$|Thumbs\.db$)/;
/** A name alone does not tell: `license_plate_1.jpg` and `citations.csv` are data. */
const DOCUMENT =
  /^(readme|licen[cs]e|citation|copying|changelog)([^.]*|.*\.(txt|cff|bib|rst))$|\.(md|names|html?|pdf)$/i;

async function walk(root: string, folder: string, trail: string[]): Promise<DataFile[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const files: DataFile[][] = [];
  for (const entry of entries.sort((a, b) => naturally(a.name, b.name))) {
    if (CLUTTER.test(entry.name)) continue;
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink()) {
      // A server confines the folder that it is given, so nothing in it may lead elsewhere.
      const target = await realpath(path).catch(() => "");
      if (!target.startsWith(root + sep) || !(await stat(target)).isFile()) {
        const link = quote([...trail, entry.name].join("/"));
        throw new UserError(`The link ${link} does not lead to a file in its folder; copy what it stands for there.`);
      }
    }
    if (entry.isDirectory()) files.push(await walk(root, path, [...trail, entry.name]));
    else if (!DOCUMENT.test(entry.name)) files.push([{ path, trail: [...trail, entry.name], given: false }]);
  }
  return files.flat();
}

/** The files of a folder or archive in a fixed order, or the one file given. */
export async function listFiles(given: string, cache: string): Promise<DataFile[]> {
  const path = resolve(given);
  const stats = await stat(path).catch(() => undefined);
  if (!stats) throw new UserError(`There is no file, folder or known data set ${JSON.stringify(given)}.`);
  const name = basename(path);
  if (!stats.isDirectory()) {
    if (!stats.isFile()) throw new UserError(`${quote(name)} is not a plain file; save the data to one first.`);
    if (stats.size === 0) throw new UserError(`${quote(name)} is empty.`);
    if (!ARCHIVE.test(path)) return [{ path, trail: [name], given: true }];
  }
  const root = await realpath(stats.isDirectory() ? path : await unpack(path, cache));
  const files = await walk(root, root, [name.replace(ARCHIVE, "")]);

  // Archives that stand beside other data are most likely its packed copy, and would double every sample.
  const archives = files.filter((file) => ARCHIVE.test(file.path));
  const loose = files.filter((file) => !ARCHIVE.test(file.path));
  if (archives.length === 0 || loose.some((file) => !file.path.endsWith(".json"))) return loose;
  if (!stats.isDirectory()) {
    if (loose.length > 0) return loose;
    throw new UserError(`${quote(name)} holds only further archives; unpack it, and give the folder.`);
  }
  const unpacked = [];
  for (const archive of archives) unpacked.push(await listFiles(archive.path, cache));
  return [...unpacked.flat(), ...loose];
}
