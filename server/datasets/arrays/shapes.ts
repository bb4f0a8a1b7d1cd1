import { UserError } from "../../../schema/errors.ts";
import type { ModelInput } from "../dataset.ts";
import type { ImageSize } from "../images/patches.ts";
import { quote } from "../wording.ts";

const MAX_CHANNELS = 4;

/** How a sample's shape is read as an image, where it can be. */
export function imageLayout(shape: number[]): { size: ImageSize; channels: "first" | "last" } | undefined {
  const [a, b, c] = shape;
  if (shape.length === 2)
    return a === b && a > MAX_CHANNELS ? { size: { height: a, width: b, channels: 1 }, channels: "last" } : undefined;
  if (shape.length !== 3) return undefined;
  return c < a || (c === a && c <= MAX_CHANNELS && b <= a)
    ? { size: { height: a, width: b, channels: c }, channels: "last" }
    : { size: { height: b, width: c, channels: a }, channels: "first" };
}

export const isCloud = (shape: number[]): boolean => shape.length === 2 && shape[1] === 3 && shape[0] >= 16;

/** The shape in which a model takes these samples. Only axes of length 1 may come or go. */
export function shapeFor(input: ModelInput, shape: number[], file: string): number[] {
  const fits = (given: number[], wanted: number[]): boolean =>
    given.length === wanted.length && wanted.every((length, axis) => length < 0 || length === given[axis]);
  if (fits(shape, input.shape)) return shape;
  const [given, wanted] = [shape, input.shape].map((axes) => axes.filter((length) => length !== 1));
  if (fits(given, wanted)) return input.shape.map((length) => (length === 1 ? 1 : (given.shift() as number)));
  const text = (axes: number[]): string => axes.map((length) => (length < 0 ? "any" : length)).join("×") || "1";
  throw new UserError(
    `The samples of ${file} have the shape ${text(shape)}, but the model takes ${quote(input.name)} as ${text(input.shape)}; save the inputs just as the model receives them.`,
  );
}
