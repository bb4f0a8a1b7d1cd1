import type { ViewName } from "../../schema/tables/index.ts";
import { STORED_SHARE } from "../../schema/tables/trace.ts";
import { type Average, averages } from "../../schema/tables/views.ts";
import { STRONGEST, unnestGames } from "./interactions.ts";

const MATCHED_TOPS = [20, 40, 60];

function moments(measure: string): string {
  return `avg(${measure}) AS ${measure}, stddev_samp(${measure}) AS ${measure}_spread`;
}

function averageSql([name, { of, by, measures }]: [string, Average]): [string, string] {
  const columns = `run_id, ${by}, count(*)::INTEGER AS samples, ${measures.map(moments)}`;
  return [name, `SELECT ${columns} FROM ${of} GROUP BY run_id, ${by}`];
}

/** The signed Jaccard index of pairs of utilities: Σ min / Σ max, with the two signs taken apart. */
function jaccard(...pairs: string[][]): string {
  const sum = (term: (a: string, b: string) => string): string =>
    `sum(${pairs.map(([a, b]) => term(a, b)).join(" + ")})`;
  const both = sum((a, b) => `abs(${a}) + abs(${b})`);
  const apart = sum((a, b) => `abs(${a} - ${b})`);
  return `(${both} - ${apart}) / nullif(${both} + ${apart}, 0)`;
}

/** Two games' utilities as `interactions` has them. Fainter ones are the solver's rounding, on which no runs agree. */
function stored(kind: string): string[] {
  return ["a", "b"].map((game) => `if(abs(${game}_${kind}) >= ${game}_faintest, ${game}_${kind}, 0)`);
}

/** Three sets of equal size, since a larger one has a smoother mean and would overlap more. Their sums then do for means. */
const SIDES = ["train", "control", "test"];

export const VIEW_SQL: Record<ViewName, string> = {
  all_interactions: unnestGames("games", "run_id, sample_id, epoch"),

  named_interactions: `
    SELECT i.*, list_select(p.names, [player + 1 FOR player IN i.players]) AS names
    FROM interactions i
    JOIN (SELECT run_id, sample_id, list(name ORDER BY player) AS names FROM components GROUP BY ALL) p USING (run_id, sample_id)`,

  matches: `
    WITH last_epochs AS (SELECT run_id, max(epoch) AS epoch FROM games GROUP BY run_id),
    masked AS (
      SELECT *, (2 * floor(50 * (row_number() OVER (PARTITION BY run_id, sample_id ORDER BY output, mask) - 1) / masks))::INTEGER AS percentile
      FROM (
        SELECT run_id, sample_id, baseline, len(outputs) AS masks, unnest(range(len(outputs)))::INTEGER AS mask, unnest(outputs) AS output
        FROM games SEMI JOIN last_epochs USING (run_id, epoch))),
    ranked AS (
      SELECT run_id, sample_id, kind = 'AND' AS needs_all, mask AS members, utility,
        row_number() OVER (PARTITION BY run_id, sample_id ORDER BY abs(utility) DESC, kind, mask) AS place
      FROM interactions SEMI JOIN last_epochs USING (run_id, epoch)
      QUALIFY place <= ${MATCHED_TOPS.at(-1)}),
    acting AS (
      SELECT run_id, sample_id, mask, [${MATCHED_TOPS.map((top) => `sum(if(place <= ${top}, utility, 0))`)}] AS sums
      FROM masked JOIN ranked USING (run_id, sample_id)
      WHERE if(needs_all, mask & members = members, mask & members > 0)
      GROUP BY run_id, sample_id, mask)
    SELECT *, abs(output - reconstruction) AS error
    FROM (
      SELECT run_id, sample_id, unnest([${MATCHED_TOPS}]) AS top, mask, percentile, output,
        baseline + coalesce(unnest(sums), 0) AS reconstruction
      FROM masked LEFT JOIN acting USING (run_id, sample_id, mask))`,

  match_curves: `
    SELECT run_id, sample_id, top, percentile, avg(output) AS output, avg(error) AS error FROM matches GROUP BY ALL`,

  groups_by_order: `
    SELECT run_id, sample_id, category, generate_subscripts(by_size, 1)::INTEGER AS size, unnest(by_size) AS count FROM group_counts`,

  sparsities: `
    SELECT run_id, sample_id, epoch, needed, needed / 2 ^ (player_count + 1) AS needed_share, salient_count
    FROM games
    JOIN (SELECT run_id, sample_id, epoch, max(size) AS player_count, sum(salient_count)::INTEGER AS salient_count FROM orders GROUP BY ALL)
    USING (run_id, sample_id, epoch)`,

  split_overlaps: `
    WITH ranked AS (
      SELECT run_id, sample_id, basis_id, explained_class, split,
        row_number() OVER (PARTITION BY run_id, basis_id, explained_class, split ORDER BY sample_id) AS place,
        least(count(*) FILTER (split = 'train') OVER peers // 2, count(*) FILTER (split = 'test') OVER peers) AS members
      FROM samples WHERE split IS NOT NULL WINDOW peers AS (PARTITION BY run_id, basis_id, explained_class)),
    sides AS (
      SELECT *, CASE WHEN split = 'test' THEN 'test' WHEN place <= members THEN 'train' ELSE 'control' END AS side
      FROM ranked WHERE place <= if(split = 'test', members, 2 * members)),
    sums AS (
      SELECT run_id, basis_id, explained_class, epoch, size, ${SIDES.map((side) => `sum(if(side = '${side}', utility, 0)) AS ${side}`)}
      FROM interactions JOIN sides USING (run_id, sample_id)
      GROUP BY run_id, basis_id, explained_class, epoch, size, kind, mask)
    SELECT run_id, epoch, size, count(*)::INTEGER AS classes, avg(train_test) AS train_test, avg(train_train) AS train_train
    FROM (
      SELECT run_id, epoch, size, ${jaccard(["train", "test"])} AS train_test, ${jaccard(["train", "control"])} AS train_train
      FROM sums GROUP BY run_id, basis_id, explained_class, epoch, size)
    GROUP BY run_id, epoch, size`,

  // Two games' lists line up by mask, so no interaction is joined to its like. The last condition names all three
  // tables, or DuckDB would start by pairing the games of all runs, related or not.
  sample_agreements: `
    WITH pairs AS (
      SELECT a.run_id, b.run_id AS other_run_id, sample_id
      FROM samples a JOIN samples b USING (sample_id, basis_id)
      WHERE a.run_id <> b.run_id AND (a.input, a.explained_class) IS NOT DISTINCT FROM (b.input, b.explained_class)),
    bounded AS NOT MATERIALIZED (SELECT *, ${STORED_SHARE} * ${STRONGEST} AS faintest FROM games),
    utilities AS (
      SELECT pairs.*, a.epoch, bit_count(unnest(range(len(a.and_utilities))))::INTEGER AS size,
        a.faintest AS a_faintest, unnest(a.and_utilities) AS a_and, unnest(a.or_utilities) AS a_or,
        b.faintest AS b_faintest, unnest(b.and_utilities) AS b_and, unnest(b.or_utilities) AS b_or
      FROM pairs JOIN bounded a USING (run_id, sample_id)
      JOIN bounded b ON b.run_id = other_run_id AND b.sample_id = pairs.sample_id AND (b.run_id, b.epoch) = (other_run_id, a.epoch))
    SELECT run_id, other_run_id, sample_id, epoch, size, ${jaccard(stored("and"), stored("or"))} AS jaccard
    FROM utilities GROUP BY ALL HAVING jaccard IS NOT NULL`,

  agreements: `
    SELECT run_id, other_run_id, epoch, size, count(*)::INTEGER AS samples, ${moments("jaccard")}
    FROM sample_agreements GROUP BY run_id, other_run_id, epoch, size`,

  ...(Object.fromEntries(Object.entries(averages).map(averageSql)) as Record<keyof typeof averages, string>),

  orders_and_gaps: `
    SELECT o.*, test_loss - train_loss AS loss_gap FROM run_orders o LEFT JOIN checkpoints USING (run_id, epoch)`,
};
