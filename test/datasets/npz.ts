import { writeFileSync } from "node:fs";
import { zipSync } from "fflate";
import { dump } from "npyjs";

/** Writes `{name: {shape, values}}` as an .npz file. The values are a typed array, or a list of strings. */
export function writeNpz(path, arrays, level = 6) {
  const entries = Object.entries(arrays).map(([name, { shape, values }]) => [
    `${name}.npy`,
    new Uint8Array(dump(values, shape)),
  ]);
  writeFileSync(path, zipSync(Object.fromEntries(entries), { level }));
  return path;
}
