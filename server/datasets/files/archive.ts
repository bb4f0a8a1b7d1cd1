import { randomUUID } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { mkdir, rename, rm, stat } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { UserError } from "../../../schema/errors.ts";
import { hashOf } from "../../../schema/hash.ts";
import { counted, quote } from "../wording.ts";
import { fileName, readingAs } from "./bytes.ts";
import { type Entry, visitTar, visitZip } from "./entries.ts";

export const ARCHIVE_LIMITS = { bytes: 16e9, files: 500_000, ratio: 200, smallBytes: 100e6 };

export const isArchive = (path: string): boolean => /\.(zip|tar|tgz|tar\.gz)$/i.test(path);

/** Writes plain files only, so no link can lead a later entry out of the folder. */
async function extract(archive: string, packedBytes: number, folder: string): Promise<void> {
  const { bytes, files, ratio, smallBytes } = ARCHIVE_LIMITS;
  const maxBytes = Math.min(bytes, Math.max(smallBytes, ratio * packedBytes));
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
      for await (const chunk of await open()) writeFileSync(file, chunk);
    } finally {
      closeSync(file);
    }
  });
}

/** The folder in the cache that holds an archive's files. It is unpacked once for each state of the archive. */
export async function unpack(archive: string, cache: string): Promise<string> {
  const { size, ctimeMs } = await stat(archive);
  const folder = resolve(cache, "unpacked", hashOf(resolve(archive), size, ctimeMs));
  if (existsSync(folder)) return folder;
  const partial = join(dirname(folder), randomUUID());
  await mkdir(partial, { recursive: true });
  try {
    await readingAs(archive, "an archive", () => extract(archive, size, partial));
    await rename(partial, folder).catch((error) => {
      if (!existsSync(folder)) throw error;
    });
    return folder;
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}
