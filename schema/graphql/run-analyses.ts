import { inOrderOfGroups } from "../../server/math/group-counts.ts";
import { UserError } from "../errors.ts";
import { ascending } from "../selection.ts";
import { RELATIONS, type Row, type ViewName } from "../tables/index.ts";
import { builder } from "./builder.ts";
import type { Context } from "./context.ts";
import { load } from "./load.ts";
import { rowType } from "./row-type.ts";
import { RunType } from "./types.ts";

/** Adds a field of `Run` that lists a view's rows for it. */
function addView(field: string, typeName: string, view: ViewName, order: string[]): void {
  const type = rowType<ViewName, object>(typeName, view, ["run_id"]);
  builder.objectField(RunType, field, (t) =>
    t.field({
      type: [type],
      description: `${RELATIONS[view].description} In SQL, \`${view}\`.`,
      resolve: async ({ run_id }, _, context) => {
        const rows = await load(context, view, { run_id }, { orderBy: ascending(...order) });
        return order.includes("category") ? inOrderOfGroups(rows as Row<"run_groups">[]) : rows;
      },
    }),
  );
}

addView("spectrum", "MeanEigenvalue", "run_spectra", ["rank"]);
addView("approximations", "MeanApproximation", "run_approximations", ["top"]);
addView("sparsities", "MeanSparsity", "run_sparsities", ["epoch"]);
addView("matches", "MeanMatch", "run_matches", ["top", "percentile"]);
addView("groups", "MeanGroupCount", "run_groups", ["category"]);
addView("groupsByOrder", "MeanGroupCountByOrder", "run_groups_by_order", ["category", "size"]);
addView("orders", "MeanOrderStrength", "orders_and_gaps", ["epoch", "size"]);

const OverlapType = rowType("Overlap", "split_overlaps", ["run_id"]);

async function basesOf(context: Context, run_id: string): Promise<Set<string>> {
  return new Set(
    (await load(context, "samples", { run_id }, { columns: ["basis_id"] })).map(({ basis_id }) => basis_id),
  );
}

builder.objectFields(RunType, (t) => ({
  basisId: t.string({
    nullable: true,
    description: "The id of the players that all its samples share; null where each has its own.",
    resolve: async ({ run_id }, _, context) => {
      const [only, other] = await basesOf(context, run_id);
      return other ? null : only;
    },
  }),
  sampleCount: t.int({
    description: "How many samples it traced.",
    resolve: async ({ run_id }, _, context) =>
      (await load(context, "samples", { run_id }, { columns: ["basis_id"] })).length,
  }),
  overlaps: t.field({
    type: [OverlapType],
    description:
      "How far training and test samples share interactions, by epoch and order. It needs a `basisId` and both splits.",
    resolve: async ({ run_id }, _, context) => {
      if ((await basesOf(context, run_id)).size > 1) {
        throw new UserError(
          `The samples of run ${run_id} have players of their own; trace with --basis shared or --players inputs.`,
        );
      }
      return load(context, "split_overlaps", { run_id }, { orderBy: ascending("epoch", "size") });
    },
  }),
}));
