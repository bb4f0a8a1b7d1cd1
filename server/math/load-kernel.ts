import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** A new instance, with a memory of its own, of the module that `npm run build` compiles from `kernel/`. */
export function loadKernel<Exports>(): Exports {
  const bytes = readFileSync(createRequire(import.meta.url).resolve("#dist/math/kernel.wasm"));
  return new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as Exports;
}
