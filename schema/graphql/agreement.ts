import { UserError } from "../errors.ts";
import { ascending, type Group, where } from "../selection.ts";
import type { Row } from "../tables/index.ts";
import { builder } from "./builder.ts";
import { type Context, runOf } from "./context.ts";
import { aggregate, load } from "./load.ts";
import { rowType } from "./row-type.ts";
import { RunType } from "./types.ts";

/** A statement holds one run's games in memory, so it takes the samples that have about this many masks in all. */
const MASKS_AT_ONCE = 2 ** 21;

type Agreement = Row<"agreements">;

const AgreementType = rowType("Agreement", "agreements");

/** The count, mean and standard deviation of some groups taken as one. */
function pool(groups: Pick<Group, "count" | "mean" | "spread">[]): [number, number, number | null] {
  const sum = (term: (group: (typeof groups)[number]) => number): number =>
    groups.reduce((total, group) => total + term(group), 0);
  const all = sum(({ count }) => count);
  const centre = sum(({ count, mean }) => count * (mean ?? 0)) / all;
  const squares = sum(
    ({ count, mean, spread }) => (count - 1) * (spread ?? 0) ** 2 + count * ((mean ?? 0) - centre) ** 2,
  );
  return [all, centre, all > 1 ? Math.sqrt(squares / (all - 1)) : null];
}

async function agreementOf(
  context: Context,
  run_id: string,
  other_run_id: string,
  samples: number[],
): Promise<Agreement[]> {
  const masks = [run_id, other_run_id]
    .map((id) => runOf(context, id))
    .map((run) => run.epochs.length * 2 ** (run.player_count ?? 0));
  const atOnce = Math.ceil(MASKS_AT_ONCE / Math.max(...masks));
  const cells = new Map<string, Group[]>();
  for (let start = 0; start < samples.length; start += atOnce) {
    const some = samples.slice(start, start + atOnce);
    const groups = await aggregate(context, {
      from: "sample_agreements",
      runs: [...new Set([run_id, other_run_id])],
      where: [
        ...where.is("run_id", run_id),
        ...where.is("other_run_id", other_run_id),
        ...where.between({ column: "sample_id" }, some[0], some.at(-1)),
      ],
      by: ["epoch", "size"],
      measure: "jaccard",
      statistics: ["mean", "spread"],
    });
    for (const group of groups) cells.getOrInsert(`${group.epoch} ${group.size}`, []).push(group);
  }
  return [...cells.values()]
    .map((groups) => {
      const { epoch, size } = groups[0] as Group & Pick<Agreement, "epoch" | "size">;
      const [samples, jaccard, jaccard_spread] = pool(groups);
      return { run_id, other_run_id, epoch, size, samples, jaccard, jaccard_spread };
    })
    .sort((a, b) => a.epoch - b.epoch || a.size - b.size);
}

builder.objectField(RunType, "agreement", (t) =>
  t.field({
    type: [AgreementType],
    description: "This run against another, mask by mask, at the epochs and on the samples and players that both have.",
    args: { with: t.arg.id({ required: true, description: "The other run." }) },
    resolve: async ({ run_id }, args, context) => {
      const other = runOf(context, args.with).run_id;
      const selection = { columns: ["sample_id", "basis_id"], orderBy: ascending("sample_id") };
      const [own, others] = await Promise.all(
        [run_id, other].map((id) => load(context, "samples", { run_id: id }, selection)),
      );
      const bases = new Set(others.map(({ basis_id }) => basis_id));
      const comparable = own.filter(({ basis_id }) => bases.has(basis_id)).map(({ sample_id }) => sample_id);
      if (comparable.length > 0) return agreementOf(context, run_id, other, comparable);
      throw new UserError(
        `Runs ${run_id} and ${other} have different players, so their masks cannot be compared; compare their \`orders\` and \`groups\`.`,
      );
    },
  }),
);
