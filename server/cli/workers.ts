import { resolve } from "node:path";
import { z } from "zod";
import { NAMED_DATASETS } from "../datasets/named.ts";
import type { PathRules } from "../jobs/paths.ts";
import type { WorkerOptions } from "../jobs/worker-process.ts";
import { backendEnvironment } from "../models/backends/environment.ts";

export const queueAddress = z
  .url({ protocol: /^rediss?$/, error: "expected an address such as redis://localhost:6379" })
  .describe('A Redis server, through which "interplay worker" processes that share the store do the work.');

export const workOptions = z.strictObject({ queue: queueAddress.optional() });

export function workersOf(store: string): WorkerOptions {
  return { store: resolve(store), environment: backendEnvironment() };
}

export function pathRules(folder: string): PathRules {
  return { folder, names: Object.keys(NAMED_DATASETS) };
}
