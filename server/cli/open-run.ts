import type { Run } from "../../schema/runs.ts";
import type { Query } from "../../schema/selection.ts";
import type { RelationName, Row } from "../../schema/tables/index.ts";
import { Layout } from "../store/layout.ts";
import { Reader } from "../store/reader.ts";

interface OpenRun {
  run: Run;
  select<Name extends RelationName>(from: Name, selection?: Partial<Query>): Promise<Row<Name>[]>;
}

/** A run that a command has just made, with no bound on the rows that may be read. */
export function openRun(store: string, runId: string): OpenRun {
  const reader = new Reader(new Layout(store));
  return {
    run: reader.run(runId) as Run,
    select: (from, selection) => reader.select({ ...selection, from, runs: [runId], most: 2 ** 30 }),
  };
}
