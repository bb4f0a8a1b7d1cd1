import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, rm, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { hashOf } from "../../../schema/hash.ts";

/** A folder under `parent` with what `fill` makes of a file. It is filled once for each state of the file. */
export async function cachedFolder(
  parent: string,
  file: string,
  fill: (folder: string) => Promise<void>,
): Promise<string> {
  const { size, ctimeMs } = await stat(file);
  const folder = resolve(parent, hashOf(resolve(file), size, ctimeMs));
  if (existsSync(folder)) return folder;
  const partial = join(resolve(parent), randomUUID());
  await mkdir(partial, { recursive: true });
  try {
    await fill(partial);
    await rename(partial, folder).catch((error) => {
      if (!existsSync(folder)) throw error;
    });
    return folder;
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}
