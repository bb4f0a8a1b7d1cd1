import { approximations, category, group_counts, orders, spectra, top } from "./analyses.ts";
import {
  type Column,
  type Columns,
  double,
  epoch,
  integer,
  optional,
  sample_id,
  type Table,
  table,
  text,
  texts,
} from "./columns.ts";
import { games, interactions, kind, mask, size } from "./trace.ts";

export const all_interactions = table("Every interaction of every game, zeros too: the rows to average over.", {
  sample_id,
  epoch,
  kind,
  mask,
  size,
  utility: interactions.columns.utility,
});

export const named_interactions = table("`interactions`, with the players' names.", {
  ...interactions.columns,
  names: texts("The players' names."),
});

export const matches = table("Each masked output of the last game beside its strongest interactions' sum (Figure 5).", {
  sample_id,
  top,
  mask,
  percentile: integer("The place of the output among the game's outputs, in steps of 2 from 0 to 98."),
  output: double("The model's output."),
  reconstruction: double("The baseline plus those of the strongest interactions that act."),
  error: double("The distance between the two."),
});

export const match_curves = table(
  "The last game's outputs in rising order, and their error, in fifty steps (Figure 5).",
  {
    sample_id,
    top,
    percentile: matches.columns.percentile,
    output: matches.columns.output,
    error: double("Its distance from the sum of the strongest interactions."),
  },
);

export const groups_by_order = table("How many of a sample's trajectories have one group and order (Figure 10).", {
  sample_id,
  category,
  size,
  count: group_counts.columns.count,
});

export const sparsities = table("How few interactions each game needs (Figure 4).", {
  sample_id,
  epoch,
  needed: games.columns.needed,
  needed_share: double("α̂ as a share of all 2ⁿ⁺¹ interactions."),
  salient_count: integer("How many interactions are salient."),
});

export const split_overlaps = table(
  "How alike the mean interactions of two sets of samples are, by signed Jaccard index.",
  {
    epoch,
    size,
    classes: integer("How many classes have two training samples and a test sample. The indices are their means."),
    train_test: optional(double("Some training samples against as many test samples.")),
    train_train: optional(double("The control: the same ones against as many other training samples.")),
  },
);

const other_run_id = text("The other run.");

export const sample_agreements = table(
  "How alike a sample's interactions are in two runs that give it the same players.",
  {
    other_run_id,
    sample_id,
    epoch,
    size,
    jaccard: double("The signed Jaccard index: 1 for equal utilities, 0 for none in common."),
  },
);

export const agreements = table("How alike two runs' interactions are on the samples and players that they share.", {
  other_run_id,
  epoch,
  size,
  samples: integer("How many samples were compared."),
  jaccard: optional(double("The mean signed Jaccard index: 1 for equal utilities, 0 for none in common.")),
  jaccard_spread: optional(double("Its standard deviation over the samples.")),
});

/** A view of a run's samples taken together. */
export interface Average<Of extends Columns = Columns> extends Table<Of> {
  /** The name of what is averaged. */
  of: string;
  by: string[];
  measures: string[];
}

type AverageColumns<Of extends Columns, By extends keyof Of, Measure extends string> = Pick<Of, By> &
  Record<"run_id", Column<string>> &
  Record<"samples" | Measure, Column<number>> &
  Record<`${Measure}_spread`, Column<number | null>>;

function average<Of extends Columns, By extends keyof Of & string, Measure extends keyof Of & string>(
  named: Record<string, Table<Of>>,
  by: By[],
  measures: Measure[],
): Average<AverageColumns<Of, By, Measure>> {
  const [[source, of]] = Object.entries(named);
  const { description, columns } = table(`${of.description} Averaged over a run.`, {
    ...Object.fromEntries(by.map((name) => [name, of.columns[name]])),
    samples: integer("How many samples were averaged."),
    ...Object.fromEntries(
      measures.flatMap((name) => [
        [name, double(`${of.columns[name].description} The mean over the samples.`)],
        [`${name}_spread`, optional(double("Its standard deviation over the samples."))],
      ]),
    ),
  });
  return { description, columns: columns as AverageColumns<Of, By, Measure>, of: source, by, measures };
}

export const averages = {
  run_spectra: average({ spectra }, ["rank"], ["eigenvalue", "variance_share", "cumulative_share"]),
  run_approximations: average(
    { approximations },
    ["top"],
    ["relative_strength", "output_error", "mask_error", "cosine_similarity"],
  ),
  run_sparsities: average({ sparsities }, ["epoch"], ["needed", "needed_share", "salient_count"]),
  run_matches: average({ match_curves }, ["top", "percentile"], ["output", "error"]),
  run_groups: average({ group_counts }, ["category"], ["count", "lowest", "highest"]),
  run_groups_by_order: average({ groups_by_order }, ["category", "size"], ["count"]),
  run_orders: average({ orders }, ["epoch", "size"], ["strength", "share", "salient_count"]),
};

export const orders_and_gaps = table("Strength by order and epoch, beside the gap between test and training loss.", {
  ...averages.run_orders.columns,
  loss_gap: optional(double("The test loss less the training loss.")),
});
