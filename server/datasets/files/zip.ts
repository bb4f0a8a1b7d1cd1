import { open } from "node:fs/promises";
import { promisify } from "node:util";
import { crc32, inflateRaw } from "node:zlib";
import type { ZipFile, Entry as ZipRecord } from "yauzl";
import type { Entry } from "./archive.ts";

interface ZipEntry extends Entry {
  /** In one piece, which is several times as fast as a stream's many. */
  read(): Promise<Buffer>;
}

const STORED = 0;

/** yauzl leaves this to its caller. */
function checkSum(sum: number, record: ZipRecord): void {
  if (sum !== record.crc32) throw new Error("its checksum is wrong");
}

async function* streamOf(zip: ZipFile, record: ZipRecord): AsyncIterable<Buffer> {
  let sum = 0;
  for await (const chunk of await zip.openReadStreamPromise(record)) {
    sum = crc32(chunk, sum);
    yield chunk;
  }
  checkSum(sum, record);
}

async function contentOf(path: string, zip: ZipFile, record: ZipRecord): Promise<Buffer> {
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(record, { minimal: true });
  const packed = Buffer.alloc(record.compressedSize);
  await using file = await open(path);
  await file.read(packed, 0, packed.length, fileDataStart);
  const limits = { maxOutputLength: Math.max(1, record.uncompressedSize), chunkSize: 2 ** 22 };
  const content = record.compressionMethod === STORED ? packed : await promisify(inflateRaw)(packed, limits);
  checkSum(crc32(content), record);
  return content;
}

export async function visitZip(path: string, visit: (entry: ZipEntry) => Promise<void>): Promise<void> {
  const { openPromise } = await import("yauzl");
  const zip = await openPromise(path);
  for await (const record of zip.eachEntry()) {
    if (record.fileName.endsWith("/")) continue;
    await visit({
      name: record.fileName,
      size: record.uncompressedSize,
      open: () => streamOf(zip, record),
      read: () => contentOf(path, zip, record),
    });
  }
}
