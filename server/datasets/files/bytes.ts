import { createReadStream, readFileSync } from "node:fs";
import { basename } from "node:path";
import { pipeline, type Readable } from "node:stream";
import { promisify } from "node:util";
import { createGunzip, gunzip } from "node:zlib";
import { messageOf, UserError } from "../../../schema/errors.ts";
import type { DataOptions } from "../../../schema/options/data.ts";
import { MAX_ARRAY_BYTES } from "../values.ts";
import { quote } from "../wording.ts";

export type Encoding = DataOptions["encoding"];

export const isGzipped = (path: string): boolean => /\.gz$/i.test(path);

/** A file as a message names it. */
export const fileName = (path: string): string => quote(basename(path));

/** In lower case, with no dot, looking through `.gz`. */
export function extensionOf(path: string): string {
  return /\.(\w+)$/.exec(path.toLowerCase().replace(/\.gz$/, ""))?.[1] ?? "";
}

/** Turns what a library throws about a file into a sentence that names it. */
export async function readingAs<Result>(path: string, format: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof UserError) throw error;
    const failure = error as NodeJS.ErrnoException;
    if (failure.code === "ENOENT" && failure.path === path)
      throw new UserError(`There is no file ${JSON.stringify(path)}.`);
    const cause = messageOf(error).split("\n")[0].replaceAll(path, basename(path));
    throw new UserError(`${fileName(path)} cannot be read as ${format} (${cause}); check the file, or save it again.`);
  }
}

export function readBytes(path: string): Promise<Buffer> {
  return readingAs(path, "a file of at most 2 GB", async () => {
    const bytes = readFileSync(path);
    return isGzipped(path) ? promisify(gunzip)(bytes, { maxOutputLength: MAX_ARRAY_BYTES, chunkSize: 2 ** 20 }) : bytes;
  });
}

export async function readText(path: string, encoding: Encoding = "utf-8"): Promise<string> {
  return decoderFor(path, encoding)(await readBytes(path));
}

/** Decodes a file piece by piece. Latin-1 is taken as Windows writes it, with the euro sign and curly quotes. */
export function decoderFor(path: string, encoding: Encoding): (bytes: Buffer) => string {
  const decoder = new TextDecoder(encoding === "latin-1" ? "windows-1252" : encoding, { fatal: true });
  return (bytes) => {
    try {
      return decoder.decode(bytes, { stream: true });
    } catch {
      throw new UserError(
        `${fileName(path)} is not ${encoding.toUpperCase()} text; save it as UTF-8, or pass --encoding latin-1 or --encoding utf-16.`,
      );
    }
  };
}

export function streamBytes(path: string): Readable {
  const file = createReadStream(path);
  // Whoever reads the last stream sees any error of the pipeline.
  return isGzipped(path) ? pipeline(file, createGunzip(), () => {}) : file;
}

/** The start of a file, of at least `length` bytes unless that is all of it. */
export function readHead(path: string, length: number): Promise<Buffer> {
  return readingAs(path, "a data file", async () => {
    const chunks: Buffer[] = [];
    let read = 0;
    for await (const chunk of streamBytes(path)) {
      chunks.push(chunk);
      read += chunk.length;
      if (read >= length) break;
    }
    return Buffer.concat(chunks);
  });
}
