const EMPTY = 0;
/** A slot holds the two halves of a hash, and its code plus 2, so that a missing value's −1 is not empty. */
const SLOT = 3;

/** Codes by 64-bit hashes. A `Map` would make an object of each hash that is looked up. */
export class HashCodes {
  #slots = new Int32Array(64 * SLOT);
  #mask = 63;
  #count = 0;

  get(low: number, high: number): number | undefined {
    const stored = this.#slots[this.#find(low, high) + 2];
    return stored === EMPTY ? undefined : stored - 2;
  }

  add(low: number, high: number, code: number): void {
    this.#put(low, high, code + 2);
    if (2 * ++this.#count <= this.#mask) return;
    const old = this.#slots;
    this.#slots = new Int32Array(4 * old.length);
    this.#mask = this.#slots.length / SLOT - 1;
    for (let at = 0; at < old.length; at += SLOT)
      if (old[at + 2] !== EMPTY) this.#put(old[at], old[at + 1], old[at + 2]);
  }

  #put(low: number, high: number, stored: number): void {
    const at = this.#find(low, high);
    this.#slots[at] = low;
    this.#slots[at + 1] = high;
    this.#slots[at + 2] = stored;
  }

  #find(low: number, high: number): number {
    const slots = this.#slots;
    for (let slot = low & this.#mask; ; slot = (slot + 1) & this.#mask) {
      const at = slot * SLOT;
      if (slots[at + 2] === EMPTY || (slots[at] === low && slots[at + 1] === high)) return at;
    }
  }
}
