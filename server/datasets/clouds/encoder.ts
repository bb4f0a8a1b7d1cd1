import { setImmediate } from "node:timers/promises";
import { UserError } from "../../../schema/errors.ts";
import { hashOf } from "../../../schema/hash.ts";
import { Random } from "../../math/random.ts";
import type { Sample } from "../dataset.ts";
import type { Encoder, Reading } from "../source.ts";
import { Levels } from "../tables/column.ts";
import { checkBytes, firstNonFinite, gather, meanRow, range } from "../values.ts";
import { cloudDisplay } from "./display.ts";

export interface Cloud {
  /** x, y and z of each point. */
  points: Float64Array;
  /** The number of each point's part. */
  parts?: number[];
}

export interface CloudContent {
  kind: "cloud";
  size: number;
  seed: number;
  partNames: string[];
  /** Clouds × size × 3 coordinates, and each point's part, or −1 in a cloud that has none. */
  arrays: [Float32Array, Int32Array];
}

const MAX_GIVEN_POINTS = 100_000;

/** Resamples a cloud, centres it and scales it into the unit ball. The same points give the same answer. */
function normalise(points: Float64Array, size: number, seed: number): { values: Float32Array; picked: Int32Array } {
  if (firstNonFinite(points) >= 0) throw new UserError("A cloud has a coordinate that is not a finite number.");
  const order = new Random(seed, "points", hashOf(points)).permutation(points.length / 3);
  const picked = range(0, size)
    .map((index) => order[index % order.length])
    .sort();
  // Survey coordinates are too large for float32 until the first point is taken off.
  const moved = gather(points, picked, 3).map((value, index) => value - points[index % 3]);
  const centroid = meanRow(moved, range(0, size), 3);
  const centred = moved.map((value, index) => value - centroid[index % 3]);
  let squared = 0;
  for (let at = 0; at < centred.length; at += 3)
    squared = Math.max(squared, centred[at] ** 2 + centred[at + 1] ** 2 + centred[at + 2] ** 2);
  const radius = Math.sqrt(squared) || 1;
  return { values: new Float32Array(centred.map((value) => value / radius)), picked };
}

export async function prepareClouds(
  ids: Int32Array,
  read: (id: number) => Promise<Cloud>,
  { options, reporter }: Reading,
  nameOf: (part: number) => string = String,
): Promise<CloudContent> {
  const { points: size, seed } = options;
  checkBytes(ids.length * size * 12, "The clouds", "lower --points or --limit");
  const coordinates = new Float32Array(ids.length * size * 3);
  const labels = new Int32Array(ids.length * size);
  const names = new Levels();
  for (const [row, id] of ids.entries()) {
    const { points, parts } = await read(id);
    const { values, picked } = normalise(points, size, seed);
    coordinates.set(values, row * size * 3);
    labels.set(
      picked.map((point) => (parts ? names.codeOf(nameOf(parts[point])) : -1)),
      row * size,
    );
    reporter.progress({ stage: "reading", done: row + 1, total: ids.length });
    // Files are read synchronously, so nothing else would let progress out or a cancellation in.
    await setImmediate();
  }
  reporter.note(`Each cloud is centred, scaled and resampled to ${size} points.`);
  return { kind: "cloud", size, seed, partNames: names.texts, arrays: [coordinates, labels] };
}

export function cloudEncoder({ size, seed, partNames, arrays: [coordinates, labels] }: CloudContent): Encoder {
  const shape = [size, 3];
  const sampleOf = (values: Float32Array, parts?: string[]): Sample => ({
    inputs: { x: { shape, values } },
    ...cloudDisplay(values, parts),
  });
  return {
    modality: "cloud",
    shape,
    baseline: new Float32Array(size * 3),
    batch: (rows) => ({ x: { shape: [rows.length, ...shape], values: gather(coordinates, rows, size * 3) } }),
    sample(row): Sample {
      const parts = gather(labels, [row], size);
      return sampleOf(
        gather(coordinates, [row], size * 3),
        parts[0] < 0 ? undefined : Array.from(parts, (part) => partNames[part]),
      );
    },
    async encode({ points }): Promise<Sample> {
      if (!points?.length || points.length > MAX_GIVEN_POINTS || points.some((point) => point.length !== 3)) {
        throw new UserError(
          "This run is of point clouds; give the input as `points`: up to 100,000 lists of x, y and z.",
        );
      }
      return sampleOf(normalise(Float64Array.from(points.flat()), size, seed).values);
    },
  };
}
