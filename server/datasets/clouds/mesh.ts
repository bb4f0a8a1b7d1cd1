import { UserError } from "../../../schema/errors.ts";
import type { Random } from "../../math/random.ts";
import { firstNonFinite } from "../values.ts";
import { cellAt, numberLines, pointsIn } from "./lines.ts";

interface Mesh {
  /** x, y and z of each vertex. */
  vertices: Float64Array;
  /** Three for each triangle: where a corner's x stands in `vertices`. */
  corners: number[];
}

/** ModelNet's files often run the counts into the word OFF. */
function parseOff(text: string, file: string): Mesh {
  const broken = (): UserError => new UserError(`${file} is not a whole OFF mesh; export it again.`);
  const lines = numberLines(text.replace(/^\s*(ST)?C?N?OFF/m, ""));
  const [vertexCount, faceCount] = [cellAt(lines, 0, 0), cellAt(lines, 0, 1)];
  const end = 1 + vertexCount + faceCount;
  if (!(Number.isInteger(vertexCount) && vertexCount > 0 && faceCount >= 0 && end <= lines.count)) throw broken();
  const vertices = pointsIn(lines, 1, 1 + vertexCount);
  if (firstNonFinite(vertices) >= 0) throw broken();
  function cornerAt(face: number, column: number): number {
    const vertex = cellAt(lines, face, column);
    if (Number.isInteger(vertex) && vertex >= 0 && vertex < vertexCount) return 3 * vertex;
    throw broken();
  }
  const corners: number[] = [];
  // A polygon is a fan of triangles round its first corner.
  for (let face = 1 + vertexCount; face < end; face++)
    for (let last = 3; last <= cellAt(lines, face, 0); last++)
      corners.push(cornerAt(face, 1), cornerAt(face, last - 1), cornerAt(face, last));
  return { vertices, corners };
}

function areaOf(v: Float64Array, a: number, b: number, c: number): number {
  const cross = (i: number, j: number): number =>
    (v[b + i] - v[a + i]) * (v[c + j] - v[a + j]) - (v[b + j] - v[a + j]) * (v[c + i] - v[a + i]);
  return Math.sqrt(cross(0, 1) ** 2 + cross(1, 2) ** 2 + cross(2, 0) ** 2) / 2;
}

/** Points spread evenly over the surface of a mesh in the OFF format. A mesh with no surface gives its vertices. */
export function sampleMesh(text: string, file: string, count: number, random: Random): Float64Array {
  const { vertices, corners } = parseOff(text, file);
  const ends = new Float64Array(corners.length / 3);
  let total = 0;
  for (let at = 0; at < corners.length; at += 3) {
    total += areaOf(vertices, corners[at], corners[at + 1], corners[at + 2]);
    ends[at / 3] = total;
  }
  if (total === 0) return vertices;
  const points = new Float64Array(3 * count);
  for (let point = 0, triangle = 0; point < count; point++) {
    const reached = (total * (point + random.uniform())) / count;
    while (triangle < ends.length - 1 && ends[triangle] <= reached) triangle++;
    const [along, across] = [Math.sqrt(random.uniform()), random.uniform()];
    for (let axis = 0; axis < 3; axis++) {
      const a = vertices[corners[3 * triangle] + axis];
      const b = vertices[corners[3 * triangle + 1] + axis];
      const c = vertices[corners[3 * triangle + 2] + axis];
      points[3 * point + axis] = a + along * (b - a + across * (c - b));
    }
  }
  return points;
}
