import { once } from "node:events";
import { z } from "zod";
import { wholeNumber } from "../../../schema/options/fields.ts";
import { joinQueue } from "../../jobs/queue-worker.ts";
import { defineCommand } from "../command.ts";
import { interruption } from "../interruption.ts";
import { printJson } from "../print.ts";
import { queueAddress, workersOf } from "../workers.ts";

export default defineCommand({
  options: z.strictObject({
    queue: queueAddress.describe("The Redis server to take work from."),
    concurrency: wholeNumber(1, 256)
      .default(1)
      .describe("Tasks at once. For the wasm backend, give one for each core."),
  }),
  async run({ queue, concurrency, store, json }): Promise<void> {
    const worker = await joinQueue({ queue, concurrency, ...workersOf(store) }, (task) =>
      console.error(`Working on ${task}.`),
    );
    if (json) printJson({ ready: true });
    else console.log(`Waiting for work from ${new URL(queue).host}.`);
    await once(interruption(), "abort");
    await worker.close();
  },
});
