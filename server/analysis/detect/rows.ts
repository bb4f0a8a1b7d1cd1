import type { NewRow } from "../../../schema/tables/index.ts";
import type { Unit } from "../../datasets/dataset.ts";
import { contains, type RankedSet, strongestFirst } from "../../math/nid-sets.ts";
import type { Ranking } from "./probe.ts";

type Detection = NewRow<"detections">;

/** NID proposes tens of thousands of sets for a wide table. */
const MOST_SETS = 500;

export function namesOf(units: Unit[], columns: number[]): string[] {
  return columns.map((column) => units[column].name);
}

/** `kept` is left out where there was no cutoff. */
export function detectionRows(
  { pairs, sets }: Ranking,
  units: Unit[],
  origin: Pick<Detection, "method" | "epoch" | "repeat">,
  kept?: number[][],
): Detection[] {
  const rowsOf = (ranking: Detection["ranking"], ranked: RankedSet[]): Detection[] =>
    ranked.map(({ columns, strength }, index) => ({
      ...origin,
      ranking,
      features: namesOf(units, columns),
      size: columns.length,
      strength,
      rank: index + 1,
      kept:
        kept?.some((set) => contains(set, columns) && (ranking === "PAIRWISE" || set.length === columns.length)) ??
        null,
    }));
  return [...rowsOf("PAIRWISE", pairs), ...rowsOf("ANY_ORDER", sets.slice(0, MOST_SETS))];
}

function summarise(rows: Detection[], repeats: number): Omit<NewRow<"findings">, "rank"> {
  const [{ ranking, features, size, kept }] = rows;
  const strengths = Array.from({ length: repeats }, (_, index) => rows[index]?.strength ?? 0);
  const strength = strengths.reduce((sum, each) => sum + each, 0) / repeats;
  const squares = strengths.reduce((sum, each) => sum + (each - strength) ** 2, 0);
  const found = rows.filter((row) => row.kept ?? true).length / repeats;
  const spread = repeats > 1 ? Math.sqrt(squares / (repeats - 1)) : null;
  return { ranking, features, size, strength, spread, found, kept: kept === null ? null : found > 0.5 };
}

/** Each set's detections taken together. */
export function findingRows(detections: Detection[], repeats: number): NewRow<"findings">[] {
  return (["PAIRWISE", "ANY_ORDER"] as const).flatMap((ranking) => {
    const ranked = detections.filter((each) => each.ranking === ranking);
    const bySet = Map.groupBy(ranked, ({ features }) => JSON.stringify(features));
    const findings = strongestFirst([...bySet.values()].map((rows) => summarise(rows, repeats)));
    return findings.map((finding, index) => ({ ...finding, rank: index + 1 }));
  });
}
