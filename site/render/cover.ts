import * as Plot from "@observablehq/plot";
import { fetchDetection } from "../api/detections.ts";
import { type Run, sampleIds } from "../api/runs.ts";
import { fetchSamples } from "../api/samples.ts";
import { html, plot } from "../charts/frame.ts";
import { painter } from "../charts/tiles.ts";
import { pairsOf } from "../figures/detection.ts";
import { ACCENT, FAINT, groupColour, signColour } from "../palette.ts";
import { firstView } from "../sample/view.ts";
import { buildFrame } from "./frame.ts";

const SIDE = 132;
const CURVES = 24;
const COLUMNS = 6;

function sketch(label: string, marks: Plot.Markish[], options: Plot.PlotOptions = {}): Element {
  const bare = { height: SIDE, axis: null, marginTop: 12, marginRight: 12, marginBottom: 12, marginLeft: 12 };
  return plot(buildFrame(label, SIDE), { ...bare, ...options, marks });
}

async function detectionCover(run: Run): Promise<Element[]> {
  const detection = await fetchDetection(run);
  const { columns = [], pairs = [] } = pairsOf(detection) ?? {};
  const cells = pairs.flatMap((pair) => [pair, { ...pair, first: pair.second, second: pair.first }]);
  const axis = { domain: columns, padding: 0.1, round: false };
  const opacity = ({ strength }: { strength: number }): number =>
    0.07 + 0.93 * (strength / (pairs[0].strength || 1)) ** 0.3;
  const matrix = Plot.cell(cells, { x: "first", y: "second", fill: ACCENT, fillOpacity: opacity });
  const bars = Plot.barY(detection.sets, {
    x: (_, rank) => rank,
    y: "strength",
    fill: ({ kept }) => (kept === false ? FAINT : ACCENT),
  });
  return [
    sketch("The strength of each pair of columns", [matrix], {
      x: axis,
      y: axis,
    }),
    sketch("The strength of the ranked sets", [bars], { y: { type: "sqrt" } }),
  ];
}

async function sampleCover(run: Run): Promise<(Element | undefined)[]> {
  const [sample] = await fetchSamples(run, [sampleIds(run)[Math.floor(run.sampleCount / 2)]]);
  const view = firstView(sample);
  const { ground } = view;
  const { mask = 1, utility } = view.game.strongest[0] ?? {};
  const tile = { name: "", map: view.mapOf(mask, view.state.epoch, utility) };
  const points = sample.trajectories
    .slice(0, CURVES)
    .reverse()
    .flatMap(({ utilities, category }, z) =>
      utilities.map((y, at) => ({ x: run.epochs[at], y, z, stroke: groupColour(category) })),
    );
  const curves = Plot.line(points, { x: "x", y: "y", z: "z", stroke: "stroke", strokeWidth: 1.1, curve: "monotone-x" });
  const bars = Plot.barY(view.game.strongest.slice(0, CURVES), {
    x: (_, rank) => rank,
    y: "utility",
    fill: (each) => signColour(each.utility),
  });
  return [
    painter(buildFrame("", SIDE), ground.kind === "columns" ? { ...ground, most: COLUMNS } : ground, [tile])(tile),
    sketch("A sample's strongest interactions", [points.length > 0 ? curves : bars], { y: { type: "sqrt" } }),
  ];
}

async function drawCover(run: Run): Promise<string> {
  const parts = run.kind === "detect" ? await detectionCover(run) : run.sampleCount > 0 ? await sampleCover(run) : [];
  return html(buildFrame("", SIDE), "span", { class: "cover" }, ...parts).outerHTML;
}

const covers = new Map<string, Promise<string>>();
let last: Promise<unknown> = Promise.resolve();

/** A run's picture: one sample's strongest interaction, beside that sample's curves. One is fetched at a time. */
export function coverOf(run: Run): Promise<string> {
  const cover = covers.get(run.id) ?? last.then(() => drawCover(run));
  if (!covers.has(run.id)) last = cover;
  covers.set(run.id, cover);
  return cover;
}
