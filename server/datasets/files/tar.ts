import { createReadStream } from "node:fs";
import type { Entry } from "./archive.ts";

export async function visitTar(path: string, visit: (entry: Entry) => Promise<void>): Promise<void> {
  const { entries } = await import("tar");
  for await (const entry of entries(createReadStream(path), { strict: true })) {
    if (entry.type.endsWith("File")) await visit({ name: entry.path, size: entry.size, open: () => entry.body });
  }
}
