import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import type { DuckDBConnection } from "@duckdb/node-api";
import { z } from "zod";
import { messageOf, RunLostError, UserError } from "../../../schema/errors.ts";
import { unknownName } from "../../../schema/suggest.ts";
import { Catalog } from "../../store/catalog.ts";
import { Layout } from "../../store/layout.ts";
import { RELATION_NAMES } from "../../store/relations.ts";
import { openSession } from "../../store/session.ts";
import { defineCommand } from "../command.ts";
import { hasWritten, printJson } from "../print.ts";
import { printRows } from "../print-rows.ts";

/** DuckDB's complaints about SQL are for the user, and their first paragraph says it all. */
function asMistake(error: unknown): UserError {
  const [complaint] = messageOf(error).split("\n\n");
  // A session has only the views that its SQL names, so DuckDB cannot suggest the right one.
  const [, table] = /^Catalog Error: Table with name (\w+) does not exist/.exec(complaint) ?? [];
  if (table) return unknownName("table or view", table, RELATION_NAMES);
  return new UserError(complaint.replace("Failed to extract statements: ", "").replace(/\s*\n\s*/g, " "));
}

/** A damaged run is an error where it was asked for, and is otherwise named and left out. */
function chooseRuns(catalog: Catalog, names?: string[]): string[] {
  if (names) return [...new Set(names.flatMap((name) => catalog.run(catalog.find(name))?.run_id ?? []))];
  for (const { message } of catalog.problems()) console.error(message);
  return catalog.runs().map(({ run_id }) => run_id);
}

/** Hands a session to `use`. A run that turns out to be damaged before any output is named and left out. */
async function withSession(
  layout: Layout,
  catalog: Catalog,
  runs: string[],
  sql: string,
  use: (session: DuckDBConnection) => Promise<void>,
): Promise<void> {
  try {
    await use(await openSession(layout, runs, sql));
  } catch (error) {
    const blamed: unknown = await catalog.blame(asMistake(error), runs).catch((reason) => reason);
    const sound = catalog.runs().flatMap(({ run_id }) => (runs.includes(run_id) ? run_id : []));
    if (!(blamed instanceof RunLostError) || hasWritten() || sound.length === 0 || sound.length === runs.length)
      throw blamed;
    console.error(blamed.message);
    await withSession(layout, catalog, sound, sql, use);
  }
}

export default defineCommand({
  options: z.strictObject({
    sql: z
      .string()
      .describe('DuckDB SQL, or - to read it from standard input. "SHOW TABLES" lists the tables and views.'),
    format: z.enum(["table", "csv", "json"]).default("table").describe("How the rows are printed."),
    out: z
      .string()
      .regex(/\.parquet$/i, "expected a name that ends in .parquet; for CSV, use --format csv > FILE")
      .optional()
      .describe("Write the rows to this Parquet file."),
    runs: z.array(z.string()).optional().describe("Read only these runs, by id or name."),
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
