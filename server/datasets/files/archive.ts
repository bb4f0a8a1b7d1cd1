import { closeSync, mkdirSync, openSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { UserError } from "../../../schema/errors.ts";
import { counted, quote } from "../wording.ts";
import { fileName, readingAs } from "./bytes.ts";
import { cachedFolder } from "./cached.ts";
import { visitTar } from "./tar.ts";
import { visitZip } from "./zip.ts";

/** A plain file in an archive. Its content is never longer than `size`. */
export interface Entry {
  name: string;
  size: number;
  open(): AsyncIterable<Uint8Array>;
}

const ARCHIVE_LIMITS = { bytes: 16e9, files: 500_000, ratio: 200, smallBytes: 100e6 };

export const ARCHIVE = /\.(zip|tar|tgz|tar\.gz)$/i;

/** Writes plain files only, so no link can lead a later entry out of the folder. */
async function extract(archive: string, folder: string): Promise<void> {
  const { bytes, files, ratio, smallBytes } = ARCHIVE_LIMITS;
  const maxBytes = Math.min(bytes, Math.max(smallBytes, ratio * statSync(archive).size));
  const refuse = (cause: string): UserError =>
    new UserError(`${fileName(archive)} ${cause}; if you trust it, unpack it yourself and give the folder.`);
  let [written, count] = [0, 0];
  const visit = /\.zip$/i.test(archive) ? visitZip : visitTar;
  await visit(archive, async ({ name, size, open }: Entry) => {
    const path = resolve(folder, name.replaceAll("\\", "/"));
    if (!path.startsWith(folder + sep)) throw refuse(`holds ${quote(name)}, which leads out of its folder`);
    written += size;
    if (written > maxBytes) throw refuse(`unpacks to more than ${counted(Math.round(maxBytes / 1e6), "MB", "MB")}`);
    if (++count > files) throw refuse(`holds more than ${counted(files, "file")}`);
    mkdirSync(dirname(path), { recursive: true });
    const file = openSync(path, "w");
    try {
      for await (const chunk of open()) writeFileSync(file, chunk);
    } finally {
      closeSync(file);
    }
  });
}

/** The folder in the cache that holds an archive's files. */
export function unpack(archive: string, cache: string): Promise<string> {
  return cachedFolder(join(cache, "unpacked"), archive, (folder) =>
    readingAs(archive, "an archive", () => extract(archive, folder)),
  );
}
