import * as tf from "@tensorflow/tfjs-core";
import { messageOf, UserError } from "../../../schema/errors.ts";
import type { BackendChoice } from "../../../schema/options/model.ts";
import type { Runtime, WorkSize } from "../model.ts";
import type { Device } from "./device.ts";
import { kernels } from "./kernels.ts";
import { hasRealAdapter } from "./real-adapter.ts";

const modules = {
  tensorflow: () => import("./tensorflow.ts"),
  webgpu: () => import("./webgpu.ts"),
  cpu: () => import("./cpu/index.ts"),
  wasm: () => import("./wasm.ts"),
} satisfies Record<string, () => Promise<{ start(name: string): Promise<Device> }>>;

type BackendName = keyof typeof modules;
export const BACKEND_NAMES = Object.keys(modules) as BackendName[];

/** A backend's device, or the cause and cure of its failure. */
export type Trial = { device: Device; problem?: undefined } | { device?: undefined; problem: string };

const trials = new Map<BackendName, Promise<Trial>>();

/** Large enough that WebGPU does not leave it to the processor. */
async function checkArithmetic(): Promise<void> {
  const side = 40;
  const filled = (value: number): tf.Tensor => tf.tensor(new Float32Array(side * side).fill(value), [side, side]);
  const result = tf.tidy(() => kernels().affine(filled(2), filled(3), tf.ones([side]), true));
  const values = await result.data<"float32">().finally(() => result.dispose());
  if (values.some((value) => value !== 6 * side + 1)) throw new Error("it multiplies wrongly; update its driver");
}

/** TensorFlow.js has a backend named cpu already: its own, in plain JavaScript. */
function inTensorflowJs(name: BackendName): string {
  return name === "cpu" ? "onnxruntime" : name;
}

async function startBackend(name: BackendName): Promise<Device> {
  const device = await (await modules[name]()).start(inTensorflowJs(name));
  await tf.setBackend(inTensorflowJs(name));
  await checkArithmetic();
  return device;
}

/** Starts a backend, once in a process, and tries it on a small computation. */
export function tryBackend(name: BackendName): Promise<Trial> {
  return trials.getOrInsertComputed(name, () =>
    startBackend(name).then(
      (device) => ({ device }),
      (error) => ({ problem: messageOf(error).split("\n")[0].replace(/\.$/, "") }),
    ),
  );
}

async function fastest(size: WorkSize, otherwise: BackendName): Promise<BackendName> {
  if (size === "small") return "wasm";
  const { device } = await tryBackend("tensorflow");
  if (device?.kind === "gpu") return "tensorflow";
  if ((await hasRealAdapter()) && (await tryBackend("webgpu")).device?.kind === "gpu") return "webgpu";
  return device ? "tensorflow" : otherwise;
}

/**
 * Makes a backend the active one in TensorFlow.js. One that is asked for by name works or throws. For large work
 * with neither a GPU nor a libtensorflow, `auto` takes `otherwise`.
 */
export async function selectBackend(
  choice: BackendChoice,
  size: WorkSize,
  otherwise: BackendName = "cpu",
): Promise<Runtime> {
  if (choice === "cuda") {
    throw new UserError("The cuda backend runs only ONNX checkpoints; for a GPU choose tensorflow or webgpu.");
  }
  const backend = choice === "auto" ? await fastest(size, otherwise) : choice;
  const { device, problem } = await tryBackend(backend);
  if (!device) throw new UserError(`The ${backend} backend does not work: ${problem}.`);
  if (tf.getBackend() !== inTensorflowJs(backend)) await tf.setBackend(inTensorflowJs(backend));
  return { backend, device: device.name };
}
