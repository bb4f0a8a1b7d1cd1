import { meter } from "./budget.ts";
import { builder } from "./builder.ts";
import "./agreement.ts";
import "./collection.ts";
import "./detection.ts";
import "./explain.ts";
import "./gallery.ts";
import "./game.ts";
import "./heatmap.ts";
import "./interaction.ts";
import "./job.ts";
import "./run.ts";
import "./run-analyses.ts";
import "./sample.ts";
import "./sample-analyses.ts";
import "./shapley.ts";
import "./trajectory.ts";
import { addSearch } from "./search.ts";
import { InteractionType, ShapleyValueType, TrajectoryType } from "./types.ts";

builder.queryType({ description: "The store's runs, searches across them, and `explain`." });
builder.mutationType({ description: "Work that adds runs to the store." });
builder.subscriptionType({ description: "Served as server-sent events." });
builder.scalarType("JSON", {
  description: "Any JSON value.",
  serialize: (value) => value,
  parseValue: (value) => value,
});

addSearch({
  from: "interactions",
  type: InteractionType,
  measure: "utility",
  identity: ["run_id", "sample_id", "epoch", "kind", "mask"],
});
addSearch({ from: "trajectories", type: TrajectoryType, measure: "peak", identity: ["run_id", "sample_id", "rank"] });
addSearch({
  from: "shapley",
  type: ShapleyValueType,
  measure: "value",
  identity: ["run_id", "sample_id", "epoch", "player"],
});

export const schema = meter(builder.toSchema());
