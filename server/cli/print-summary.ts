import { quote } from "../../schema/options/command.ts";
import type { Run } from "../../schema/runs.ts";
import { ascending, where } from "../../schema/selection.ts";
import type { Row } from "../../schema/tables/index.ts";
import { inOrderOfGroups } from "../math/group-counts.ts";
import { DEFAULT_STORE } from "./command.ts";
import { formatItems, formatTable } from "./format-table.ts";
import { openRun } from "./open-run.ts";
import { printable } from "./print.ts";

const STRONGEST_SHOWN = 10;

function formatQuality({ task, trivial_metric }: Run, { train_metric, test_metric }: Row<"checkpoints">): string[] {
  const [name, trivial] = task === "regression" ? ["R²", "the mean"] : ["accuracy", "the commonest class"];
  const format = (value: number): string => (task === "regression" ? value.toFixed(3) : `${(100 * value).toFixed(1)}%`);
  const parts = [
    test_metric !== null && `Test ${name} ${format(test_metric)}`,
    train_metric !== null && `${test_metric === null ? "Training" : "training"} ${name} ${format(train_metric)}`,
  ].filter(Boolean);
  const beside = trivial_metric === null ? "" : `; predicting ${trivial} gives ${format(trivial_metric)}`;
  return parts.length > 0 ? [`${parts.join(", ")}${beside}.`] : [];
}

function formatInteractions(run: Run, interactions: Row<"named_interactions">[], samples: Row<"samples">[]): string {
  const rows = interactions.map(({ sample_id, kind, players, names, utility }) => {
    const { key, label } = samples.find((sample) => sample.sample_id === sample_id) as Row<"samples">;
    const shown = run.players === "components" ? players.map((player) => `C${player}`) : names;
    return { sample: sample_id, key, label, kind, utility, players: formatItems(shown) };
  });
  const filled = (["key", "label"] as const).filter((column) => rows.some((row) => row[column] !== null));
  return formatTable(rows, ["sample", ...filled, "kind", "utility", "players"]);
}

function formatGroups(groups: Row<"run_groups">[]): string {
  if (groups.length === 0) return "Fewer than four checkpoints give no groups.";
  const rows = inOrderOfGroups(groups).map(({ category, count, lowest, highest }) => ({
    group: category.toLowerCase(),
    count: Number(count.toFixed(1)),
    range: `${lowest.toFixed(1)} to ${highest.toFixed(1)}`,
  }));
  return `How a sample's strongest interactions were learned, on average, with the range over nine settings of the rule:\n${formatTable(rows)}`;
}

/** What a person wants to know first of a run of games. */
export async function printSummary(store: string, runId: string): Promise<void> {
  const { run, select } = openRun(store, runId);
  const epoch = run.epochs[run.epochs.length - 1];
  const [[checkpoint], samples, strongest, groups] = await Promise.all([
    select("checkpoints", { where: where.is("epoch", epoch) }),
    select("samples"),
    select("named_interactions", {
      where: [...where.is("epoch", epoch), ...where.is("salient", true), ...where.between({ column: "size" }, 2)],
      orderBy: [{ column: "utility", absolute: true, descending: true }, ...ascending("sample_id", "mask")],
      limit: STRONGEST_SHOWN,
    }),
    select("run_groups"),
  ]);
  const device = run.device === "CPU" ? "" : ` (${run.device})`;
  const runtime = run.kind === "solve" ? "" : `, on ${run.backend}${device}`;
  const storeFlag = store === DEFAULT_STORE ? "" : ` --store ${quote(store)}`;
  const lines = [
    `Run ${runId}: ${printable(run.name)}. Samples: ${samples.length}, epochs traced: ${run.epochs.length}${runtime}.`,
    ...formatQuality(run, checkpoint),
    "",
    strongest.length > 0
      ? `The strongest interactions of two or more players at epoch ${epoch}:\n${formatInteractions(run, strongest, samples)}`
      : `No interaction of two or more players is salient at epoch ${epoch}.`,
    "",
    formatGroups(groups),
    "",
    `To see it in the gallery: "interplay build${storeFlag}", then "interplay serve${storeFlag}".`,
  ];
  console.log(lines.join("\n"));
}
