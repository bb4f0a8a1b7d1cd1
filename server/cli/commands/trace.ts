import { dataOptions } from "../../../schema/options/data.ts";
import { importedOptions } from "../../../schema/options/imported.ts";
import { modelOptions } from "../../../schema/options/model.ts";
import { traceOptions } from "../../../schema/options/trace.ts";
import { defineCommand } from "../command.ts";
import { printJson } from "../print.ts";
import { performCommand } from "../work.ts";
import { workOptions } from "../workers.ts";

export default defineCommand({
  options: traceOptions.extend(workOptions.shape),
  sections: {
    Data: dataOptions,
    Model: modelOptions.extend(importedOptions.shape),
    "Players and samples": traceOptions.omit({ name: true }),
  },
  async run({ store, json, queue, ...options }): Promise<void> {
    const { runId } = await performCommand({ command: "trace", options }, { store, queue });
    if (json) return printJson({ runId });
    await (await import("../print-summary.ts")).printSummary(store, runId);
  },
});
