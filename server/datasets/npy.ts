import { parse } from "npyjs";
import { UserError } from "../../schema/errors.ts";
import { fileName, readBytes } from "./files/bytes.ts";
import { range, transposeRows, type Values, valueCount } from "./values.ts";

/** Row-major, whatever order it was saved in. */
export interface NumberArray {
  shape: number[];
  values: Values;
  /** Whether it was saved as integers or booleans. */
  integer: boolean;
}

export interface TextArray {
  shape: number[];
  texts: string[];
}

function toRowMajor<Array extends Values>(values: Array, shape: number[]): Array {
  let ordered = values;
  for (let axis = 0; axis < shape.length - 1; axis++) {
    ordered = transposeRows(ordered, valueCount(shape.slice(axis + 1)), shape[axis]);
  }
  return ordered;
}

function widen(data: ArrayLike<number | bigint | boolean>): Values {
  if ([Uint8Array, Int32Array, Float32Array, Float64Array].some((type) => data instanceof type)) return data as Values;
  const values = new Float64Array(data.length);
  for (let index = 0; index < data.length; index++) values[index] = Number(data[index]);
  return values;
}

/** npyjs overflows the stack on long arrays of text and misaligns emoji, so text is decoded here. */
function textsOf(data: Buffer, kind: string, width: number, order: Int32Array): string[] {
  return Array.from(order, (index) => {
    const item = data.subarray(index * width, (index + 1) * width);
    if (kind === "S") return item.toString().replace(/\0/g, "");
    let text = "";
    for (let at = 0; at < width && item.readUInt32LE(at) > 0; at += 4)
      text += String.fromCodePoint(item.readUInt32LE(at));
    return text;
  });
}

/** Decodes the bytes of an .npy file. `what` names it in messages. */
export function parseNpy(bytes: Buffer, what: string): NumberArray | TextArray {
  const header =
    bytes
      .toString("latin1", 0, 1024)
      .split("\n", 3)
      .find((line) => line.includes("descr")) ?? "";
  if (bytes.toString("latin1", 0, 6) !== "\x93NUMPY" || !header)
    throw new UserError(`${what} is not a NumPy array; save it with np.save.`);
  const [, type, kind, digits] = /'descr': *'([<|]([biufUSO])(\d*))'/.exec(header) ?? [];
  if (kind === "O") {
    throw new UserError(
      `${what} holds pickled Python objects; save numbers or text of one shape, as with .astype(np.float32) or .astype(str).`,
    );
  }
  if (/'descr': *'>/.test(header)) throw new UserError(`${what} is big-endian; save it with .astype(np.float32).`);
  if (!type || type === "<f16")
    throw new UserError(`${what} holds neither plain numbers nor text; save it with .astype(np.float32).`);
  const shape = (/'shape': *\(([^)]*)\)/.exec(header)?.[1].match(/\d+/g) ?? []).map(Number);
  const width = Number(digits) * (kind === "U" ? 4 : 1);
  const start = bytes[6] > 1 ? 12 + bytes.readUInt32LE(8) : 10 + bytes.readUInt16LE(8);
  if (width === 0 || bytes.length !== start + valueCount(shape) * width)
    throw new UserError(`${what} is cut short or damaged; save it again.`);
  const ordered = <Array extends Values>(values: Array): Array =>
    /'fortran_order': *True/.test(header) ? toRowMajor(values, shape) : values;
  if (kind === "U" || kind === "S")
    return { shape, texts: textsOf(bytes.subarray(start), kind, width, ordered(range(0, valueCount(shape)))) };
  const whole = bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
  const { data } = parse(whole.buffer as ArrayBuffer);
  return { shape, values: ordered(widen(data as unknown as ArrayLike<number>)), integer: kind !== "f" };
}

/** An .npy file of numbers, at full precision. */
export async function readNpy(path: string): Promise<{ shape: number[]; values: Float64Array }> {
  const array = parseNpy(await readBytes(path), fileName(path));
  if ("texts" in array) throw new UserError(`${fileName(path)} holds text; save an array of numbers.`);
  return {
    shape: array.shape,
    values: array.values instanceof Float64Array ? array.values : new Float64Array(array.values),
  };
}
