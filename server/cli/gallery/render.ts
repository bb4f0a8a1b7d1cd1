import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism, totalmem } from "node:os";
import { fileURLToPath } from "node:url";
import { errorOf, type Failure } from "../../../schema/tasks.ts";
import { type Job, writeSite } from "./site.ts";
import type { Origin, Source } from "./source.ts";

export type ToHelper = { job: Job; origin: Origin };
export type FromHelper = { sampleDone: true } | { failure: Failure };

/** A further process has to start and warm up, which fewer pages do not repay. */
const PAGES_PER_PROCESS = 50;
const MOST_PROCESSES = 8;
const BYTES_PER_PROCESS = 2 ** 30;

function processesFor(pages: number): number {
  // A container may see all of its host's cores, and have little of its memory.
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  const most = Math.min(availableParallelism(), MOST_PROCESSES, pages / PAGES_PER_PROCESS, memory / BYTES_PER_PROCESS);
  return Math.max(1, Math.floor(most));
}

interface Rendering extends ToHelper {
  source: Source;
  onSample(done: number, total: number): void;
  signal?: AbortSignal;
}

/** Writes the site, with a process on each core. When it returns or throws, none of them is writing any more. */
export async function render({ job, origin, source, onSample, signal }: Rendering): Promise<void> {
  const stop = new AbortController();
  const fail = (error: unknown): void => stop.abort(error);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", () => fail(signal.reason));
  const total = job.runs.reduce((sum, { samples }) => sum + samples.length, 0);
  let done = 0;

  async function help(): Promise<void> {
    const helper = fork(fileURLToPath(import.meta.resolve("#dist/cli/gallery/helper.entry.js")), {
      serialization: "advanced",
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    stop.signal.addEventListener("abort", () => helper.kill());
    helper.on("message", (message: FromHelper) =>
      "failure" in message ? fail(errorOf(message.failure)) : onSample(++done, total),
    );
    helper.send({ job, origin } satisfies ToHelper);
    const [status, killer] = await once(helper, "close");
    if (status !== 0) throw new Error(`A process that wrote pages ended with ${killer ?? status}.`);
  }

  const lead = (): Promise<void> =>
    writeSite(job, source, true, () => {
      stop.signal.throwIfAborted();
      onSample(++done, total);
    });

  const writers = [...Array.from({ length: processesFor(total) - 1 }, help), lead()];
  await Promise.all(writers.map((writer) => writer.catch(fail)));
  stop.signal.throwIfAborted();
}
