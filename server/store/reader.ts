import { openAsBlob } from "node:fs";
import type { DuckDBInstance } from "@duckdb/node-api";
import { UserError } from "../../schema/errors.ts";
import type { Aggregation, Group, Query } from "../../schema/selection.ts";
import type { StoreReader } from "../../schema/services.ts";
import type { Row, TableName } from "../../schema/tables/index.ts";
import { Catalog } from "./catalog.ts";
import { openDatabase } from "./duckdb.ts";
import type { Layout } from "./layout.ts";
import { readRows } from "./read-rows.ts";
import { Statement } from "./statement.ts";

const MEMORY_LIMIT = "512MB";
const INTERRUPT_EVERY_MS = 50;

async function openForQueries(): Promise<DuckDBInstance> {
  // Its cache of file contents would only repeat the system's, within the memory that queries need.
  const database = await openDatabase({ memory_limit: MEMORY_LIMIT, enable_external_file_cache: "false" });
  const connection = await database.connect();
  // A file's footer grows with its run, and in a large one takes longer to parse than a sample takes to read.
  await connection.run("SET GLOBAL parquet_metadata_cache = true").finally(() => connection.closeSync());
  return database;
}

/** Answers selections from the Parquet files of just the runs that they name. */
export class Reader extends Catalog implements StoreReader {
  /** How many SQL statements have been run. */
  statements = 0;
  readonly #layout: Layout;
  #database?: Promise<DuckDBInstance>;

  constructor(layout: Layout) {
    super(layout);
    this.#layout = layout;
  }

  select<Name extends Query["from"]>(
    query: Query & { from: Name },
    signal = new AbortController().signal,
  ): Promise<Row<Name>[]> {
    return this.#run(query, signal) as Promise<Row<Name>[]>;
  }

  file(runId: string, table: TableName): Promise<Blob> {
    return openAsBlob(this.#layout.table(runId, table));
  }

  aggregate(aggregation: Aggregation, signal: AbortSignal): Promise<Group[]> {
    return this.#run(aggregation, signal) as Promise<Group[]>;
  }

  async #run(request: Query | Aggregation, signal: AbortSignal): Promise<object[]> {
    const { sql, values, types } = new Statement(this.#layout, request);
    this.#database ??= openForQueries();
    const connection = await (await this.#database).connect();
    // An interrupt is lost on a statement that still waits for a thread, so it is repeated.
    let interrupts: NodeJS.Timeout | undefined;
    const interrupt = (): void => {
      interrupts = setInterval(() => connection.interrupt(), INTERRUPT_EVERY_MS);
    };
    signal.addEventListener("abort", interrupt);
    try {
      signal.throwIfAborted();
      this.statements++;
      // Sorting row numbers and then fetching their rows suits a scan. For one sample's rows it doubles the time.
      if ("keys" in request) await connection.run("SET SESSION late_materialization_max_rows = 0");
      return await readRows(await connection.run(sql, values, types));
    } catch (error) {
      signal.throwIfAborted();
      if (!String(error).includes("Out of Memory")) return await this.blame(error, request.runs);
      throw new UserError(`The query needs more than ${MEMORY_LIMIT} of memory; ask for less, or use "interplay sql".`);
    } finally {
      signal.removeEventListener("abort", interrupt);
      clearInterval(interrupts);
      connection.closeSync();
    }
  }
}
