import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, open, readdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import pLimit from "p-limit";
import { UserError } from "../../schema/errors.ts";
import type { Draft } from "../../schema/folder.ts";
import { openDraft } from "./folder.ts";
import type { Layout, Shelf } from "./layout.ts";

const FLUSHED_AT_ONCE = 8;

async function flush(path: string): Promise<void> {
  await using file = await open(path, "r+");
  await file.datasync();
}

/** Moves a finished folder into place by one rename. Where another process got there first, its folder stands. */
export async function publish(finished: string, target: string): Promise<void> {
  // Without this, a power cut could leave the new name on the disk and the contents not.
  const entries = await readdir(finished, { recursive: true, withFileTypes: true });
  await pLimit(FLUSHED_AT_ONCE).map(
    entries.filter((entry) => entry.isFile()),
    (file) => flush(join(file.parentPath, file.name)),
  );
  await mkdir(dirname(target), { recursive: true });
  await rename(finished, target).catch((error) => {
    if (!existsSync(target)) throw error;
  });
}

/** Deletes a draft, with the half-written files that killed writers left beside it. */
async function discard(draft: string): Promise<void> {
  if (!existsSync(dirname(draft))) return;
  for (const name of await readdir(dirname(draft))) {
    if (name.startsWith(basename(draft)))
      await rm(join(dirname(draft), name), { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Takes a published folder away by one rename, so that no reader sees half of it. */
export async function withdraw(layout: Layout, shelf: Shelf, id: string): Promise<void> {
  const bin = layout.scratch(`removed-${randomUUID()}`);
  await mkdir(bin, { recursive: true });
  await rename(layout.published(shelf, id), join(bin, id)).finally(() => rm(bin, { recursive: true }));
}

/**
 * Does some work on a draft, unless what it leads to is published. Processes with the same id share the draft and
 * write the same files into it; the first to finish takes it away, and the failure that this causes in the others is
 * their success. Any other failure leaves the draft to be resumed.
 */
export async function drafting(
  layout: Layout,
  shelf: Shelf,
  id: string,
  work: (draft: Draft) => Promise<void>,
): Promise<void> {
  const [draft, target] = [layout.draft(shelf, id), layout.published(shelf, id)];
  if (existsSync(target)) return;
  try {
    await work(openDraft(draft));
  } catch (error) {
    if (!existsSync(target)) throw error;
  }
  if (existsSync(target)) await discard(draft);
}

/** The first work on a draft. Where that meets a user's mistake, there is nothing to resume, and the draft goes. */
export function starting(
  layout: Layout,
  shelf: Shelf,
  id: string,
  work: (draft: Draft) => Promise<void>,
): Promise<void> {
  return drafting(layout, shelf, id, work).catch(async (error) => {
    if (error instanceof UserError) await discard(layout.draft(shelf, id));
    throw error;
  });
}

/** Builds and publishes a model or a data set that the store lacks. */
export function ensure(
  layout: Layout,
  shelf: Shelf,
  id: string,
  build: (draft: Draft) => Promise<void>,
): Promise<void> {
  return starting(layout, shelf, id, async (draft) => {
    await build(draft);
    await publish(draft.path, layout.published(shelf, id));
  });
}
