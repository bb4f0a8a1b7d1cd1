import type { DuckDBConnection } from "@duckdb/node-api";
import { messageOf, RunLostError, UserError } from "../../schema/errors.ts";
import { unknownName } from "../../schema/suggest.ts";
import type { Catalog } from "../store/catalog.ts";
import type { Layout } from "../store/layout.ts";
import { RELATION_NAMES } from "../store/relations.ts";
import { openSession } from "../store/session.ts";
import { hasWritten } from "./print.ts";

/** DuckDB's complaints about SQL are for the user, and their first paragraph says it all. */
function asMistake(error: unknown): UserError {
  const [complaint] = messageOf(error).split("\n\n");
  // A session has only the views that its SQL names, so DuckDB cannot suggest the right one.
  const [, table] = /^Catalog Error: Table with name (\w+) does not exist/.exec(complaint) ?? [];
  if (table) return unknownName("table or view", table, RELATION_NAMES);
  return new UserError(complaint.replace("Failed to extract statements: ", "").replace(/\s*\n\s*/g, " "));
}

/** A damaged run is an error where it was asked for, and is otherwise named and left out. */
export function chooseRuns(catalog: Catalog, names?: string[]): string[] {
  if (names) return catalog.findAll(names).flatMap((id) => catalog.run(id)?.run_id ?? []);
  for (const { message } of catalog.problems()) console.error(message);
  return catalog.runs().map(({ run_id }) => run_id);
}

/** Hands a session to `use`. A run that turns out to be damaged before any output is named and left out. */
export async function withSession(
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
