import { valueCount } from "../../../datasets/values.ts";
import { agree } from "../../arrays.ts";

/**
 * A graph exported for a batch of several has that many slots in each tensor, whose values are laid out as
 * [blocks, slots, rest]. Finds `blocks` in a tensor that has one sample in every slot. It is 1 where the batch leads.
 */
export function blocksOf(dims: readonly number[], values: Float32Array, slots: number): number {
  const candidates = dims.flatMap((length, axis) => {
    const before = valueCount(dims.slice(0, axis));
    // An axis may hold the batch merged with another, on either side of it.
    return length % slots === 0 ? [before, (before * length) / slots] : [];
  });
  const repeats = (blocks: number): boolean =>
    agree(slotOf(values, blocks, slots, 0), slotOf(values, blocks, slots, slots - 1));
  return candidates.find(repeats) ?? 1;
}

export function slotOf(values: Float32Array, blocks: number, slots: number, slot: number): Float32Array {
  const rest = values.length / blocks / slots;
  const taken = new Float32Array(blocks * rest);
  for (let block = 0; block < blocks; block++) {
    const start = (block * slots + slot) * rest;
    taken.set(values.subarray(start, start + rest), block * rest);
  }
  return taken;
}

/** A tensor's shape without its batch. */
export function withoutBatch(dims: readonly number[], slots: number): number[] {
  if (dims.includes(slots)) return dims.toSpliced(dims.indexOf(slots), 1);
  const merged = dims.findIndex((length) => length % slots === 0);
  return dims.map((length, axis) => (axis === merged ? length / slots : length));
}
