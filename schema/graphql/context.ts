import { UserError } from "../errors.ts";
import type { Run } from "../runs.ts";
import type { Compute, StoreReader } from "../services.ts";
import type { ExplainRequest } from "../tasks.ts";
import type { Budget } from "./budget.ts";

/** What resolvers may reach. There is one for each request. */
export interface Context {
  store: StoreReader;
  /** Throws where this request may not watch, or may not start, computation. */
  compute(access: "watch" | "start"): Promise<Compute>;
  /** Aborted when the request is dropped, takes too long or goes over its budget. */
  signal: AbortSignal;
  budget: Budget;
  /** The runs that the request has met. An answer of `explain` stands as a run that is not in the store. */
  runs: Map<string, Run & { request?: ExplainRequest }>;
}

const listings = new WeakMap<Context, Run[]>();

/** The store's runs, listed once for a request. */
export function allRuns(context: Context): Run[] {
  return listings.getOrInsertComputed(context, () => context.store.runs());
}

/** By id, the start of one, or name. */
export function runOf({ store, runs }: Context, given: string): Run {
  const run = runs.get(given) ?? store.run(given);
  if (!run) throw new UserError(`There is no run ${JSON.stringify(given)}; \`runs\` lists them.`);
  runs.set(given, run);
  return run;
}

/** Those of the store's runs that were asked for, each once; by default all. */
export function runsOf(context: Context, given?: string[] | null): Run[] {
  return given ? [...new Set(given.map((each) => runOf(context, each)))] : allRuns(context);
}

/** One of a run's epochs; by default the last. */
export function epochOf(context: Context, runId: string, epoch?: number | null): number {
  const { epochs } = runOf(context, runId);
  if (epoch == null) return epochs[epochs.length - 1];
  if (epochs.includes(epoch)) return epoch;
  throw new UserError(`Run ${runId} has no epoch ${epoch}; it has ${epochs.join(", ")}.`);
}
