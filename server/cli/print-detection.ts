import { ascending } from "../../schema/selection.ts";
import type { Row } from "../../schema/tables/index.ts";
import { isInteracting, verdictOf } from "../../schema/verdict.ts";
import { formatTable } from "./format-table.ts";
import { openRun } from "./open-run.ts";
import { printable, printJson } from "./print.ts";

const SHOWN = 10;
const UNCONFIRMED_SHOWN = 3;

type Finding = Row<"findings">;

/** The strongest, and all that are kept. */
function formatFindings(findings: Finding[], showKept: boolean): string {
  const shown = findings.filter(({ rank, kept }) => rank <= SHOWN || (showKept && kept));
  return formatTable(
    shown.map(({ rank, features, strength, spread, found, kept }) => ({
      rank,
      columns: features.join(" × "),
      strength,
      ...(spread !== null && { spread, found: `${Math.round(100 * found)}%` }),
      ...(showKept && kept !== null && { kept: kept ? "yes" : "" }),
    })),
  );
}

export async function printDetection(store: string, runId: string, json: boolean): Promise<void> {
  const { run, select } = openRun(store, runId);
  const findings = await select("findings", { orderBy: ascending("rank") });
  const fits = await select("fits", { orderBy: ascending("repeat") });
  const [pairs, sets] = ["PAIRWISE", "ANY_ORDER"].map((name) => findings.filter(({ ranking }) => ranking === name));
  const verdict = verdictOf(run, fits);

  if (json) {
    return printJson({
      runId,
      verdict,
      interacting: verdict ? isInteracting(fits) : null,
      fits: fits.map((fit) => ({ network: fit.network_metric, additive: fit.additive_metric })),
      pairs: pairs.map(({ features, strength, spread, found }) => ({ features, strength, spread, found })),
      interactions: sets.map(({ features, strength, spread, found, kept }) => ({
        features,
        strength,
        spread,
        found,
        kept,
      })),
    });
  }
  console.log(`Run ${runId}: ${printable(run.name)}.`);
  console.log(verdict ?? `NID read the weights of ${run.epochs.length} checkpoints. At epoch ${run.epochs.at(-1)}:`);
  console.log(
    verdict && !isInteracting(fits)
      ? `\nThe strongest pairs, which may be noise:\n${formatFindings(pairs.slice(0, UNCONFIRMED_SHOWN), false)}`
      : `\nSets of any size:\n${formatFindings(sets, true)}\n\nPairs:\n${formatFindings(pairs, false)}`,
  );
}
