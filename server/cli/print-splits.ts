import { SALIENT_SHARE, strongest } from "../math/interactions.ts";
import { playerCount, playersOf } from "../math/masks.ts";
import { shapleyValues } from "../math/shapley.ts";
import type { Split } from "../math/split.ts";
import { formatItems, formatTable } from "./format-table.ts";
import { write } from "./print.ts";

const STRONGEST_SHOWN = 3;

/** Game by game, as all of them may be more than one string can hold. */
export async function printSplitsAsJson(splits: Promise<Split>[], runId?: string): Promise<void> {
  await write(`{${runId ? `"runId":"${runId}",` : ""}"games":[`);
  for (const [index, pending] of splits.entries()) {
    const split = await pending;
    const game = { ...split, and: [...split.and], or: [...split.or], shapley: [...shapleyValues(split)] };
    await write((index > 0 ? "," : "") + JSON.stringify(game));
  }
  await write("]}\n");
}

function formatStrongest(split: Split, names?: string[]): string {
  const terms = strongest(split, STRONGEST_SHOWN);
  return terms
    .filter(({ utility }) => Math.abs(utility) >= SALIENT_SHARE * Math.abs(terms[0].utility))
    .map(({ kind, mask, utility }) => {
      const players = playersOf(mask).map((player) => names?.[player] ?? player);
      return `${kind}(${formatItems(players)}) ${utility.toPrecision(3)}`;
    })
    .join("; ");
}

export function printSplits(splits: Split[], names?: string[]): void {
  const rows = splits.map((split, game) => ({
    game,
    players: playerCount(split.and.length),
    baseline: split.baseline,
    l1: split.l1,
    bound: split.lowerBound,
    converged: split.converged,
    strongest: formatStrongest(split, names),
  }));
  console.log(formatTable(rows));
}
