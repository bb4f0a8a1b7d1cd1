import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { errorOf, type Failure } from "../../../schema/tasks.ts";
import { type Job, writeSite } from "./site.ts";
import type { Origin, Source } from "./source.ts";

export type ToHelper = { job: Job; origin: Origin };
export type FromHelper = { sampleDone: true } | { failure: Failure };

/** A further process has to start and warm up, which fewer pages do not repay. */
const PAGES_PER_PROCESS = 50;
const MOST_PROCESSES = 8;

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

  const processes = Math.min(availableParallelism(), MOST_PROCESSES, Math.floor(total / PAGES_PER_PROCESS));
  const writers = [...Array.from({ length: processes - 1 }, help), lead()];
  await Promise.all(writers.map((writer) => writer.catch(fail)));
  stop.signal.throwIfAborted();
}
