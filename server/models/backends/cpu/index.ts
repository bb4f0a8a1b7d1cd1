import * as tf from "@tensorflow/tfjs-core";
import type { Device } from "../device.ts";
import { overrideKernels } from "../kernels.ts";
import { DeferringBackend } from "./backend.ts";
import { IMAGE_OPS } from "./images.ts";
import { cpuKernels } from "./kernels.ts";
import { OPS } from "./ops.ts";

export async function start(backendName: string): Promise<Device> {
  tf.registerBackend(backendName, () => new DeferringBackend());
  for (const [kernelName, op] of Object.entries({ ...OPS, ...IMAGE_OPS })) {
    tf.registerKernel({
      kernelName,
      backendName,
      kernelFunc: ({ inputs, attrs }) => op(inputs as never, attrs as never),
    });
  }
  overrideKernels(backendName, cpuKernels);
  return { name: "CPU", kind: "cpu" };
}
