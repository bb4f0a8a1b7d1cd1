import { existsSync } from "node:fs";
import util from "node:util";
import * as tf from "@tensorflow/tfjs-core";
import { messageOf } from "../../../schema/errors.ts";
import { findAddon, requireNear, TFJS_NODE } from "./addon.ts";
import type { Device } from "./device.ts";
import { overrideKernels } from "./kernels.ts";
import { tensorflowKernels } from "./tensorflow-kernels.ts";
import type { NativeBackend } from "./tensorflow-ops.ts";

const CURE = 'install libtensorflow and run "interplay link-tensorflow PREFIX"';

/** libtensorflow and CUDA read these when they load. A user's own values stand. */
const DEFAULTS = {
  TF_CPP_MIN_LOG_LEVEL: "3",
  // Several times as fast at convolutions, but on by default only for some processors.
  TF_ENABLE_ONEDNN_OPTS: "1",
  // Or the first worker takes all of the card's memory.
  TF_FORCE_GPU_ALLOW_GROWTH: "true",
  TF_DETERMINISTIC_OPS: "1",
  // TensorFloat-32 keeps three digits, and an interaction is a difference of up to 2ⁿ outputs.
  NVIDIA_TF32_OVERRIDE: "0",
};

export async function start(): Promise<Device> {
  const addon = findAddon();
  if (!addon) throw new Error(`${TFJS_NODE} is not installed; ${CURE}`);
  if (!existsSync(addon.binary)) throw new Error(`the addon of ${TFJS_NODE} is not built; ${CURE}`);
  for (const [name, value] of Object.entries(DEFAULTS)) process.env[name] ??= value;
  // The package calls these, which Node no longer has.
  Object.assign(util, { isArray: Array.isArray, isNullOrUndefined: (value: unknown) => value == null });
  try {
    requireNear(addon.binary);
  } catch (error) {
    throw new Error(`its addon does not load (${messageOf(error).split("\n")[0]}); ${CURE}`);
  }
  requireNear(TFJS_NODE);
  overrideKernels("tensorflow", tensorflowKernels);
  const { isUsingGpuDevice } = tf.findBackend("tensorflow") as unknown as NativeBackend;
  return isUsingGpuDevice ? { name: "GPU", kind: "gpu" } : { name: "CPU", kind: "cpu" };
}
