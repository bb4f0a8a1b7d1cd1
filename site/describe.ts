import type { Run } from "./api/runs.ts";
import { counted, number, percent } from "./format.ts";

export function formatMetric({ task }: Run, value: number): string {
  return task === "regression" ? number(value) : percent(value);
}

export function metricName({ task }: Run): string {
  return task === "regression" ? "R²" : "accuracy";
}

/** The last checkpoint's quality, on test rows where there are any. */
export function qualityOf(run: Run): { label: string; value: string } | undefined {
  const { testMetric = null, trainMetric = null } = run.checkpoints.at(-1) ?? {};
  const metric = testMetric ?? trainMetric;
  if (metric === null) return undefined;
  return { label: `${testMetric === null ? "Training" : "Test"} ${metricName(run)}`, value: formatMetric(run, metric) };
}

/** What tells a run from others of the same model and data. */
export function approachOf(run: Run): string {
  if (run.kind === "detect") return run.epochs.length > 0 ? "Detection through training" : "Detection";
  const players = run.players === "components" ? "component" : run.kind === "solve" ? "player" : "input player";
  return `${counted(run.sampleCount, "sample")}, ${counted(run.playerCount ?? 0, players)}`;
}

const MOST_LISTED = 40;

function show(value: unknown): string {
  if (Array.isArray(value)) {
    const rest = value.length > MOST_LISTED ? [`… (${value.length} in all)`] : [];
    return [...value.slice(0, MOST_LISTED).map(show), ...rest].join(", ");
  }
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** Its settings and what ran it, as names and text. */
export function settingsOf({ settings, model, dataset, backend, device, createdAt, id }: Run): [string, string][] {
  const all = { model, dataset, ...(settings as object), backend, device, created: createdAt.slice(0, 10), id };
  return Object.entries(all)
    .filter(([, value]) => value !== null && value !== "none")
    .map(([name, value]) => [name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`), show(value)]);
}

export function titleOf({ id }: { id: number }): string {
  return id < 0 ? "A given input" : `Sample ${id}`;
}

type Outcome = { label: string | null; target: number | null; prediction: string | null };

export function truthOf({ label, target }: Outcome): string | null {
  return label ?? (target === null ? null : number(target));
}

export function predictionOf({ task }: Pick<Run, "task">, { prediction }: Outcome): string | null {
  return task === "regression" && prediction !== null ? number(Number(prediction)) : prediction;
}

export function isMistaken({ label, prediction }: Outcome): boolean {
  return label !== null && prediction !== null && label !== prediction;
}
