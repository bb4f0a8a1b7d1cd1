import type { Device } from "./device.ts";

/** Gives Node the browser's WebGPU globals, and finds the fastest adapter. */
export async function findAdapter(): Promise<GPUAdapter | null> {
  const { create, globals } = await import("webgpu");
  Object.assign(globalThis, globals);
  if (!navigator.gpu) Object.assign(navigator, { gpu: create([]) });
  return navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
}

export function describeAdapter(adapter: GPUAdapter): Device {
  const { vendor, device, isFallbackAdapter } = adapter.info as GPUAdapterInfo & { isFallbackAdapter: boolean };
  const name = [vendor, device].join(" ").replaceAll("-", " ").trim();
  // Dawn flags only SwiftShader.
  const emulated = isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|basic render/i.test(name);
  return { name, kind: emulated ? "emulated" : "gpu" };
}
