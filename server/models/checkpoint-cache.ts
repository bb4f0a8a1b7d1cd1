import { LRUCache } from "lru-cache";

const CACHE_BYTES = 512 * 2 ** 20;

export interface Loaded extends Disposable {
  /** The memory that it holds. */
  bytes: number;
}

/** Loads checkpoints on demand, and disposes of the least recently used beyond a budget. Calls must not overlap. */
export class CheckpointCache<Checkpoint extends Loaded> {
  readonly #cache: LRUCache<number, Checkpoint>;
  readonly #load: (epoch: number) => Promise<Checkpoint>;

  constructor(load: (epoch: number) => Promise<Checkpoint>, bytes: number = CACHE_BYTES) {
    this.#load = load;
    this.#cache = new LRUCache({
      maxSize: bytes,
      // One that exceeds the budget is kept alone: left out of the cache, it would never be disposed of.
      sizeCalculation: (checkpoint) => Math.min(bytes, Math.ceil(checkpoint.bytes) || 1),
      dispose: (checkpoint) => checkpoint[Symbol.dispose](),
    });
  }

  /** The checkpoint is valid until the next call. */
  async get(epoch: number): Promise<Checkpoint> {
    const checkpoint = this.#cache.get(epoch) ?? (await this.#load(epoch));
    this.#cache.set(epoch, checkpoint);
    return checkpoint;
  }

  clear(): void {
    this.#cache.clear();
  }
}
