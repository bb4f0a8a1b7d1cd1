import * as Plot from "@observablehq/plot";
import { number, shorten, signed, spread, unique } from "../format.ts";
import { shade, signColour } from "../palette.ts";
import { type Chart, type Key, marginFor, plot, withLegend } from "./frame.ts";

type Cell = { x: string; y: string; effect: number };

export interface JointEffect {
  features: string[];
  explainedClass: string | null;
  cells: Cell[];
  /** The magnitude that has the full colour. */
  most: number;
}

/** Categories as they are, and quantiles to a hundredth of their range. */
function formatFor(values: string[]): (value: string) => string {
  const range = Number(values.at(-1)) - Number(values[0]);
  if (!(range > 0) || values.some((value) => Number.isNaN(Number(value)))) return (value) => shorten(value, 12);
  const step = 10 ** Math.floor(Math.log10(range) - 1.5);
  return (value) => number(Math.round(Number(value) / step) * step);
}

/** What two columns do only together, over a grid of their values. The shade is the effect's square root. */
export const jointEffect: Chart<JointEffect> = ({ features, explainedClass, cells, most }, frame) => {
  const fill = (effect: number): string => shade(signColour(effect), 100 * Math.sqrt(Math.abs(effect) / (most || 1)));
  const [xs, ys] = [unique(cells.map(({ x }) => x)), unique(cells.map(({ y }) => y))];
  const [formatX, formatY] = [formatFor(xs), formatFor(ys)];
  const tickWidth = 40 + 7 * Math.max(...xs.map((x) => formatX(x).length));
  const title = ({ x, y, effect }: Cell): string => `${features[0]}: ${x}\n${features[1]}: ${y}\n${signed(effect)}`;
  const axis = { padding: 0, round: false };
  const chart = plot(frame, {
    height: 330,
    marginLeft: marginFor(frame, ys.map(formatY)).margin + 20,
    marginTop: 8,
    x: {
      ...axis,
      label: shorten(features[0], 40),
      domain: xs,
      ticks: spread(xs, Math.floor(frame.width / tickWidth)),
      tickFormat: formatX,
    },
    y: {
      ...axis,
      label: shorten(features[1], 40),
      domain: ys.toReversed(),
      ticks: spread(ys, 12),
      tickFormat: formatY,
    },
    color: { type: "identity" },
    marks: [
      Plot.cell(cells, { x: "x", y: "y", fill: ({ effect }) => fill(effect), shapeRendering: "crispEdges" }),
      frame.live ? Plot.tip(cells, Plot.pointer({ x: "x", y: "y", title })) : null,
    ],
  });
  const keys = [-most, -most / 10, 0, most / 10, most].map(
    (effect): Key => ({ label: signed(effect), colour: fill(effect), shape: "box" }),
  );
  if (explainedClass !== null) keys.push({ label: `in the log-odds of ${explainedClass}` });
  return withLegend(frame, keys, chart);
};
