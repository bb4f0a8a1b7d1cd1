import type { Heatmap } from "../../math/heatmaps.ts";
import { interactionIndex } from "../../math/indices.ts";
import { Random } from "../../math/random.ts";
import { maskedScores, type Subject } from "./scores.ts";

const MAX_EXACT_UNITS = 12;
/** The work grows with the square of the units, and beyond this many it would outweigh the games. */
const MAX_UNITS = 1024;
/** About as many masked copies as one game has, unless that leaves too few orders for a standard error. */
const SAMPLED_COPIES = 1024;
const MIN_ORDERS = 4;

async function exactMaps(subject: Subject, units: number): Promise<Heatmap[]> {
  const games = await maskedScores(subject, 2 ** units, (mask, unit) => ((mask >> unit) & 1) === 0);
  return games.map((game, player) => {
    const sign = Math.sign(game[game.length - 1]);
    const weights = Float32Array.from(interactionIndex(game, "SHAPLEY", 1), ({ value }) => sign * value);
    return { player, method: "SHAPLEY", shape: [units], weights };
  });
}

/**
 * Walks through random orders of the units, first adding them and then taking them away. A unit is so seen beside a
 * set and beside the rest, which makes one order exact for interactions of up to two units.
 */
async function sampledMaps(subject: Subject, units: number): Promise<Heatmap[]> {
  const random = new Random(subject.seed, "heatmap orders");
  const lap = 2 * units;
  const orders = Math.max(MIN_ORDERS, Math.floor(SAMPLED_COPIES / lap));
  const places = Array.from({ length: orders }, () => random.permutation(units));
  const scores = await maskedScores(subject, orders * lap, (copy, unit) => {
    const stepsSinceAdded = (copy % lap) - places[Math.floor(copy / lap)][unit];
    return stepsSinceAdded <= 0 || stepsSinceAdded > units;
  });
  return scores.map((values, player) => {
    const sign = Math.sign(values[units]);
    const weights = new Float32Array(units);
    const errors = new Float32Array(units);
    for (let unit = 0; unit < units; unit++) {
      const gains = places.map((place, order) => {
        const after = (steps: number): number => values[order * lap + ((place[unit] + steps) % lap)];
        return (after(1) - after(0) + after(units) - after(units + 1)) / 2;
      });
      const mean = gains.reduce((sum, gain) => sum + gain) / orders;
      weights[unit] = sign * mean;
      errors[unit] = Math.sqrt(gains.reduce((sum, gain) => sum + (gain - mean) ** 2, 0) / (orders - 1) / orders);
    }
    return { player, method: "SHAPLEY", shape: [units], weights, errors };
  });
}

/** The Shapley value of each word or column for each component's score. */
export async function shapleyMaps(subject: Subject): Promise<Heatmap[]> {
  const units = subject.sample.units.length;
  if (units > MAX_UNITS) return [];
  return units <= MAX_EXACT_UNITS ? exactMaps(subject, units) : sampledMaps(subject, units);
}
