import * as Plot from "@observablehq/plot";
import { number, percent, unique } from "../format.ts";
import { ACCENT, PAPER } from "../palette.ts";
import { type Chart, plot, withLegend } from "./frame.ts";

type Row = { epoch: number; size: number; strength: number; share: number };

/** The orders, stacked from the lowest and most vivid, through training. */
export function orders(measure: "strength" | "share", label: string): Chart<Row[]> {
  return (rows, frame) => {
    const sizes = unique(rows.map(({ size }) => size));
    const epochs = unique(rows.map(({ epoch }) => epoch));
    const shade = (size: number): string =>
      `color-mix(in oklab, ${ACCENT} ${Math.round(100 * 0.18 ** ((size - 1) / Math.max(3, sizes.length - 1)))}%, ${PAPER})`;
    const title = (row: Row): string =>
      `Order ${row.size}, epoch ${row.epoch}\n${number(row.strength)} (${percent(row.share)})`;
    const layer = { x: "epoch", y: measure, z: "size", fill: "size", stroke: PAPER, strokeWidth: 0.5 };
    const chart = plot(frame, {
      x: { label: "Epoch", tickFormat: "d", ticks: epochs.length < 8 ? epochs : undefined },
      y: { label, ticks: 5, tickFormat: measure === "share" ? ".0%" : undefined },
      color: { type: "ordinal", domain: sizes, range: sizes.map(shade) },
      marks: [
        (epochs.length > 1 ? Plot.areaY : Plot.barY)(rows, layer),
        frame.live ? Plot.tip(rows, Plot.pointer(Plot.stackY({ x: "epoch", y: measure, z: "size", title }))) : null,
      ],
    });
    const keys = sizes.map((size) => ({ label: size === 1 ? "Order 1" : String(size), colour: shade(size) }));
    return withLegend(
      frame,
      keys.map((key) => ({ ...key, shape: "box" })),
      chart,
    );
  };
}
