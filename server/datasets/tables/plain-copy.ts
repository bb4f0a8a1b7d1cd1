import { createWriteStream } from "node:fs";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { decoderFor, type Encoding, readingAs, streamBytes } from "../files/bytes.ts";
import { cachedFolder } from "../files/cached.ts";

/** The path of a copy in UTF-8 with one kind of line end, under the file's own name. */
export async function plainCopy(path: string, encoding: Encoding, cache: string): Promise<string> {
  const name = basename(path).replace(/\.gz$/i, "");
  const decode = decoderFor(path, encoding);
  const write = (folder: string): Promise<void> =>
    pipeline(
      streamBytes(path).map((chunk: Buffer) => decode(chunk).replace(/\r\n?/g, "\n")),
      createWriteStream(join(folder, name)),
    );
  return join(await readingAs(path, "text", () => cachedFolder(join(cache, "decoded", encoding), path, write)), name);
}
