import { dataOptions } from "../../../schema/options/data.ts";
import { detectOptions } from "../../../schema/options/detect.ts";
import { defineCommand } from "../command.ts";
import { performCommand } from "../work.ts";
import { workOptions } from "../workers.ts";

export default defineCommand({
  options: detectOptions.extend(workOptions.shape),
  sections: { Data: dataOptions, Detection: detectOptions.omit({ name: true }) },
  async run({ store, json, queue, ...options }): Promise<void> {
    const { runId } = await performCommand({ command: "detect", options }, { store, queue });
    await (await import("../print-detection.ts")).printDetection(store, runId, json);
  },
});
