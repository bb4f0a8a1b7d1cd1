import { approximations, group_counts, orders, spectra } from "./analyses.ts";
import type { RowOf } from "./columns.ts";
import { cutoffs, detections, findings, fits, joint_effects, true_sets } from "./detect.ts";
import { checkpoints, runs } from "./runs.ts";
import { components, games, heatmaps, interactions, samples, shapley, trajectories } from "./trace.ts";
import {
  agreements,
  all_interactions,
  averages,
  groups_by_order,
  match_curves,
  matches,
  named_interactions,
  orders_and_gaps,
  sample_agreements,
  sparsities,
  split_overlaps,
} from "./views.ts";

/** Each is one Parquet file in every run. */
export const TABLES = {
  runs,
  checkpoints,
  samples,
  components,
  games,
  interactions,
  trajectories,
  shapley,
  heatmaps,
  spectra,
  approximations,
  group_counts,
  orders,
  detections,
  cutoffs,
  findings,
  fits,
  joint_effects,
  true_sets,
};

export const VIEWS = {
  all_interactions,
  named_interactions,
  matches,
  match_curves,
  groups_by_order,
  sparsities,
  split_overlaps,
  sample_agreements,
  agreements,
  ...averages,
  orders_and_gaps,
};

export const RELATIONS = { ...TABLES, ...VIEWS };

export type TableName = keyof typeof TABLES;
export type ViewName = keyof typeof VIEWS;
export type RelationName = keyof typeof RELATIONS;
export type Row<Name extends RelationName> = RowOf<(typeof RELATIONS)[Name]>;

/** A row as an analysis makes it, before the store adds the run's id. */
export type NewRow<Name extends TableName> = Omit<Row<Name>, "run_id">;
export type NewRows = { [Name in TableName]?: NewRow<Name>[] };
