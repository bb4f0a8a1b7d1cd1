import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { UserError } from "../../../schema/errors.ts";
import { path } from "../../../schema/options/fields.ts";
import { Catalog } from "../../store/catalog.ts";
import { Layout } from "../../store/layout.ts";
import { defineCommand } from "../command.ts";
import { printJson } from "../print.ts";
import { printRows } from "../print-rows.ts";
import { chooseRuns, withSession } from "../sql-session.ts";

export default defineCommand({
  options: z.strictObject({
    sql: z
      .string()
      .describe('DuckDB SQL, or - to read it from standard input. "SHOW TABLES" lists the tables and views.'),
    format: z.enum(["table", "csv", "json"]).default("table").describe("How the rows are printed."),
    out: path()
      .regex(/\.parquet$/i, "expected a name that ends in .parquet; for CSV, use --format csv > FILE")
      .optional()
      .describe("Write the rows to this Parquet file."),
    runs: z.array(z.string()).optional().describe("Read only these runs, by id, the start of one, or name."),
  }),
  argument: "sql",
  async run({ store, json, format, out, ...given }): Promise<void> {
    const sql = given.sql === "-" ? await text(process.stdin) : given.sql;
    if (sql.trim() === "") throw new UserError('The SQL is empty; "SHOW TABLES" lists what there is to ask.');
    const layout = new Layout(store);
    if (!layout.isStore()) console.error(`${store} has no runs.`);
    const catalog = new Catalog(layout);
    await withSession(layout, catalog, chooseRuns(catalog, given.runs), sql, async (session) => {
      if (out === undefined) return printRows(await session.stream(sql), json ? "json" : format);
      await session.run("SET VARIABLE statement = $1", [sql]);
      const { rowsChanged } = await session.run(
        "COPY (FROM query(getvariable('statement'))) TO $1 (FORMAT parquet, COMPRESSION zstd)",
        [resolve(out)],
      );
      if (json) printJson({ rows: rowsChanged });
      else console.error(`Wrote ${rowsChanged} rows to ${out}.`);
    });
  },
});
