import { expect, test } from "vitest";
import { file, folder, load, refusal } from "./load.ts";

const clouds = (names) => folder(Object.fromEntries(names.split(" ").map((name) => [name, "0 0 0\n1 2 3\n4 1 0\n"])));

test.each([
  ["car/1.xyz train/2.xyz", "car train"],
  ["train/car/1.xyz train/train/2.xyz test/train/3.xyz", "held:train car train"],
  ["train/train/cat/1.xyz train/train/dog/2.xyz test/test/dog/3.xyz", "held:dog cat dog"],
  ["train_images/cat/1.xyz train_images/dog/2.xyz val2017/cat/3.xyz", "held:cat cat dog"],
  ["cover.xyz pets/index.xyz pets/cat/1.xyz pets/dog/2.xyz pets/dog/old/3.xyz", "cat dog dog"],
  ["car/license_plate_1.xyz car/LICENSE.txt paper/citation.xyz", "car paper"],
])("%s are of the classes %s", async (names, expected) => {
  const { task, targets, train, test } = await load({ data: clouds(names) });
  const classesOf = (rows) => Array.from(rows, (row) => task.classes[targets[row]]);
  const split = expected.includes("held:");
  const found = split ? [`held:${classesOf(test)}`, ...classesOf(train)] : classesOf(targets.keys());
  expect(found.join(" ")).toBe(expected);
});

test("a format that is not read is named, unless each such file has a converted namesake", async () => {
  expect(await refusal(load({ data: file("x.pt", "PK"), target: "y" }))).toContain("np.savez");
  expect(await refusal(load({ data: clouds("a/1.ply b/2.ply") }))).toContain(".xyz or .off");
  expect(await refusal(load({ data: clouds("a/1.xyz b/2.xyz b/3.ply") }))).toContain('"3.ply"');
  expect((await load({ data: clouds("a/1.xyz b/2.xyz b/2.ply") })).keys).toEqual(["a/1.xyz", "b/2.xyz"]);
});
