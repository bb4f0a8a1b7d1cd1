import { randomUUID } from "node:crypto";
import { Queue, QueueEvents, QueueEventsProducer } from "bullmq";
import { errorOf, type Report, relay, type TaskContext, type TaskName, type Tasks } from "../../schema/tasks.ts";
import type { Executor } from "./executor.ts";
import { connectRedis, QUEUE, type QueueResult } from "./redis.ts";

const KEPT_SECONDS = 3600;
/** Parts that are on the queue at once: more than any cluster has workers, and few enough to withdraw quickly. */
const LANES = 256;

/** Hands tasks to the `interplay worker` processes of a Redis server. */
export async function openQueue(address: string): Promise<Executor> {
  const connection = await connectRedis(address);
  const queue = new Queue(QUEUE, { connection });
  const events = new QueueEvents(QUEUE, {
    connection,
    lastEventId: (await connection.xrevrange(queue.toKey("events"), "+", "-", "COUNT", 1))[0]?.[0] ?? "0",
  });
  const producer = new QueueEventsProducer(QUEUE, { connection });
  const waiting = new Map<string, { report(report: Report): void; settle(result: QueueResult): void }>();
  events.on("progress", ({ jobId, data }) => waiting.get(jobId)?.report(data as Report));
  events.on("completed", ({ jobId, returnvalue }) => waiting.get(jobId)?.settle(returnvalue as unknown as QueueResult));
  events.on("failed", ({ jobId, failedReason }) =>
    waiting.get(jobId)?.settle({ failure: { message: `Every worker that took the task was lost (${failedReason}).` } }),
  );
  // The client reconnects by itself.
  for (const emitter of [queue, events, producer] as NodeJS.EventEmitter[]) emitter.on("error", () => {});

  async function run<Name extends TaskName>(
    task: Name,
    input: Tasks[Name]["input"],
    { reporter, signal }: TaskContext,
  ): Promise<Tasks[Name]["output"]> {
    signal.throwIfAborted();
    const jobId = randomUUID();
    const { promise: settled, resolve: settle } = Promise.withResolvers<QueueResult>();
    waiting.set(jobId, { settle, report: (report) => relay(report, reporter) });
    const stop = (): void => settle({ output: null });
    signal.addEventListener("abort", stop);
    try {
      await queue.add(task, input, {
        jobId,
        removeOnComplete: { age: KEPT_SECONDS },
        removeOnFail: { age: KEPT_SECONDS },
      });
      const result = await settled;
      if (signal.aborted) {
        await queue.remove(jobId);
        await producer.publishEvent({ eventName: "cancel", jobId });
        signal.throwIfAborted();
      }
      if ("failure" in result) throw errorOf(result.failure);
      return result.output as Tasks[Name]["output"];
    } finally {
      signal.removeEventListener("abort", stop);
      waiting.delete(jobId);
    }
  }

  async function close(): Promise<void> {
    await Promise.all([queue.close(), events.close(), producer.close()]);
    connection.disconnect();
  }

  if ((await queue.getWorkersCount()) === 0)
    console.error('No worker has joined the queue yet; start "interplay worker" with the same --queue.');
  return { run, close, lanes: () => LANES };
}
