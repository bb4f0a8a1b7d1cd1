import { join } from "node:path";
import { expect, test } from "vitest";
import { readOnnx } from "../../../server/models/imported/onnx/file.ts";
import { probe } from "../../../server/models/imported/onnx/probe.ts";
import { batchProgram, stackedInput } from "../../../server/models/imported/onnx/programs.ts";
import { runOnce } from "../../../server/models/imported/onnx/session.ts";
import { declare } from "../../../server/models/onnx/graph.ts";
import { nodeOf } from "../../../server/models/onnx/rewrite.ts";
import { expectClose } from "../close.ts";
import { copyOf, editOnnx } from "./fixtures.ts";

function noise(shape) {
  return { shape, values: new Float32Array(shape.reduce((a, b) => a * b)).map((_, at) => Math.sin(at * at)) };
}

function weights(name, dims) {
  return { name, dims, dataType: 1, rawData: new Uint8Array(noise(dims).values.buffer) };
}

test.each([
  { map: [2, 2], inputs: 64, outputs: 96, bias: true, pad: 1, tiled: true },
  { map: [2, 4], inputs: 128, outputs: 128, bias: false, pad: 1, tiled: true },
  { map: [7, 6], inputs: 512, outputs: 512, bias: true, pad: 1, tiled: true },
  { map: [4, 4], inputs: 128, outputs: 128, bias: true, pad: 0, tiled: false },
  { map: [8, 8], inputs: 16, outputs: 16, bias: true, pad: 1, tiled: false },
])("gives onnxruntime's own convolution of %j", async ({ map, inputs, outputs, bias, pad, tiled }) => {
  const path = join(copyOf("resnet"), "epoch-10.onnx");
  editOnnx(path, (graph) => {
    graph.input = [declare("x", 1, [1, inputs, ...map])];
    graph.initializer = [weights("w", [outputs, inputs, 3, 3]), weights("b", [outputs])];
    graph.node = [nodeOf("Conv", bias ? ["x", "w", "b"] : ["x", "w"], ["y"], { pads: Array(4).fill(pad) })];
    graph.output = [{ name: "y" }];
  });
  const file = await readOnnx(path);
  const seen = await probe(file, "y", { x: noise([1, inputs, ...map]) });
  const programs = ["tiled", "apart"].map((manner) => batchProgram(file, seen, "y", manner));
  const feeds = { [stackedInput("x")]: noise([2, inputs, ...map]) };
  const [[quick], [plain]] = await Promise.all(programs.map((program) => runOnce(file, program, feeds)));
  expect(programs[0].rewrite.nodes.some(({ opType }) => opType === "Conv")).toBe(!tiled);
  expectClose(quick.data, plain.data, 1e-5);
});
