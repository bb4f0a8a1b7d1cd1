import pLimit from "p-limit";
import { UserError } from "../../schema/errors.ts";
import { hashOf } from "../../schema/hash.ts";
import type { JobRequest, Outcome } from "../../schema/jobs.ts";
import { dataOptions } from "../../schema/options/data.ts";
import { modelOptions } from "../../schema/options/model.ts";
import { silent } from "../../schema/progress.ts";
import { openExecutor } from "../jobs/executor.ts";
import { resolvePaths } from "../jobs/paths.ts";
import { perform } from "../jobs/perform.ts";
import { Catalog } from "../store/catalog.ts";
import { Layout } from "../store/layout.ts";
import { interruption } from "./interruption.ts";
import { ProgressDisplay } from "./progress.ts";
import { pathRules, workersOf } from "./workers.ts";

/** Equal for traces that train the same model. */
function trainingOf({ options }: JobRequest): string {
  return hashOf(Object.keys({ ...dataOptions.shape, ...modelOptions.shape }).map((name) => Reflect.get(options, name)));
}

/** What tells a request from the others of its list. */
export function labelOf({ options }: JobRequest, index: number): string {
  return options.name ?? `run ${index + 1}`;
}

export interface Work {
  store: string;
  queue?: string;
  /** What relative paths start from. */
  folder?: string;
  /** How many requests run at once. */
  parallel?: number;
  /** Shows progress alone, without the notes on how the data was read. */
  quiet?: boolean;
}

/** Does long work with progress on the terminal. One request's failure does not stop the others. */
export async function performAll(
  requests: JobRequest[],
  { store, queue, folder = ".", parallel = 1, quiet = false }: Work,
): Promise<PromiseSettledResult<Outcome>[]> {
  const catalog = new Catalog(new Layout(store));
  const executor = await openExecutor({ ...workersOf(store), queue });
  const display = new ProgressDisplay();
  const signal = interruption();
  const limit = pLimit(parallel);

  async function performOne(request: JobRequest, index: number): Promise<Outcome> {
    const reporter = display.reporter(requests.length > 1 ? labelOf(request, index) : "");
    if (quiet) reporter.note = silent.note;
    const outcome = await perform(executor, resolvePaths(request, pathRules(folder)), { reporter, signal }).finally(
      reporter.end,
    );
    const run = catalog.run(outcome.runId);
    if (!run)
      throw new UserError(
        "The run did not reach this store; give the workers and this command the same --store folder.",
      );
    if (outcome.reused) reporter.note(`The store already has this run, as "${run.name}".`);
    return outcome;
  }

  // Traces of one model take turns, so that it is trained once. A detection of a run waits for the traces before it.
  const lastTraces = new Map<string, Promise<Outcome>>();
  const outcomes = requests.map((request, index) => {
    const after = (needed: unknown[]): Promise<Outcome> =>
      Promise.allSettled(needed).then(() => limit(performOne, request, index));
    if (request.command === "detect") return after(request.options.run === undefined ? [] : [...lastTraces.values()]);
    const training = trainingOf(request);
    const outcome = after([lastTraces.get(training)]);
    lastTraces.set(training, outcome);
    return outcome;
  });
  const results = await Promise.allSettled(outcomes);
  await executor.close();
  signal.throwIfAborted();
  return results;
}

export async function performCommand(request: JobRequest, work: Work): Promise<Outcome> {
  const [result] = await performAll([request], work);
  if (result.status === "rejected") throw result.reason;
  return result.value;
}
