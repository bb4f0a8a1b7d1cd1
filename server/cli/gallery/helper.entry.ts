// A further process that writes sample pages.
import { once } from "node:events";
import { failureOf } from "../../../schema/tasks.ts";
import type { FromHelper, ToHelper } from "./render.ts";
import { writeSite } from "./site.ts";
import { openSource } from "./source.ts";

const [{ job, origin }] = (await once(process, "message")) as [ToHelper];
const send = (message: FromHelper): unknown => process.send?.(message);
process.on("disconnect", () => process.exit());

try {
  await writeSite(job, await openSource(origin), false, () => send({ sampleDone: true }));
  process.disconnect?.();
} catch (error) {
  send({ failure: failureOf(error) });
}
