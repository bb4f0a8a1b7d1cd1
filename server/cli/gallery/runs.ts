import type { Reporter } from "../../../schema/progress.ts";
import { findRuns } from "../../store/find-run.ts";
import { ask, type Source } from "./source.ts";

export interface PublishedRun {
  id: string;
  name: string;
  /** The kind of input that its samples' pages show, if they have one. */
  modality: string | null;
  samples: number[];
}

interface Listing {
  runs: Omit<PublishedRun, "samples">[];
  problems: { runId: string; message: string }[];
}

const LISTED_ROWS = 30;

export async function chooseRuns(
  source: Source,
  given: string[] | undefined,
  reporter: Reporter,
): Promise<PublishedRun[]> {
  const { runs, problems } = await ask<Listing>(source, "{ runs { id name modality } problems { runId message } }");
  const wanted = given && findRuns(given, runs);
  if (!wanted) for (const { message } of problems) reporter.note(`Left out: ${message}`);
  const chosen: PublishedRun[] = [];
  for (const run of runs.filter(({ id }) => wanted?.includes(id) ?? true)) {
    const query = "query ($ids: [ID!]) { runs(ids: $ids) { samples { id } } }";
    const answer = await ask<{ runs: { samples: { id: number }[] }[] }>(source, query, { ids: [run.id] });
    chosen.push({ ...run, samples: answer.runs[0].samples.map(({ id }) => id) });
  }
  return chosen;
}

function describeInputs({ modality, samples }: PublishedRun): string {
  if (samples.length === 0) return "no sample";
  const counted = `${samples.length} sample${samples.length === 1 ? "" : "s"}`;
  if (!modality) return `${counted} with no input`;
  const more = samples.length > LISTED_ROWS ? ", … (--json lists all)" : "";
  return `the ${modality} input of ${counted}: ${samples.slice(0, LISTED_ROWS).join(", ")}${more}`;
}

/** Inputs may be private, so their author is told which of them the gallery shows. */
export function describePublication(runs: PublishedRun[], withData: boolean): string {
  return [
    `The gallery will hold ${runs.length} run${runs.length === 1 ? "" : "s"}${withData ? ", with Parquet files" : ""}:`,
    ...runs.map((run) => `  ${run.id}  ${run.name}, with ${describeInputs(run)}`),
  ].join("\n");
}
