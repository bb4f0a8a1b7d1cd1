import { z } from "zod";
import { UserError } from "../../../schema/errors.ts";
import { Catalog } from "../../store/catalog.ts";
import { Layout } from "../../store/layout.ts";
import { defineCommand } from "../command.ts";
import { formatTable } from "../format-table.ts";
import { printJson } from "../print.ts";

export default defineCommand({
  options: z.strictObject({
    verify: z.boolean().default(false).describe("Check every byte of every run against its checksum."),
  }),
  async run({ store, json, verify }): Promise<void> {
    const layout = new Layout(store);
    const catalog = new Catalog(layout);
    if (verify) await catalog.verify(layout.ids("runs"));
    const problems = catalog.problems();
    const runs = catalog
      .runs()
      .map(({ run_id, parent_run_id, name, kind, model, dataset, layer, players, basis, backend, created_at }) => {
        return {
          runId: run_id,
          parentRunId: parent_run_id,
          name,
          kind,
          model,
          dataset,
          layer,
          players,
          basis,
          backend,
          createdAt: created_at,
        };
      });
    if (json) printJson({ runs, problems });
    else if (runs.length > 0)
      console.log(formatTable(runs, ["runId", "name", "kind", "model", "dataset", "layer", "backend", "createdAt"]));
    else console.error(`${store} has no runs; "interplay demo" makes some.`);
    const report = problems.map(({ message }) => message).join("\n");
    if (report && verify) throw new UserError(report);
    if (report) console.error(report);
  },
});
