import * as Plot from "@observablehq/plot";
import { number } from "../format.ts";
import { ACCENT, INK, PAPER } from "../palette.ts";
import { type Chart, type Key, plot, withLegend } from "./frame.ts";

export interface Masked {
  mask: number;
  /** Its place among all masks by output, from 1. */
  rank: number;
  output: number;
  sum: number;
  /** Whether the chosen interaction acts under it. */
  acts?: boolean;
}

export interface Match {
  unit: string;
  top: number;
  masks: Masked[];
  current: Masked;
}

/** Draws each point as a stroke of no length, so that hundreds of dots are one element. */
const specks: Plot.CurveFunction = (path: CanvasPath) => ({
  areaStart(): void {},
  areaEnd(): void {},
  lineStart(): void {},
  lineEnd(): void {},
  point(x: number, y: number): void {
    path.moveTo(x, y);
    path.lineTo(x + 0.01, y);
  },
});

/** The model's output under each mask, beside the sum of the strongest interactions. */
export const match: Chart<Match> = ({ unit, top, masks, current }, frame) => {
  const anyChosen = current.acts !== undefined;
  const dots = { x: "rank", y: "sum", curve: specks, stroke: ACCENT, strokeWidth: masks.length > 64 ? 4 : 7 };
  const title = ({ output, sum }: Masked): string => `Model: ${number(output)}\nSum: ${number(sum)}`;
  const chart = plot(frame, {
    height: 320,
    x: {
      label: "Masks, from the lowest output to the highest",
      ticks: masks.length < 8 ? masks.length : 5,
      tickFormat: "d",
      inset: 6,
    },
    y: { label: unit, grid: true, nice: true, ticks: 6 },
    marks: [
      Plot.line(
        masks.filter(({ acts }) => !acts),
        { ...dots, strokeOpacity: anyChosen ? 0.3 : 0.6 },
      ),
      anyChosen
        ? Plot.line(
            masks.filter(({ acts }) => acts),
            dots,
          )
        : null,
      Plot.line(masks, { x: "rank", y: "output", stroke: INK, strokeWidth: 1.5 }),
      Plot.dot([current], { x: "rank", y: "output", r: 6, stroke: INK, strokeWidth: 2, fill: PAPER }),
      Plot.dot([current], { x: "rank", y: "sum", r: 3.5, fill: ACCENT }),
      frame.live ? Plot.tip(masks, Plot.pointer({ x: "rank", y: "sum", title, maxRadius: 16 })) : null,
    ],
  });
  const keys: Key[] = [
    { label: "Model", colour: INK },
    { label: `Sum of the top ${top}`, colour: ACCENT, shape: "dot" },
    { label: "Your switches", colour: INK, shape: "ring" },
  ];
  return withLegend(frame, keys, chart);
};
