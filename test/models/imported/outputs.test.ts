import { join } from "node:path";
import { expect, test } from "vitest";
import { toLogits } from "../../../server/models/imported/outputs.ts";
import { nodeOf } from "../../../server/models/onnx/rewrite.ts";
import { expectClose } from "../close.ts";
import { copyOf, editOnnx, expectedOf, fixture, open } from "./fixtures.ts";

const { logits } = expectedOf("resnet").epochs.at(-1);
const differences = (rows) => rows.map((row) => row.map((value) => value - row[0]));

/** The ResNet with more nodes after its logits, which they call "z". */
async function outputsWith(nodes, options) {
  const path = join(copyOf("resnet"), "epoch-10.onnx");
  editOnnx(path, (graph) => {
    graph.node.at(-1).output = ["z"];
    graph.node.push(...nodes);
    graph.output = [{ name: "result" }];
  });
  const { model, dataset } = await open(path, fixture("resnet", "data.npz"), options);
  const values = [...(await model.predict(10, dataset.batch([0, 1, 2, 3, 4])))];
  return logits.map((_, row) => values.slice(3 * row, 3 * row + 3));
}

const softmax = nodeOf("Softmax", ["z"], ["p"]);
// Relu changes no probability, but hides the softmax from a look at the graph.
const hidden = [softmax, nodeOf("Relu", ["p"], ["result"])];

test.each([
  ["a softmax", [softmax, nodeOf("Identity", ["p"], ["result"])]],
  ["the logarithm of a softmax", [softmax, nodeOf("Log", ["p"], ["result"])]],
  ["probabilities that only their values show", hidden],
  [
    "log-probabilities that only their values show",
    [nodeOf("LogSoftmax", ["z"], ["l"]), nodeOf("Sum", ["l"], ["result"])],
  ],
])("takes no second softmax of %s", async (_, nodes) => {
  expectClose(differences(await outputsWith(nodes)), differences(logits));
});

test("believes --outputs", async () => {
  const rows = await outputsWith(hidden, { outputs: "logits" });
  expectClose(
    rows.map((row) => row[0] + row[1] + row[2]),
    [1, 1, 1, 1, 1],
  );
});

test("refuses logits that are called probabilities, and labels", async () => {
  const same = [nodeOf("Identity", ["z"], ["result"])];
  await expect(outputsWith(same, { outputs: "probabilities" })).rejects.toThrow(/values outside 0 to 1/);
  await expect(outputsWith([nodeOf("ArgMax", ["z"], ["result"], { axis: 1 })])).rejects.toThrow(/final argmax/);
});

test("one probability becomes its log-odds, and stays finite where it has saturated", () => {
  const odds = toLogits(Float32Array.of(0.2, 0.5, 0, 1), { kind: "probabilities", width: 1 });
  expectClose(odds.slice(0, 2), [Math.log(0.25), 0]);
  expect([...odds].every(Number.isFinite) && odds[2] < -15 && odds[3] > 15).toBe(true);
  expectClose(toLogits(Float32Array.of(Math.log(0.2)), { kind: "log-probabilities", width: 1 }), [Math.log(0.25)]);
});
