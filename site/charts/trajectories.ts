import * as Plot from "@observablehq/plot";
import { CATEGORIES, type Category } from "../../server/math/groups.ts";
import { number, shorten, signed } from "../format.ts";
import { FAINT, GROUPS, groupColour, INK, MUTED, PAPER } from "../palette.ts";
import { type Chart, plot } from "./frame.ts";

export interface Curve {
  key: string;
  name: string;
  category: Category | null;
  utilities: number[];
}

export interface Trajectories {
  epochs: number[];
  curves: Curve[];
  epoch?: number;
  chosen?: string;
  /** For each group, what stands under its name. */
  notes: Partial<Record<Category, string>>;
}

interface Panel {
  fx: number;
  fy: number;
  category: Category | null;
  curves: Curve[];
  /** The utilities at its bottom and its top. */
  range: [number, number];
}

const LEAST_WIDTH = 130;
const GAP = { across: 52, down: 76 };

/** The next multiple of half the value's power of ten. */
function roundUp(value: number): number {
  const step = 10 ** Math.floor(Math.log10(value)) / 2;
  return value > 0 ? Math.ceil(value / step) * step : 0;
}

function rangeOf(curves: Curve[]): [number, number] {
  const least = Math.min(0, ...curves.map(({ utilities }) => Math.min(...utilities)));
  const most = Math.max(0, ...curves.map(({ utilities }) => Math.max(...utilities)));
  return least === most ? [-1, 1] : [-roundUp(-least), roundUp(most)];
}

/** One strong curve would flatten every other group's, so each panel has a scale of its own, from 0 to 1. */
function heightIn({ range: [bottom, top] }: Panel, utility: number): number {
  return (utility - bottom) / (top - bottom);
}

type Point = { fx: number; fy: number; x: number; y: number; utility: number; curve: Curve };

/** A gap after each curve makes a panel's curves one path, which is several times quicker to draw. */
function pointsOf(panel: Panel, curves: Curve[], epochs: number[]): Point[] {
  const { fx, fy } = panel;
  const points: Point[] = [];
  for (const curve of curves) {
    for (let at = 0; at <= epochs.length; at++) {
      const utility = curve.utilities[at];
      points.push({ fx, fy, x: epochs[at], y: heightIn(panel, utility), utility, curve });
    }
  }
  return points;
}

function ticksOf(panel: Panel): { fx: number; fy: number; y: number; text: string }[] {
  const apart = panel.range.filter((end) => Math.abs(heightIn(panel, end) - heightIn(panel, 0)) > 0.1);
  return [0, ...apart].map((tick) => ({ fx: panel.fx, fy: panel.fy, y: heightIn(panel, tick), text: number(tick) }));
}

/** Curves in one panel for each group. Its `value` is the point under the pointer. A sketch has one scale for all. */
export function trajectories({ x, sketch = false }: { x: string; sketch?: boolean }): Chart<Trajectories> {
  return ({ epochs, curves, epoch, chosen, notes }, frame) => {
    const categories = curves.some(({ category }) => category) ? CATEGORIES : [null];
    const rows = Math.ceil(categories.length / Math.max(2, Math.floor(frame.width / (LEAST_WIDTH + GAP.across))));
    const columns = Math.ceil(categories.length / rows);
    const panels = categories.map((category, at): Panel => {
      const own = curves.filter((curve) => curve.category === category);
      return {
        fx: at % columns,
        fy: Math.floor(at / columns),
        category,
        curves: own,
        range: rangeOf(sketch ? curves : own),
      };
    });
    const filled = panels.filter((panel) => panel.curves.length > 0);
    const points = filled.flatMap((panel) => pointsOf(panel, panel.curves, epochs));
    const picked = points.filter(({ curve }) => curve.key === chosen);
    const facet = { fx: "fx", fy: "fy" };
    const place = { ...facet, x: "x", y: "y" };
    const head = { ...facet, frameAnchor: "top-left" } as const;
    const colour = ({ curve }: Point): string => groupColour(curve.category);
    const title = ({ curve, x, utility }: Point): string =>
      `${shorten(curve.name, 80)}\n${signed(utility)} at epoch ${x}`;
    const nameOf = ({ category }: Panel): string =>
      category ? GROUPS[category].name : "Too few checkpoints for groups";
    const height = (sketch ? 110 : 180) * (rows > 1 ? 0.8 : 1);
    const margins = { marginTop: 50, marginLeft: 56, marginRight: 8 };
    return plot(frame, {
      ...margins,
      height: margins.marginTop + 40 + rows * height + (rows - 1) * GAP.down,
      x: { label: x, ticks: epochs.length < 4 ? epochs : 3, tickFormat: "~f", domain: [epochs[0], epochs.at(-1)] },
      y: { label: "Utility", labelAnchor: "center", ticks: [], domain: [0, 1], insetBottom: 8 },
      color: { type: "identity" },
      fx: { axis: null, paddingInner: (columns * GAP.across) / (frame.width - margins.marginLeft + GAP.across) },
      fy: { axis: null, paddingInner: rows > 1 ? GAP.down / (height + GAP.down) : 0 },
      marks: [
        Plot.ruleY(panels, { ...facet, y: (panel) => heightIn(panel, 0), stroke: FAINT }),
        Plot.text(
          filled.flatMap(ticksOf).filter(({ text }) => !sketch || text === "0"),
          {
            ...facet,
            y: "y",
            text: "text",
            frameAnchor: "left",
            textAnchor: "end",
            dx: -6,
          },
        ),
        epoch === undefined ? null : Plot.ruleX(filled, { ...facet, x: epoch, stroke: MUTED, strokeDasharray: "2 3" }),
        Plot.line(points, {
          ...place,
          z: null,
          stroke: colour,
          strokeWidth: sketch ? 2.5 : 1,
          strokeOpacity: picked.length > 0 ? 0.4 : 1,
        }),
        picked.length > 0
          ? [
              Plot.line(picked, { ...place, stroke: PAPER, strokeWidth: 6 }),
              Plot.line(picked, { ...place, stroke: INK, strokeWidth: 2.2, className: "chosen" }),
              Plot.dot(
                picked.filter((point) => point.x === epoch),
                { ...place, r: 4.5, fill: colour, stroke: INK },
              ),
            ]
          : null,
        Plot.text(panels, { ...head, dy: -44, text: nameOf, fill: INK, fontWeight: 600, fontSize: 13 }),
        Plot.text(panels, { ...head, dy: -26, text: ({ category }: Panel) => category && notes[category] }),
        frame.live && !sketch ? Plot.tip(points, Plot.pointer({ ...place, title, maxRadius: 16 })) : null,
      ],
    });
  };
}
