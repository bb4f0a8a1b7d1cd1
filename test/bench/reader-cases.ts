// The files that readers.ts times. Each case writes `count` samples at a path, and `count` is its usual size.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { withDuckDB } from "../../server/datasets/tables/duckdb.ts";
import { Random } from "../../server/math/random.ts";
import { writeNpz } from "../datasets/npz.ts";

const random = new Random("readers");
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

const query = (columns) => (path, count) =>
  withDuckDB((connection) =>
    connection.run(`COPY (SELECT ${columns}, hash(i, 'y') % 3 AS y FROM range(${count}) AS t(i)) TO $1`, [path]),
  );
const numbers = (count) => times(count, (index) => `round(hash(i, ${index}) % 1000003 / 997, 3) AS n${index}`);
const categories = [3, 8, 16, 40, 50_000].map(
  (size, index) => `'level ' || hash(i, 'c', ${index}) % ${size} AS c${index}`,
);
// Words as frequent as Zipf's law has them.
const sentence = `array_to_string(list_transform(range(5 + (hash(i) % 30)::INT),
  lambda j: 'Word' || floor(pow(50000, hash(i * 64 + j) % 1000003 / 1000003))::INT), ' ') || '.' AS sentence`;

const arrays = (Type, shape, level) => (path, count) => {
  const values = new Type(count * shape.reduce((a, b) => a * b)).map(() => random.uniform(0, 64));
  const y = new Int32Array(count).map((_, row) => row % 10);
  writeNpz(path, { x: { shape: [count, ...shape], values }, y: { shape: [count], values: y } }, level);
};

const files = (extension, make) => async (path, count) => {
  const contents = await Promise.all(times(20, make));
  for (let index = 0; index < count; index++) {
    const file = join(path, `class${index % 10}`, `${index}.${extension}`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, contents[index % contents.length]);
  }
};
const picture = (width, height) =>
  sharp(
    new Uint8Array(24 * 24 * 3).map(() => random.integer(256)),
    { raw: { width: 24, height: 24, channels: 3 } },
  ).resize(width, height);
const lines = (count, make) => `${times(count, () => make().join(" ")).join("\n")}\n`;
const points = (count) => lines(count, () => times(3, () => random.normal().toFixed(5)));
const faces = (count, corners) => lines(count, () => [3, ...times(3, () => random.integer(corners))]);

export const CASES = [
  { name: "long.csv", count: 100_000, write: query([...numbers(14), ...categories]) },
  { name: "long.parquet", count: 100_000, write: query([...numbers(14), ...categories]) },
  { name: "wide.csv", count: 5000, write: query(numbers(500)) },
  { name: "sentences.csv", count: 20_000, write: query([sentence]) },
  { name: "matrix.npz", count: 50_000, write: arrays(Float32Array, [50], 0) },
  { name: "images.npz", count: 5000, write: arrays(Uint8Array, [3, 32, 32], 0) },
  { name: "compressed.npz", count: 5000, write: arrays(Uint8Array, [28, 28], 1) },
  { name: "photos", count: 200, write: files("jpg", () => picture(500, 375).jpeg().toBuffer()) },
  { name: "thumbnails", count: 500, write: files("png", () => picture(32, 32).png().toBuffer()) },
  { name: "clouds", count: 100, write: files("xyz", () => points(2500)) },
  { name: "meshes", count: 30, write: files("off", () => `OFF\n5000 10000 0\n${points(5000)}${faces(10_000, 5000)}`) },
];
