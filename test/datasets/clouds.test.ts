import * as fc from "fast-check";
import { expect, test } from "vitest";
import { numberLines } from "../../server/datasets/clouds/lines.ts";
import { Random } from "../../server/math/random.ts";
import { csv, folder, load, refusal, reopen, times } from "./load.ts";

const random = new Random("clouds");
const blob = (count, x = 0) => times(count, () => [x + random.uniform(), random.uniform(), random.uniform()]);
const xyz = (points) => csv(points, " ");

test("a cloud is the same wherever it stood, and in whichever spelling", async () => {
  const points = blob(32);
  const far = points.map((point) => point.map((value) => 5e6 + 3 * value));
  const data = folder({
    "007.xyz": xyz(points),
    "100.xyz": `x,y,z\r\n${csv(far)}`,
    "101.pts": `32\n${xyz(points).replaceAll(".", ",")}`,
  });
  const dataset = await reopen(await load({ data, fileClasses: ["0-99=pole", "100-199=tree"], points: 32 }));
  expect([dataset.task.classes, [...dataset.targets]]).toEqual([
    ["pole", "tree"],
    [0, 1, 1],
  ]);
  const { values } = dataset.sample(0).inputs.x;
  for (const row of [1, 2])
    expect([...dataset.sample(row).inputs.x.values]).toEqual([...values].map((value) => expect.closeTo(value, 5)));
  expect(Math.max(...dataset.sample(0).view.points.map((point) => Math.hypot(...point)))).toBeCloseTo(1);
  expect(values.reduce((sum, value) => sum + value)).toBeCloseTo(0);
  expect(await dataset.encode({ points })).toEqual(dataset.sample(0));
  expect(await refusal(load({ data, fileClasses: ["0-99=pole"] }))).toContain('"100.xyz"');
});

test("labelled parts follow their points, and other clouds are clustered", async () => {
  const data = folder({
    "03790512/points/a.pts": xyz([...blob(100, -9), ...blob(100, 9)]),
    "03790512/points_label/a.seg": csv(times(200, (point) => [point < 100 ? 2 : 1])),
    "part_names.json": '["right", "left"]',
  });
  const moreData = [folder({ "beads/b.xyz": xyz(times(8, (bead) => blob(8, 20 * bead)).flat()) })];
  const dataset = await load({ data, moreData, points: 64 });
  expect(dataset.task.classes).toEqual(["beads", "motorbike"]);
  const { units, inputs } = dataset.sample(0);
  const sides = units.map(({ name, entries }) => [
    name,
    ...new Set([...entries].filter((entry) => entry % 3 === 0).map((entry) => Math.sign(inputs.x.values[entry]))),
  ]);
  expect(sides).toEqual([
    ["left", -1],
    ["right", 1],
  ]);
  expect(dataset.sample(1).units.map(({ entries }) => entries.length)).toEqual(Array(8).fill(24));
});

test("text files of points are clouds", async () => {
  const files = times(10, (index) => [`class${index % 2}/${index}`, `# x y z\n${xyz(blob(20))}`]);
  const saved = (extension) =>
    load({ data: folder(Object.fromEntries(files.map(([name, text]) => [name + extension, text]))) });
  expect((await saved(".txt")).batch([0, 1])).toEqual((await saved(".xyz")).batch([0, 1]));
});

test("a written number is read to the last bit", () => {
  const written = fc
    .tuple(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(12))
    .chain(([value, digits]) => fc.constantFrom(value.toFixed(digits), value.toExponential(digits), String(value)));
  const readsAlike = (texts) =>
    void expect([...numberLines(texts.join(" ")).values.subarray(0, texts.length)]).toEqual(texts.map(Number));
  fc.assert(fc.property(fc.array(written), readsAlike), { seed: 1 });
});

test("a mesh is sampled by area", async () => {
  const mesh = "OFF7 2 0\n0 0 0\n3 0 0\n3 1 0\n0 1 0\n0 0 5\n2 0 5\n0 1 5\n4 0 1 2 3\n3 4 5 6\n";
  const dataset = await load({ data: folder({ "a/test/1.off": mesh, "b/test/2.off": mesh }), points: 400 });
  expect(dataset.sample(0).view.points.filter(([, , z]) => z > 0)).toHaveLength(100);
  expect(await refusal(load({ data: folder({ "a/1.off": mesh.slice(0, -9), "b/2.off": mesh }) }))).toContain('"1.off"');
});

test.each([
  [{ "a/1.xyz": "1 2 3\n4 5\n" }, 'Point 2 of "1.xyz"'],
  [{ "a/1.pts": "1 2 3\n4 5 6\n", "a/1.seg": "1\n" }, "each of the 2 points"],
])("%j is refused", async (files, cause) => {
  expect(await refusal(load({ data: folder({ ...files, "b/2.xyz": xyz(blob(5)) }) }))).toContain(cause);
});
