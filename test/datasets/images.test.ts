import { gzipSync } from "node:zlib";
import sharp from "sharp";
import { expect, test } from "vitest";
import { file, folder, load, refusal, reopen, times } from "./load.ts";

const pixelsOf = (dataset, row) => Buffer.from(dataset.sample(row).view.pixels, "base64");
const pattern = (length, seed) => Buffer.from(times(length, (index) => (index * 7 + seed * 31) % 251));
const png = (seed, channels = 3, side = 16) =>
  sharp(pattern(side * side * channels, seed), { raw: { width: side, height: side, channels } })
    .png()
    .toBuffer();
const pictures = async (names, channels) =>
  folder(Object.fromEntries(await Promise.all(names.map(async (name, index) => [name, await png(index, channels)]))));

function idx(shape, values) {
  const header = Buffer.from(Uint32Array.of(0x800 + shape.length, ...shape).buffer).swap32();
  return gzipSync(Buffer.concat([header, Buffer.from(values)]));
}

test("folders give the classes and the split", async () => {
  const data = await pictures([
    "train/cat/a.png",
    "train/dog/old/b.PNG",
    "train/dog/z.png",
    "val/dog/d.png",
    "train/cat/.hidden.png",
  ]);
  const dataset = await reopen(await load({ data }));
  expect([dataset.task.classes, [...dataset.targets], [...dataset.test]]).toEqual([["cat", "dog"], [0, 1, 1, 1], [3]]);
  expect(dataset.keys[3]).toBe("val/dog/d.png");
  expect(pixelsOf(dataset, 1)).toEqual(pattern(768, 1));
  expect(await dataset.encode({ image: (await png(2)).toString("base64") })).toEqual(dataset.sample(2));
  expect((await dataset.encode({ image: (await png(2, 4, 50)).toString("base64") })).inputs.x.shape).toEqual([
    16, 16, 3,
  ]);
  expect(await refusal(dataset.encode({ image: btoa('<svg width="9" height="9"/>') }))).toContain("PNG, JPEG or WebP");

  const { values } = dataset.batch(dataset.train).x;
  const mean = (of) => of.reduce((sum, value) => sum + value) / of.length;
  expect(mean(values)).toBeCloseTo(0);
  expect(mean(values.map((value) => value ** 2))).toBeCloseTo(1);
  expect(dataset.baseline[5]).toBeCloseTo(mean([values[5], values[768 + 5], values[2 * 768 + 5]]));
});

test("a table labels files that are not sorted, and grey stays one channel", async () => {
  const data = await pictures(["1.png", "2.png", "3.png", "4.png"], 1);
  const dataset = await load({
    data,
    labels: file("ages.csv", "file,age,\n3.png,30.5,\n1,10.5,\n2.png,20.5,\n"),
    imageSize: 8,
  });
  expect([dataset.shape, [...dataset.targets]]).toEqual([
    [8, 8, 1],
    [10.5, 20.5, 30.5],
  ]);
  expect(await refusal(load({ data }))).toContain("--labels");
  expect(await refusal(load({ data, labels: file("names.csv", "file\n1.png\n2.png\n") }))).toContain("no targets");
});

test("the size is that of a typical image, not of the first", async () => {
  const data = folder({ "a/1.png": await png(0, 3, 9), "a/2.png": await png(1), "b/3.png": await png(2) });
  expect((await load({ data })).shape).toEqual([16, 16, 3]);
});

test("16-bit scans keep levels that bytes would merge", async () => {
  const levels = (seed) => Uint16Array.from(pattern(64, seed), (level) => 1000 + level);
  const scan = (seed) =>
    sharp(levels(seed), { raw: { width: 8, height: 8, channels: 1 } })
      .toColourspace("grey16")
      .png()
      .toBuffer();
  const dataset = await reopen(await load({ data: folder({ "a/1.png": await scan(0), "b/2.png": await scan(1) }) }));
  const { values } = dataset.sample(0).inputs.x;
  const step = (values[1] - values[0]) / 7;
  expect(Array.from(values, (value) => 1000 + Math.round((value - values[0]) / step))).toEqual([...levels(0)]);
  expect(await dataset.encode({ image: (await scan(1)).toString("base64") })).toEqual(dataset.sample(1));
});

test("a damaged image is named", async () => {
  expect(await refusal(load({ data: folder({ "a/1.png": await png(0), "b/2.png": "<html>" }) }))).toContain('"2.png"');
});

test("IDX files are read in pairs", async () => {
  const files = {
    "train-images-idx3-ubyte.gz": idx([2, 9, 14], pattern(252, 0)),
    "train-labels-idx1-ubyte.gz": idx([2], [7, 3]),
  };
  const dataset = await load({ data: folder(files) });
  expect([dataset.task.classes, dataset.grid]).toEqual([
    ["3", "7"],
    [8, 7],
  ]);
  expect(pixelsOf(dataset, 1)).toEqual(pattern(252, 0).subarray(126));
  const covered = dataset.sample(0).units.flatMap(({ entries }) => [...entries]);
  expect(covered.sort((a, b) => a - b)).toEqual(times(126, (index) => index));
  const cut = folder({ ...files, "train-images-idx3-ubyte.gz": idx([2, 9, 14], pattern(200, 0)) });
  expect(await refusal(load({ data: cut }))).toContain("not a whole IDX file");
});

test("CIFAR's planes become pixels", async () => {
  const record = (label) =>
    Buffer.concat([Buffer.of(label), ...[10, 20, 30].map((level) => Buffer.alloc(1024, level + label))]);
  const data = folder({
    "data_batch_1.bin": Buffer.concat([record(1), record(0)]),
    "test_batch.bin": record(1),
    "batches.meta.txt": "ship\nfrog\n\n",
  });
  const dataset = await load({ data });
  expect([dataset.task.classes, [...dataset.targets], [...dataset.test]]).toEqual([["ship", "frog"], [1, 0, 1], [2]]);
  expect([...pixelsOf(dataset, 0).subarray(0, 6)]).toEqual([11, 21, 31, 11, 21, 31]);
});
