import { z } from "zod";
import { dataOptions } from "./data.ts";
import { runName, wholeNumber } from "./fields.ts";
import { backend } from "./model.ts";

export const detectOptions = z.strictObject({
  ...dataOptions.omit({ text: true, labels: true, fileClasses: true, imageSize: true, points: true }).shape,
  data: dataOptions.shape.data.optional().describe("A table, or the name of a known one such as f5."),
  run: z
    .string()
    .min(1)
    .optional()
    .describe("In place of data, a traced MLP: NID reads its weights at every checkpoint, and nothing is trained."),
  method: z
    .enum(["probe", "nid"])
    .default("probe")
    .describe("Ask the fitted function, which is more accurate, or read the network's weights as NID does."),
  cutoff: z.boolean().default(true).describe("Find which of the ranked sets improve an additive model."),
  repeats: wholeNumber(1, 100).default(1).describe("How many times to train and rank, each from another seed."),
  mainEffects: z.boolean().default(true).describe("For nid, train a network for each column beside the MLP (MLP-M)."),
  steps: wholeNumber(1, 10_000_000)
    .optional()
    .describe("Training steps of each network. By default 3,000 for probe and 8,000 for nid, or 100 epochs if fewer."),
  backend: backend.describe("A study may name one for all its runs. Detection always runs on wasm."),
  name: runName,
});
export type DetectOptions = z.output<typeof detectOptions>;
export type DetectMethod = DetectOptions["method"];

/** The options that decide one repeat, given the prepared data. */
export type DetectSettings = Pick<DetectOptions, "method" | "cutoff" | "mainEffects" | "steps" | "seed">;
