import { describe, expect, onTestFinished, test } from "vitest";
import { copiesOf } from "../../../server/models/arrays.ts";
import { anatomyOf } from "../../../server/models/imported/onnx/anatomy.ts";
import { readOnnx } from "../../../server/models/imported/onnx/file.ts";
import { probe } from "../../../server/models/imported/onnx/probe.ts";
import { maskedProgram, POINTS, WEIGHTS } from "../../../server/models/imported/onnx/programs.ts";
import { RULES } from "../../../server/models/imported/onnx/rules.ts";
import { runOnce } from "../../../server/models/imported/onnx/session.ts";
import { survey } from "../../../server/models/imported/onnx/survey.ts";
import { neededFor } from "../../../server/models/onnx/graph.ts";
import { expectClose } from "../close.ts";
import { fixture, plan } from "./fixtures.ts";

const noise = (shape) => ({ shape, values: new Float32Array(shape[0] * shape[1]).map((_, at) => Math.sin(at * at)) });

// A wrong rule would only make Interplay fall back on one mask at a time, which the other tests cannot see.
describe.each(["cnn", "resnet", "resnet-last", "lstm", "gru", "transformer", "transformer-dynamo", "vit"])(
  "%s",
  async (name) => {
    const path = fixture(name, "epoch-10.onnx");
    const file = await readOnnx(path);
    const { dataset } = await plan(path, fixture(name, "data.npz"));
    const inputs = copiesOf(dataset.sample(0).inputs, file.group);
    const { output } = anatomyOf(file);
    const seen = await probe(file, output, inputs);
    const { layers, entry } = survey(file, seen, Object.keys(inputs)[0], output);
    const program = (tensor, manner) =>
      maskedProgram(file, seen, { tensor, blocks: 1 }, { tensor: output, blocks: 1 }, manner);

    async function expectSameApart(cut) {
      const width = seen.get(cut).dims.reduce((a, b) => a * b) / file.group;
      const feeds = { ...inputs, [POINTS]: noise([3, width]), [WEIGHTS]: noise([6, 3]) };
      const [[together], [apart]] = await Promise.all(
        ["together", "apart"].map((manner) => runOnce(file, program(cut, manner), feeds)),
      );
      expectClose(together.data, apart.data);
    }

    test("masks give the same together as one at a time, wherever it is cut", async () => {
      const cuts = [...new Set(layers.map((layer) => layer.name))];
      for (const cut of cuts.filter((_, index) => cuts.length < 30 || index % 4 === 0)) await expectSameApart(cut);
    });

    function takenOneAtATime() {
      const { rewrite, outputs } = program(entry, "together");
      const scans = neededFor(rewrite.nodes, outputs).filter(({ opType }) => opType === "Scan");
      return scans.map(({ attribute }) => attribute[0].g.node[0].opType);
    }

    test("no operator takes masks one at a time", () => {
      expect(takenOneAtATime()).toEqual([]);
    });

    if (name !== "vit") return;
    test("an operator without a rule takes them so, alone, and gives the same", async () => {
      const rule = RULES.get("Einsum");
      onTestFinished(() => RULES.set("Einsum", rule));
      RULES.delete("Einsum");
      expect(takenOneAtATime()).toEqual(["Einsum"]);
      await expectSameApart(entry);
    });
  },
);
