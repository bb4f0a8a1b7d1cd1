import { expect, test } from "vitest";
import { Batcher } from "../../server/models/batches.ts";
import { CheckpointCache } from "../../server/models/checkpoint-cache.ts";

/** Gives each row its index twice, and has memory for so many rows. */
function device(capacity, sizes = []) {
  return async (start, end) => {
    sizes.push(end - start);
    if (end - start > capacity) throw new Error("OOM when allocating tensor");
    return Float32Array.from({ length: 2 * (end - start) }, (_, at) => start + (at >> 1));
  };
}

test("running out of memory halves the batch, for later calls too", async () => {
  const [batcher, sizes] = [new Batcher(1000), []];
  expect([...(await batcher.run(7, 10, device(3, sizes)))]).toEqual([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]);
  await batcher.run(4, 10, device(3, sizes));
  expect(sizes).toEqual([7, 3, 3, 1, 3, 1]);
});

test("a single row that does not fit is refused, and other errors pass through", async () => {
  await expect(new Batcher(1000).run(4, 10, device(0))).rejects.toThrow(/One sample does not fit/);
  await expect(new Batcher(1000).run(4, 10, () => Promise.reject(new Error("other")))).rejects.toThrow("other");
});

test("the cache of checkpoints keeps to its budget, and disposes of each once", async () => {
  const [loaded, disposed] = [[], []];
  const cache = new CheckpointCache(async (epoch) => {
    loaded.push(epoch);
    return { bytes: epoch === 9 ? 500 : 40, [Symbol.dispose]: () => disposed.push(epoch) };
  }, 100);
  for (const epoch of [0, 1, 0, 2, 0, 9, 9]) await cache.get(epoch);
  expect(loaded).toEqual([0, 1, 2, 9]);
  expect(disposed).toEqual([1, 2, 0]);
  cache.clear();
  expect(disposed).toEqual([1, 2, 0, 9]);
});
