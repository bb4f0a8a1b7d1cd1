import { expect, test } from "vitest";
import { findRuns } from "../../server/store/find-run.ts";

const runs = [
  { id: "aaaa1111", name: "mlp-5 on penguins" },
  { id: "aaaa2222", name: "mlp-5 on penguins, input players" },
  { id: "bbbb3333", name: "cnn" },
];

test("a list names runs by id, start of an id or name, each once", () => {
  expect(findRuns(["cnn", "aaaa1", "bbbb3333"], runs)).toEqual(["bbbb3333", "aaaa1111"]);
  expect(() => findRuns(["aaaa"], runs)).toThrow("fits 2 runs");
  expect(() => findRuns(["cnn", "lstm"], runs)).toThrow('no run "lstm"');
});

test("a name that was cut at its comma is put together again", () => {
  expect(findRuns(["mlp-5 on penguins", "input players"], runs)).toEqual(["aaaa2222"]);
});
