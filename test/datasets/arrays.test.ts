import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readNpy } from "../../server/datasets/npy.ts";
import { scratch } from "../scratch.ts";
import { file, fixture, load, refusal, reopen, times } from "./load.ts";
import { writeNpz } from "./npz.ts";

const npz = (arrays) => writeNpz(join(scratch(), "data.npz"), arrays);
const counting = (...shape) => ({
  shape,
  values: new Float32Array(shape.reduce((a, b) => a * b)).map((_, index) => index),
});
const labels = (...values) => ({ shape: [values.length], values: Int32Array.from(values) });
const takes = (shape, name = "input", integer = false) => [{ name, shape, integer }];

function damaged() {
  const bytes = readFileSync(writeNpz(join(scratch(), "data.npz"), { x: counting(2, 1), y: labels(0, 1) }, 0));
  bytes[bytes.indexOf("PK\x03\x04", 4) - 1] ^= 1;
  return file("damaged.npz", bytes);
}

test("an .npy file keeps every bit of float64, in row order", async () => {
  const values = Float64Array.of(0.1, 0.2, 0.3, 1e-300, 1 + 2 ** -52, -7);
  expect(await readNpy(fixture("games.npy"))).toEqual({ shape: [2, 3], values });
  expect(await refusal(readNpy(file("cut.npy", readFileSync(fixture("games.npy")).subarray(0, -8))))).toContain(
    "cut short",
  );
});

describe("for a model trained elsewhere", () => {
  const data = fixture("types.npz");

  test.each("float16 float32 float64 int8 uint8 int16 int32 int64 uint64 fortran".split(" "))(
    "%s is taken as it is",
    async (name) => {
      const dataset = await load({ data, inputs: takes([2, -1], name) });
      expect(dataset.batch([0, 1, 2, 3])[name]).toEqual(counting(4, 2, 3));
      expect([...dataset.baseline]).toEqual([9, 10, 11, 12, 13, 14]);
    },
  );

  test("labels keep their numbers, and nothing is held out", async () => {
    const dataset = await load({ data, inputs: takes([2, 3], "flags") });
    expect(dataset.task.classes).toEqual(["猫", "🐕 dog", "émeu"]);
    expect([...dataset.targets]).toEqual([0, 2, 2, 0]);
    expect(dataset.test).toHaveLength(0);
    expect([...dataset.sample(0).inputs.flags.values]).toEqual([0, 1, 0, 1, 0, 1]);
  });

  test("words are the tokens that the attention mask lets through", async () => {
    const inputs = [...takes([-1], "input_ids", true), ...takes([-1], "attention_mask", true)];
    const dataset = await reopen(await load({ data: fixture("tokens.npz"), inputs }));
    expect(dataset.sample(0).view.words).toEqual(["good", "the", "film"]);
    expect(dataset.baseline).toBeUndefined();
    const arrays = { input_ids: [3, 2, 1, 1], attention_mask: [1, 1, 0, 0] };
    expect(await dataset.encode({ arrays })).toEqual(dataset.sample(1));
    expect(await refusal(dataset.encode({ arrays: { ...arrays, input_ids: [1] } }))).toContain("takes 4");
  });

  test("test data continues the count and stays out of the baseline", async () => {
    const arrays = { x: counting(2, 2), y: labels(0, 1), feature_names: { shape: [2], values: ["a", "b"] } };
    const testData = npz({ X: counting(3, 2), y: labels(1, 1, 0) });
    const dataset = await load({ data: npz(arrays), testData, inputs: takes([2]) });
    expect([[...dataset.test], [...dataset.baseline]]).toEqual([
      [2, 3, 4],
      [1, 2],
    ]);
    expect(dataset.sample(4).view).toEqual({ a: 4, b: 5 });
    const given = await load({ data: npz({ ...arrays, baseline: counting(1) }), inputs: takes([2]) });
    expect([...given.baseline]).toEqual([0, 0]);
  });

  test("a patch holds the same pixels whether channels come first or last", async () => {
    for (const [shape, entries] of [
      [
        [3, 8, 8],
        [9, 73, 137],
      ],
      [
        [8, 8, 3],
        [27, 28, 29],
      ],
    ]) {
      const dataset = await load({ data: npz({ x: counting(2, ...shape), y: labels(0, 1) }), inputs: takes(shape) });
      const { view, units } = dataset.sample(0);
      expect([...units[9].entries]).toEqual(entries);
      expect([...Buffer.from(view.pixels, "base64").subarray(27, 30)]).toEqual(
        entries.map((value) => Math.round((255 * value) / 383)),
      );
    }
  });

  test("a table of numbers is an input too", async () => {
    const dataset = await load({ data: file("t.csv", "a,y,b\n1,0,7\n2,3,7\n"), target: "y", inputs: takes([2]) });
    expect([...dataset.batch([1, 0]).input.values]).toEqual([2, 7, 1, 7]);
    expect([...dataset.targets]).toEqual([0, 3]);
  });

  test.each([
    [{ data, inputs: takes([2, 3], "pickled") }, "pickled Python objects"],
    [{ data, inputs: takes([2, 3], "complex") }, "neither plain numbers"],
    [
      { data, inputs: takes([3, 2], "float32") },
      '"types.npz" have the shape 2×3, but the model takes "float32" as 3×2',
    ],
    [{ data, inputs: takes([2, 3]) }, 'no array "input"'],
    [{ data: npz({ x: counting(3, 1), y: labels(0, 1) }), inputs: takes([1]) }, "3 rows, but there are 2 labels"],
    [{ data: npz({ x: counting(2, 1), y: labels(-1, 1) }), inputs: takes([1]) }, "holds -1, which is no class"],
    [
      { data: npz({ x: { shape: [1, 1], values: Float64Array.of(1e300) }, y: labels(1) }), inputs: takes([1]) },
      "finite",
    ],
    [{ data: file("cut.npz", readFileSync(data).subarray(0, 500)), inputs: takes([1]) }, "cut.npz"],
    [{ data: npz({ x: counting(1, 1), y: { shape: [1], values: Float32Array.of(1 / 0) } }) }, "infinite"],
    [{ data: damaged(), inputs: takes([1]) }, "checksum"],
    [{ data: "mnist", inputs: takes([1, 28, 28]) }, "ready inputs"],
  ])("bad data is refused (%#)", async (options, cause) => {
    expect(await refusal(load(options))).toContain(cause);
  });
});

describe("for a built-in model", () => {
  test("images get their channels last, and Keras's halves are the split", async () => {
    const oneHot = { shape: [2, 2], values: Float32Array.of(0, 1, 1, 0) };
    const dataset = await load({
      data: npz({ x_train: counting(2, 3, 8, 8), y_train: oneHot, x_test: counting(1, 3, 8, 8), y_test: labels(0) }),
    });
    expect([dataset.shape, [...dataset.targets], [...dataset.test]]).toEqual([[8, 8, 3], [1, 0, 0], [2]]);
    const [red, green, blue] = dataset.sample(0).inputs.x.values;
    expect([green, blue]).toEqual([red, red]);
  });

  test("a matrix is a table, and points are a cloud", async () => {
    const y = labels(...times(8, (row) => row % 2));
    expect((await load({ data: npz({ x: counting(8, 3), y }) })).sample(1).view).toEqual({
      column1: 3,
      column2: 4,
      column3: 5,
    });
    expect((await load({ data: npz({ x: counting(8, 20, 3), y }), points: 16 })).shape).toEqual([16, 3]);
  });
});
