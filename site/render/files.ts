import { mkdirSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { listFiles, readFile, type TableFile } from "../api/files.ts";
import { type Camera, project, scatter } from "../charts/pixels.ts";
import { HOME, runLink, sampleLink } from "../links.ts";
import type { Input } from "../sample/input.ts";
import type { View } from "../sample/view.ts";

/** A larger image is a photograph, which is shrunk to this and compressed with loss. */
const MOST_PIXELS = 384;
const LOSSLESS_UP_TO = 96;

/** The file that a link leads to. Its folder is made. */
function placeOf(link: string): string {
  const file = join(gallery.folder, link.slice(HOME.length));
  mkdirSync(dirname(file), { recursive: true });
  return file;
}

/** The site is compiled once, under a base that stands in for any. */
export function rebase(text: string): string {
  return text.replaceAll(HOME, gallery.base);
}

export function write(link: string, content: string | Buffer): void {
  writeFileSync(placeOf(link), content);
}

/** Makes a folder, and says whether this process was the one to do so. */
export function claim(link: string): boolean {
  return mkdirSync(placeOf(link), { recursive: true }) !== undefined;
}

function pictureOf({ modality, view }: Input, camera: Camera): Promise<Buffer> | undefined {
  if (modality === "cloud") {
    const { data, ...size } = scatter(project(view.points, camera, 256));
    return sharp(data, { raw: { ...size, channels: 4 } })
      .webp({ lossless: true, effort: 1 })
      .toBuffer();
  }
  if (modality !== "image") return undefined;
  const { pixels, ...raw } = view;
  return sharp(Buffer.from(pixels, "base64"), { raw })
    .resize(MOST_PIXELS, MOST_PIXELS, { fit: "inside", withoutEnlargement: true })
    .webp({ lossless: raw.width <= LOSSLESS_UP_TO, effort: 1 })
    .toBuffer();
}

/** Writes what lies beside a sample's page. */
export async function writeSampleFiles({ sample, state }: View): Promise<void> {
  const folder = sampleLink(sample.run.id, sample.id);
  const picture = await pictureOf(sample.input, state);
  const { input } = sample;
  const lighter = input.modality === "image" ? { ...input, view: { ...input.view, pixels: "" } } : input;
  write(`${folder}data.json`, JSON.stringify({ ...sample, input: lighter }));
  if (picture) write(`${folder}input.webp`, picture);
}

/** Copies a run's Parquet files beside its page, a piece at a time. */
export async function writeTables(run: string): Promise<TableFile[]> {
  const files = await listFiles(run);
  for (const file of files) await writeFile(placeOf(`${runLink(run)}${file.table}.parquet`), readFile(run, file));
  return files;
}
