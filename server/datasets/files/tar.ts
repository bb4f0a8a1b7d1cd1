import { createReadStream } from "node:fs";
import type { ReadEntry } from "tar";
import type { Entry } from "./archive.ts";

export async function visitTar(path: string, visit: (entry: Entry) => Promise<void>): Promise<void> {
  const { Parser } = await import("tar");
  const file = createReadStream(path);
  const parser = new Parser({ strict: true, filter: (_, entry) => /File$/.test((entry as ReadEntry).type) });
  let visited = Promise.resolve();
  try {
    await new Promise((resolve, reject) => {
      parser.on("entry", (entry: ReadEntry) => {
        visited = visited.then(() => visit({ name: entry.path, size: entry.size, open: () => entry }));
        visited.catch(reject);
      });
      file.on("error", reject).pipe(parser.on("error", reject).on("end", resolve));
    });
    await visited;
  } finally {
    file.destroy();
  }
}
