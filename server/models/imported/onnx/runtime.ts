import { messageOf, UserError } from "../../../../schema/errors.ts";
import type { BackendChoice } from "../../../../schema/options/model.ts";
import { hasRealAdapter } from "../../backends/real-adapter.ts";
import type { Runtime, WorkSize } from "../../model.ts";
import { declare } from "../../onnx/graph.ts";
import { ort } from "../../onnx/ort.ts";
import { encodeGraph, TYPES } from "../../onnx/proto.ts";
import { nodeOf } from "../../onnx/rewrite.ts";

const DEVICES = { cpu: "CPU", cuda: "CUDA GPU", webgpu: "WebGPU" };
type Provider = keyof typeof DEVICES;

const CURES = {
  cuda: "it needs CUDA, cuDNN and the provider that onnxruntime-node's install script fetches",
  webgpu: "it found no WebGPU adapter",
};

/** Why a provider does not start, if it does not. */
export async function providerFault(provider: Provider): Promise<string | undefined> {
  const [input, output] = [[declare("x", TYPES.float32, [1])], [{ name: "y" }]];
  const graph = { name: "trial", node: [nodeOf("Relu", ["x"], ["y"])], initializer: [], input, output };
  try {
    await (await ort.InferenceSession.create(encodeGraph(graph), { executionProviders: [provider] })).release();
  } catch (error) {
    return provider === "cpu" ? messageOf(error) : CURES[provider];
  }
}

async function fastest(size: WorkSize): Promise<Provider> {
  if (size === "small") return "cpu";
  if (!(await providerFault("cuda"))) return "cuda";
  return (await hasRealAdapter()) && !(await providerFault("webgpu")) ? "webgpu" : "cpu";
}

export async function selectProvider(choice: BackendChoice, size: WorkSize): Promise<Runtime> {
  if (choice === "tensorflow" || choice === "wasm") {
    throw new UserError(`The ${choice} backend does not run ONNX checkpoints; choose cpu, webgpu or cuda.`);
  }
  const fault = choice === "auto" || choice === "cpu" ? undefined : await providerFault(choice);
  if (fault) throw new UserError(`onnxruntime cannot use ${choice} here, as ${fault}; choose --backend cpu.`);
  const backend = choice === "auto" ? await fastest(size) : choice;
  return { backend, device: DEVICES[backend] };
}
