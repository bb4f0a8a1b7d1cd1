import { z } from "zod";
import { path } from "../../../schema/options/fields.ts";
import { BACKENDS } from "../../../schema/options/model.ts";
import { defineCommand } from "../command.ts";
import { formatTable } from "../format-table.ts";
import { printJson } from "../print.ts";
import { checkStudy, runStudy } from "../study.ts";
import { workOptions } from "../workers.ts";

export default defineCommand({
  options: z.strictObject({
    study: path().describe('A JSON file: {"defaults": {…}, "runs": [{"command": "trace", …}]}.'),
    dataRoot: path().optional().describe("The folder that its paths start from. By default, its own."),
    backend: z.enum(BACKENDS).optional().describe("The backend of every run that names none."),
    ...workOptions.shape,
  }),
  argument: "study",
  async run({ study, dataRoot, backend, json, ...work }): Promise<void> {
    const results = await runStudy(study, { ...work, folder: dataRoot }, backend ? { backend } : {});
    const rows = results.map((result) =>
      "error" in result
        ? { name: result.name, outcome: "failed" }
        : { name: result.name, run: result.runId, outcome: result.reused ? "in the store" : "new" },
    );
    if (json) printJson({ runs: results });
    else console.log(formatTable(rows, ["name", "run", "outcome"]));
    checkStudy(results);
  },
});
