import { createRequire } from "node:module";

// Both are read as the libraries load. onnxruntime would report its use to Microsoft, and CUDA would round the
// operands of each product to 10 bits.
process.env.ORT_DISABLE_TELEMETRY ??= "1";
process.env.NVIDIA_TF32_OVERRIDE ??= "0";

export const ort: typeof import("onnxruntime-node") = createRequire(import.meta.url)("onnxruntime-node");
// Its errors reach us as exceptions too.
ort.env.logLevel = "fatal";
