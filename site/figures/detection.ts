import { largestMagnitude } from "../../server/math/vectors.ts";
import type { Detection } from "../api/detections.ts";
import { curves } from "../charts/curves.ts";
import { cutoff } from "../charts/cutoff.ts";
import { jointEffect } from "../charts/joint-effect.ts";
import { type Pairs, pairMatrix } from "../charts/pairs.ts";
import { upset } from "../charts/upset.ts";
import { unique } from "../format.ts";
import { SERIES } from "../palette.ts";
import { figure } from "./figure.ts";
import { onRuns } from "./runs.ts";

const MOST_COLUMNS = 24;

const onDetection = (fields: string) => (detection: Detection) => onRuns(fields)([detection]);

/** The columns of the strongest sets, in the table's order. */
function columnsOf({ columns }: Detection, sets: { features: string[] }[], most: number): string[] {
  const strongest = unique(sets.flatMap(({ features }) => features)).slice(0, most);
  return strongest.sort((a, b) => columns.indexOf(a) - columns.indexOf(b));
}

export function pairsOf(detection: Detection): Pairs | undefined {
  const { pairs, trueSets } = detection;
  if (pairs.length === 0) return undefined;
  const isTrue = (pair: string[]): boolean =>
    trueSets.some(({ features }) => pair.every((name) => features.includes(name)));
  return {
    columns: columnsOf(detection, pairs, MOST_COLUMNS),
    pairs: pairs.map(({ features, strength }) => ({
      first: features[0],
      second: features[1],
      strength,
      ...(trueSets.length > 0 && { true: isTrue(features) }),
    })),
  };
}

const jointEffects = ["the strongest pair", "the second pair", "the third pair"].map((pair, rank) =>
  figure({
    id: `joint-${rank + 1}`,
    title: `Joint effect of ${pair}`,
    caption:
      "The prediction less both main effects: what the two columns do only together. Without an interaction it would be blank. The pairs share one scale.",
    data: ({ jointEffects }: Detection) => {
      if (rank >= jointEffects.length) return undefined;
      const { features, explainedClass, xValues, yValues, effects } = jointEffects[rank];
      const cells = effects.map((effect, at) => ({
        x: xValues[at % xValues.length],
        y: yValues[Math.floor(at / xValues.length)],
        effect,
      }));
      const most = Math.max(...jointEffects.map(({ effects }) => largestMagnitude(effects)));
      return { features, explainedClass, cells, most };
    },
    draw: jointEffect,
    table: ({ cells }) => cells,
    query: onDetection("jointEffects { features xValues yValues predictions effects }"),
  }),
);

export const DETECTION_FIGURES = [
  figure({
    id: "pairs",
    title: "Pairs",
    caption: `How strongly each two columns interact. Look for blocks, which point to a larger set. Up to ${MOST_COLUMNS} columns are drawn.`,
    data: pairsOf,
    draw: pairMatrix,
    table: ({ pairs }) => pairs,
    query: onDetection("findings(ranking: PAIRWISE) { features strength }\ntrueSets { features }"),
  }),
  figure({
    id: "sets",
    title: "Ranked sets",
    caption:
      "The strongest sets of any size; the dots under a bar name its columns. Look for the drop that parts real sets from noise.",
    data: (detection: Detection) =>
      detection.sets.length > 0
        ? { sets: detection.sets, columns: columnsOf(detection, detection.sets, 2 * MOST_COLUMNS) }
        : undefined,
    draw: upset,
    table: ({ sets }) => sets,
    query: onDetection("findings(ranking: ANY_ORDER, first: 15) { features strength spread found kept }"),
  }),
  figure({
    id: "cutoff",
    title: "Cutoff",
    caption:
      "Sets join an additive model in rank order. Once the curve meets the dashed line, they explain all that the network knows.",
    data: ({ cutoffs, fits }: Detection) =>
      cutoffs.length > 0 ? { steps: cutoffs, goals: fits.map(({ networkError }) => networkError) } : undefined,
    draw: cutoff,
    table: ({ steps }) => steps,
    query: onDetection("cutoffs { repeat k validationError standardError features added }\nfits { networkError }"),
  }),
  ...jointEffects,
  figure({
    id: "pairs-by-epoch",
    title: "Pairs through training",
    caption:
      "The pairs that end strongest, as the weights rank them at each checkpoint while they are among the top 30. Look for when each pulls ahead.",
    data: ({ detections, pairs }: Detection) =>
      pairs
        .slice(0, SERIES.length)
        .flatMap((pair) =>
          detections.flatMap(({ epoch, features, strength }) =>
            epoch !== null && features.every((name) => pair.features.includes(name))
              ? { series: features.join(" × "), x: epoch, y: strength }
              : [],
          ),
        ),
    draw: curves({ x: { label: "Epoch" }, y: { label: "Strength", zero: true } }),
    table: (points) => points.map(({ series, x, y }) => ({ pair: series, epoch: x, strength: y })),
    query: onDetection("detections(ranking: PAIRWISE, maxRank: 30) { epoch features strength }"),
  }),
];
