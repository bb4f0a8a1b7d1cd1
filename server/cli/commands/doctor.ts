import { z } from "zod";
import { restartWithBackendEnvironment } from "../../models/backends/environment.ts";
import { defineCommand } from "../command.ts";
import { formatTable } from "../format-table.ts";
import { printJson } from "../print.ts";

interface Finding {
  library: "TensorFlow.js" | "ONNX";
  backend: string;
  works: boolean;
  /** The device, or what is missing and how to get it. */
  details: string;
}

async function tryTensorflowJs(): Promise<Finding[]> {
  const { BACKEND_NAMES, tryBackend } = await import("../../models/backends/index.ts");
  const findings: Finding[] = [];
  for (const backend of BACKEND_NAMES) {
    const { device, problem } = await tryBackend(backend);
    const emulated = device?.kind === "emulated" ? ", a software GPU that auto never takes" : "";
    const remark = backend === "cpu" ? ", for built-in models only" : emulated;
    findings.push({
      library: "TensorFlow.js",
      backend,
      works: !!device,
      details: device ? device.name + remark : problem,
    });
  }
  return findings;
}

async function tryOnnx(): Promise<Finding[]> {
  const { providerFault, selectProvider } = await import("../../models/imported/onnx/runtime.ts");
  const findings: Finding[] = [];
  for (const backend of ["cuda", "webgpu", "cpu"] as const) {
    const fault = await providerFault(backend);
    const details = fault ?? (await selectProvider(backend, "large")).device;
    findings.push({ library: "ONNX", backend, works: !fault, details });
  }
  return findings;
}

export default defineCommand({
  options: z.strictObject({}),
  async run({ json }): Promise<void> {
    await restartWithBackendEnvironment();
    const backends = [...(await tryTensorflowJs()), ...(await tryOnnx())];
    const { selectBackend } = await import("../../models/backends/index.ts");
    const [small, large] = [await selectBackend("auto", "small"), await selectBackend("auto", "large")];
    if (json) return printJson({ backends, auto: { small: small.backend, large: large.backend } });
    console.log(formatTable(backends.map((finding) => ({ ...finding, works: finding.works ? "yes" : "no" }))));
    const bySize = small.backend === large.backend ? "" : ` for small work and ${large.backend} for large`;
    console.log(`\nFor built-in models, auto takes ${small.backend}${bySize}.`);
  },
});
