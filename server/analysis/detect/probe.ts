import { allPairs, contains, type RankedSet, strongestFirst, withColumn } from "../../math/nid-sets.ts";
import type { Table } from "../../models/detect/table.ts";
import type { Term } from "../../models/detect/term.ts";
import { type ProbedSet, Prober, type Subject } from "./dividends.ts";
import { drawSwaps } from "./swaps.ts";

/** A set of k columns takes 2ᵏ passes over the rows. */
export const MAX_PROBED_ORDER = 8;
/** The rows on which a set is measured. Each output of a row is a measurement, so many classes need fewer. */
const ROWS = { most: 2048, fewest: 256 };
/** A wide table's pairs are first screened on these many rows in all, and only the strongest measured in full. */
const SCREENING = { rows: 1_000_000, fewestEach: 16, passed: 300 };
/** How many sets of each order above two are measured. */
const BEAM = 48;
/** A set is strong beyond this many standard errors, and this share of the strongest pair. */
const STRONG = { standardErrors: 2, share: 1e-6 };
/** A set is left to a larger one that has this share of its strength: x·y·z makes no interaction of x and y alone. */
const EXPLAINED = 0.8;

export interface Ranking {
  pairs: RankedSet[];
  sets: RankedSet[];
}

/**
 * Strong sets with one more column. A set's strength includes that of all its supersets, so no set is stronger than
 * a part of it, and the most promising are those whose weakest known part is strongest.
 */
function grow(parents: RankedSet[], strengths: Map<string, number>, columnCount: number): number[][] {
  const candidates = new Map<string, RankedSet>();
  for (const parent of parents.slice(0, SCREENING.passed)) {
    for (let column = 0; column < columnCount; column++) {
      if (parent.columns.includes(column)) continue;
      const columns = withColumn(parent.columns, column);
      const parts = [
        ...parent.columns.map((member) => withColumn([member], column)),
        ...columns.map((_, index) => columns.toSpliced(index, 1)),
      ];
      const strength = Math.min(...parts.map((part) => strengths.get(part.join()) ?? parent.strength));
      if (strength > 0) candidates.set(columns.join(), { columns, strength });
    }
  }
  return strongestFirst(candidates.values())
    .slice(0, BEAM)
    .map(({ columns }) => columns);
}

function probePairs(subject: Subject, prober: Prober): ProbedSet[] {
  const pairs = allPairs(subject.table.columns.length);
  if (pairs.length * prober.rows <= SCREENING.rows) return strongestFirst(prober.measure(pairs));
  const rows = Math.max(SCREENING.fewestEach, Math.floor(SCREENING.rows / pairs.length));
  const screened = strongestFirst(new Prober(subject, rows).measure(pairs));
  const passed = screened.splice(0, SCREENING.passed).map(({ columns }) => columns);
  return strongestFirst([...prober.measure(passed), ...screened]);
}

/** Ranks every pair, then the sets that grow from strong ones or that are among the `suggestions`. */
export function probe(table: Table, networks: Term[], suggestions: number[][]): Ranking {
  const subject = { table, networks, swaps: drawSwaps(table, ROWS.most) };
  const prober = new Prober(subject, Math.max(ROWS.fewest, Math.floor(ROWS.most / table.objective.outputs)));
  const pairs = probePairs(subject, prober);
  const isStrong = ({ strength, standardError }: ProbedSet): boolean =>
    strength > Math.max(STRONG.standardErrors * standardError, STRONG.share * pairs[0].strength);

  // A set that was measured and is not strong counts as zero, which rules out its supersets.
  const strengths = new Map<string, number>();
  const strong: ProbedSet[][] = [];
  for (let order = 2, measured = pairs; ; order++) {
    for (const set of measured) strengths.set(set.columns.join(), isStrong(set) ? set.strength : 0);
    const parents = strongestFirst(measured.filter(isStrong));
    strong.push(parents);
    if (order === MAX_PROBED_ORDER) break;
    const candidates = [
      ...grow(parents, strengths, table.columns.length),
      ...suggestions.filter((columns) => columns.length === order + 1),
    ];
    measured = prober.measure([...new Map(candidates.map((columns) => [columns.join(), columns])).values()]);
  }

  const sets = strong.flatMap((level, index) =>
    level.filter(
      ({ columns, strength }) =>
        !strong[index + 1]?.some(
          (larger) => larger.strength >= EXPLAINED * strength && contains(larger.columns, columns),
        ),
    ),
  );
  return { pairs, sets: strongestFirst(sets) };
}
