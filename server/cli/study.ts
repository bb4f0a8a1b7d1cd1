import { dirname } from "node:path";
import { z } from "zod";
import { asUserError, messageOf, UserError } from "../../schema/errors.ts";
import { COMMANDS, type CommandName, type JobRequest, type Outcome } from "../../schema/jobs.ts";
import { wholeNumber } from "../../schema/options/fields.ts";
import { parseOptions } from "../../schema/options/parse.ts";
import { unknownName } from "../../schema/suggest.ts";
import { readJson } from "./read-json.ts";
import { labelOf, performAll, type Work } from "./work.ts";

const entries = z.record(z.string(), z.unknown());

const studyFile = z.strictObject(
  {
    description: z.string().optional(),
    parallel: wholeNumber(1, 256).default(1),
    defaults: entries.default({}),
    runs: z.array(entries).min(1),
  },
  'A study should hold {"defaults": {…}, "runs": [{…}, …]}',
);

export type StudyResult = { name: string } & (Outcome | { error: string });

function requestOf(
  { command = "trace", ...own }: Record<string, unknown>,
  defaults: Record<string, unknown>,
): JobRequest {
  if (!Object.hasOwn(COMMANDS, String(command))) throw unknownName("command", String(command), Object.keys(COMMANDS));
  const schema = COMMANDS[command as CommandName];
  // A detection of an earlier run takes its data and all else from that run.
  const suiting = Object.entries(defaults).filter(([name]) => name in schema.shape && !("run" in own));
  return { command, options: parseOptions(schema, { ...Object.fromEntries(suiting), ...own }) } as JobRequest;
}

/** Every run is checked before any starts. `overrides` stand in for the file's defaults. */
async function readStudy(
  path: string,
  overrides: Record<string, unknown>,
): Promise<{ requests: JobRequest[]; parallel: number }> {
  const { parallel, defaults, runs } = parseOptions(studyFile, await readJson(path));
  const known = Object.values(COMMANDS).flatMap(({ shape }) => Object.keys(shape));
  const stray = Object.keys(defaults).find((name) => !known.includes(name));
  if (stray) throw unknownName("option", stray, known);
  const requests = runs.map((run, index) => {
    try {
      return requestOf(run, { ...defaults, ...overrides });
    } catch (error) {
      throw new UserError(`Run ${index + 1} of the study: ${messageOf(error)}`);
    }
  });
  return { requests, parallel };
}

export async function runStudy(
  path: string,
  work: Omit<Work, "parallel">,
  overrides: Record<string, unknown> = {},
): Promise<StudyResult[]> {
  const { requests, parallel } = await readStudy(path, overrides);
  const results = await performAll(requests, {
    ...work,
    folder: work.folder ?? dirname(path),
    parallel: work.queue ? requests.length : parallel,
  });
  return results.map((result, index) => {
    const name = labelOf(requests[index], index);
    if (result.status === "fulfilled") return { name, ...result.value };
    if (!asUserError(result.reason)) console.error(result.reason);
    return { name, error: messageOf(result.reason) };
  });
}

/** Throws where any of a study's runs failed. */
export function checkStudy(results: StudyResult[]): void {
  const failures = results.flatMap((result) => ("error" in result ? `${result.name}: ${result.error}` : []));
  if (failures.length > 0) throw new UserError(failures.join("\n"));
}
