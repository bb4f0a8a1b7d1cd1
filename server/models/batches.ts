import { messageOf, UserError } from "../../schema/errors.ts";

// How TensorFlow, ONNX Runtime, Dawn, WebAssembly and V8 each say it.
const OUT_OF_MEMORY = /\bOOM\b|out.?of.?memory|bad.alloc|allocation failed|failed to allocate|max buffer size/i;

export function isOutOfMemory(error: unknown): boolean {
  return OUT_OF_MEMORY.test(messageOf(error));
}

/** Evaluates rows in batches that fit a budget of bytes. Running out of memory halves the budget for good. */
export class Batcher {
  #bytes: number;

  constructor(bytes: number) {
    this.#bytes = bytes;
  }

  /** Joins the results of `evaluate` for rows `start` to `end − 1`. A row takes about `rowBytes` while it runs. */
  async run(
    count: number,
    rowBytes: number,
    evaluate: (start: number, end: number) => Promise<Float32Array>,
  ): Promise<Float32Array> {
    let joined = new Float32Array(0);
    for (let start = 0; start < count;) {
      const size = Math.min(count - start, Math.max(1, Math.floor(this.#bytes / rowBytes)));
      try {
        const values = await evaluate(start, start + size);
        if (size === count) return values;
        const width = values.length / size;
        if (start === 0) joined = new Float32Array(count * width);
        joined.set(values, start * width);
        start += size;
      } catch (error) {
        if (!isOutOfMemory(error)) throw error;
        if (size === 1) throw new UserError("One sample does not fit in the device's memory; choose another backend.");
        this.#bytes = Math.floor(size / 2) * rowBytes;
      }
    }
    return joined;
  }
}
