import { z } from "zod";
import { path } from "../../../schema/options/fields.ts";
import { formatShape } from "../../models/arrays.ts";
import { checkpointLayers } from "../../models/imported/index.ts";
import { defineCommand } from "../command.ts";
import { formatTable } from "../format-table.ts";
import { printJson } from "../print.ts";

export default defineCommand({
  options: z.strictObject({
    checkpoint: path().describe("An .onnx file, a TensorFlow.js model.json, or a folder of either."),
  }),
  argument: "checkpoint",
  async run({ checkpoint, json }): Promise<void> {
    const layers = await checkpointLayers(checkpoint);
    if (json) return printJson(layers);
    const rows = new Map<string, { layer: string; shape: string; modules: string }>();
    for (const { name, shape, module } of layers) {
      const modules = [rows.get(name)?.modules, module].filter(Boolean).join(", ");
      rows.set(name, { layer: name, shape: formatShape(shape), modules });
    }
    const named = layers.some(({ module }) => module);
    console.log(formatTable([...rows.values()], ["layer", "shape", ...(named ? ["modules"] : [])]));
  },
});
