import { SHAPENET_FILE } from "./clouds/shapenet.ts";
import { extensionOf } from "./files/bytes.ts";
import type { DataFile } from "./files/list.ts";
import { readSamples, type SampleReader } from "./files/samples.ts";
import type { SplitFiles } from "./files/split.ts";
import type { Recipe } from "./named.ts";
import type { Reading, Source } from "./source.ts";

interface Format {
  name: string;
  matches(file: DataFile): boolean;
  /** Whether each file is one sample. */
  single?: boolean;
  /** Whether it can hold a model's inputs as they are. */
  ready?: boolean;
  /** `all` has the files of other kinds too, among them labels and names. */
  read(files: SplitFiles, reading: Reading, beside: { all: DataFile[]; recipe: Recipe }): Promise<Source>;
}

const FEW_FILES = 10;

const hasExtension = (file: DataFile, extensions: string): boolean =>
  extensions.split(" ").includes(extensionOf(file.path));

const tables = (matches: Format["matches"]): Format => ({
  name: "tables",
  matches,
  ready: true,
  read: async (files, reading, { recipe }) =>
    (await import("./tables/files.ts")).readTableFiles(files, reading, recipe),
});

const samples = (name: string, matches: Format["matches"], reader: () => Promise<SampleReader>): Format => ({
  name,
  matches,
  single: true,
  read: async (files, reading, { all }) => readSamples(files, reading, all, await reader()),
});

/** A folder is read as the first of these that it holds. */
const FORMATS: Format[] = [
  {
    name: "arrays",
    matches: (file) => hasExtension(file, "npz"),
    ready: true,
    read: async (files, reading) => (await import("./arrays/source.ts")).readArrays(files, reading),
  },
  {
    name: "CIFAR batches",
    matches: ({ path }) => /(?<![a-z])(batch(_\d+)?|train|test)\.bin(\.gz)?$/.test(path),
    read: async (files, _, { all }) => (await import("./images/cifar.ts")).readCifar(files, all),
  },
  {
    name: "IDX images",
    matches: ({ path }) => /idx3-ubyte(\.gz)?$/.test(path),
    read: async (files) => (await import("./images/idx.ts")).readIdx(files),
  },
  samples(
    "point clouds",
    (file) => hasExtension(file, "pts xyz off") || SHAPENET_FILE.test(file.path),
    async () => (await import("./clouds/files.ts")).readClouds,
  ),
  samples(
    "images",
    (file) => hasExtension(file, "png jpg jpeg jfif webp gif tif tiff avif"),
    async () => (await import("./images/files.ts")).readImages,
  ),
  tables((file) => file.given || hasExtension(file, "csv tsv tab data train test parquet xlsx jsonl ndjson")),
  samples(
    "texts",
    (file) => hasExtension(file, "txt") && file.trail.length > 2,
    async () => (await import("./text/files.ts")).readTexts,
  ),
  tables((file) => hasExtension(file, "txt dat libsvm svm json") && !file.path.endsWith("part_names.json")),
];

/** A few pictures or notes beside a table do not make a set of samples. */
export function formatOf(files: DataFile[]): Format | undefined {
  const present = FORMATS.filter(({ matches }) => files.some(matches));
  return present.find(({ single, matches }) => !single || files.filter(matches).length >= FEW_FILES) ?? present[0];
}
