import { existsSync } from "node:fs";
import { selectBackend, tryBackend } from "../../server/models/backends/index.ts";
import { skipIfMissing } from "../requirements.ts";

const SWIFTSHADER = "/usr/lib/chromium/vk_swiftshader_icd.json";

/** Lets WebGPU run on Chromium's software adapter, unless a driver has been named. */
const softwareGpu = existsSync(SWIFTSHADER) ? { VK_DRIVER_FILES: process.env.VK_DRIVER_FILES ?? SWIFTSHADER } : {};
Object.assign(process.env, softwareGpu);

export const BACKENDS = ["wasm", "cpu", "tensorflow", "webgpu"];

/** Makes a backend the active one, or skips the test with the reason why it does not work. */
export async function requireBackend(context, backend) {
  const { problem } = await tryBackend(backend);
  // The others come with Interplay, so they must work.
  if (backend === "tensorflow" || backend === "webgpu") skipIfMissing(context, problem && `${backend}: ${problem}`);
  await selectBackend(backend, "small");
}
