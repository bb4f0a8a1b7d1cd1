import type { Sample } from "../dataset.ts";
import type { Values } from "../values.ts";
import { naturally } from "../wording.ts";

type Point = [number, number, number];

const CLUSTERS = 8;
const ROUNDS = 10;

const distance = (a: Point, b: Point): number => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2;
const indexOfLeast = (values: number[]): number =>
  values.reduce((best, value, index) => (value < values[best] ? index : best), 0);

/** k-means, started from points that lie far apart, so that it needs no seed. */
function clustersOf(points: Point[]): number[] {
  let centres: Point[] = [];
  while (centres.length < CLUSTERS) {
    const others = centres.length > 0 ? centres : [points[0]];
    centres.push(
      points[indexOfLeast(points.map((point) => -Math.min(...others.map((centre) => distance(point, centre)))))],
    );
  }
  const assign = (): number[] => points.map((point) => indexOfLeast(centres.map((centre) => distance(point, centre))));
  for (let round = 0; round < ROUNDS; round++) {
    const clusters = assign();
    centres = [...new Set(clusters)].map((cluster) => {
      const members = points.filter((_, index) => clusters[index] === cluster);
      return [0, 1, 2].map((axis) => members.reduce((sum, point) => sum + point[axis], 0) / members.length) as Point;
    });
  }
  return assign();
}

/** A cloud with its labelled parts, or else with clusters. In the view, a point's part is an index into the units. */
export function cloudDisplay(values: Values, labelled?: string[]): Omit<Sample, "inputs"> {
  const points = Array.from(
    { length: values.length / 3 },
    (_, point) => [0, 1, 2].map((axis) => Number(values[3 * point + axis].toPrecision(4))) as Point,
  );
  const labels = labelled ?? clustersOf(points).map((cluster) => `cluster ${cluster}`);
  const names = [...new Set(labels)].sort(naturally);
  const parts = labels.map((label) => names.indexOf(label));
  const entries = names.map((): number[] => []);
  for (const [point, part] of parts.entries()) entries[part].push(3 * point, 3 * point + 1, 3 * point + 2);
  return {
    view: { points, parts },
    units: names.map((name, part) => ({ name, entries: Int32Array.from(entries[part]) })),
  };
}
