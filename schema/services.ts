import type { Job, JobRequest } from "./jobs.ts";
import type { Problem, Run } from "./runs.ts";
import type { Aggregation, Group, Query } from "./selection.ts";
import type { Row, TableName } from "./tables/index.ts";
import type { ExplainRequest, Tasks } from "./tasks.ts";

/** The store, as resolvers know it. */
export interface StoreReader {
  /** The readable runs, oldest first. */
  runs(): Run[];
  /** By id, the start of one, or name. Throws where the run is there and cannot be read, or several fit. */
  run(given: string): Run | undefined;
  problems(): Problem[];
  select<Name extends Query["from"]>(query: Query & { from: Name }, signal: AbortSignal): Promise<Row<Name>[]>;
  /** One of a run's Parquet files. */
  file(runId: string, table: TableName): Promise<Blob>;
  aggregate(aggregation: Aggregation, signal: AbortSignal): Promise<Group[]>;
}

type ExplainTask = "openExplanation" | "selectExplanation" | "saveExplanation";

/** The worker processes, as resolvers know them. */
export interface Compute {
  explain<Name extends ExplainTask>(
    task: Name,
    input: Tasks[Name]["input"] & { request: ExplainRequest },
    signal: AbortSignal,
  ): Promise<Tasks[Name]["output"]>;
  start(request: JobRequest): Job;
  cancel(id: string): Promise<Job>;
  jobs(): Job[];
  /** The job as it stands, and again at each change until it ends. */
  watch(id: string): AsyncIterable<Job>;
}
