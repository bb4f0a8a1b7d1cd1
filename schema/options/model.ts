import { z } from "zod";
import { path, seed, wholeNumber } from "./fields.ts";

export const ARCHITECTURES = ["mlp-5", "mlp-8", "cnn", "vgg-11", "resnet-20", "text-cnn", "lstm", "pointnet"] as const;
export const BACKENDS = ["auto", "tensorflow", "webgpu", "wasm", "cpu", "cuda"] as const;
export type BackendChoice = (typeof BACKENDS)[number];

export const backend = z
  .enum(BACKENDS)
  .default("auto")
  .describe(
    "Where the model runs. ONNX takes cpu, cuda and webgpu; other models take tensorflow, wasm and webgpu, and built-in ones cpu too.",
  );

export const modelOptions = z.strictObject({
  model: z
    .enum(ARCHITECTURES)
    .optional()
    .describe("The network to train. By default, the smallest that suits the data."),
  epochs: wholeNumber(1, 100_000).optional().describe("Epochs of training."),
  every: wholeNumber(1, 100_000).optional().describe("Epochs between checkpoints. By default about 21 are kept."),
  learningRate: z.number().positive().optional().describe("The first learning rate. It falls tenfold over the run."),
  batchSize: wholeNumber(1, 65_536).optional().describe("Samples in a training step."),
  checkpoints: path().optional().describe("A folder of ONNX or TensorFlow.js checkpoints, traced instead of training."),
  backend,
  seed,
});
export type ModelOptions = z.output<typeof modelOptions>;
