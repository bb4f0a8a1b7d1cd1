import { playerCount, sizeOf } from "./masks.ts";
import { mobius, supersetSums } from "./transforms.ts";

export const INDICES = ["SHAPLEY", "BANZHAF", "SII", "K_SII", "STII", "FSII"] as const;
export type Index = (typeof INDICES)[number];

/** The share of a dividend of `whole` players that goes to a subset of `part`, when sets go up to `order`. */
type Share = (part: number, whole: number, order: number) => number;

function choose(from: number, taken: number): number {
  let ways = 1;
  for (let next = 1; next <= taken; next++) ways = (ways * (from - taken + next)) / next;
  return ways;
}

/** B₀ … B_last, with B₁ = −½. */
function bernoulliNumbers(last: number): number[] {
  const numbers = [1];
  for (let n = 1; n <= last; n++) {
    const vanishes = n > 1 && n % 2 === 1;
    numbers.push(vanishes ? 0 : -numbers.reduce((sum, number, k) => sum + choose(n + 1, k) * number, 0) / (n + 1));
  }
  return numbers;
}

/** For the indices that add up to the game: a dividend within the order stays with its own set. */
function aboveOrder(share: Share): Share {
  return (part, whole, order) => (whole > order ? share(part, whole, order) : Number(part === whole));
}

const shapley: Share = (part, whole) => 1 / (whole - part + 1);

const SHARES: Record<Index, Share> = {
  SHAPLEY: shapley,
  BANZHAF: (part, whole) => 2 ** (part - whole),
  SII: shapley,
  K_SII: aboveOrder((part, whole, order) =>
    bernoulliNumbers(order - part).reduce(
      (sum, number, added) => sum + number * choose(whole - part, added) * shapley(part + added, whole, order),
      0,
    ),
  ),
  STII: aboveOrder((part, whole, order) => (part === order ? 1 / choose(whole, order) : 0)),
  FSII: aboveOrder(
    (part, whole, order) =>
      ((-1) ** (order - part) * part * choose(order, part) * choose(whole - 1, order)) /
      ((order + part) * choose(whole + order - 1, order + part)),
  ),
};

/**
 * A game's values for every non-empty set of up to `order` players, by size and then by mask. Shapley values belong to
 * single players, whatever the order; above size 1, BANZHAF is the Banzhaf interaction index.
 */
export function interactionIndex(
  outputs: Float64Array,
  index: Index,
  order: number,
): { mask: number; value: number }[] {
  const players = playerCount(outputs.length);
  const largest = Math.min(order, index === "SHAPLEY" ? 1 : players);
  const dividends = mobius(outputs);
  const shared = new Float64Array(outputs.length);
  const values: { mask: number; value: number }[] = [];
  for (let part = 1; part <= largest; part++) {
    const shares = new Float64Array(players + 1).map((_, whole) =>
      whole < part ? 0 : SHARES[index](part, whole, largest),
    );
    for (let mask = 1; mask < shared.length; mask++) shared[mask] = dividends[mask] * shares[sizeOf(mask)];
    const sums = supersetSums(shared);
    for (let mask = 1; mask < sums.length; mask++) if (sizeOf(mask) === part) values.push({ mask, value: sums[mask] });
  }
  return values;
}
