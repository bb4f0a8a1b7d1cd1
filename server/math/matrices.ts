import { loadKernel } from "./load-kernel.ts";

type Operation = "multiply" | "correlate" | "blend" | "scale" | "penalise" | "relu" | "silu" | "adam";
/** The exports of kernel/products.ts and kernel/entrywise.ts, which count in bytes. */
type Kernel = Record<Operation, (...values: number[]) => void> & { memory: WebAssembly.Memory };

const FLOAT = 4;
const PAGE = 65536;
/** Rows are padded to this many floats. */
const BLOCK = 16;

export const kernel = loadKernel<Kernel>();
let heap = new Float32Array(kernel.memory.buffer);
let top = heap.length;

/** Frees the matrices that some work makes, once it is done. */
export function scoped<Result>(work: () => Result): Result {
  const before = top;
  try {
    return work();
  } finally {
    top = before;
  }
}

/**
 * A float32 matrix in the kernel's memory, which starts as zeros and lasts until its scope ends. A layer of detection's
 * networks takes less time to compute here than an op of TensorFlow.js takes to start.
 */
export class Matrix {
  readonly rows: number;
  readonly columns: number;
  /** The index in `heap` of the first entry, and the distance from one row to the next. */
  readonly start: number;
  readonly stride: number;

  constructor(rows: number, columns: number) {
    this.rows = rows;
    this.columns = columns;
    this.start = top;
    // An odd number of blocks keeps the rows from competing for the same lines of the cache.
    this.stride = BLOCK * (Math.ceil(columns / BLOCK) | 1);
    top += 4 * Math.ceil(rows / 4) * this.stride;
    if (top > heap.length) {
      kernel.memory.grow(Math.ceil((FLOAT * (top - heap.length)) / PAGE));
      heap = new Float32Array(kernel.memory.buffer);
    }
    heap.fill(0, this.start, top);
  }

  /** The memory of all matrices. It holds only until the next one is made. */
  get heap(): Float32Array {
    return heap;
  }

  /** The entries with their padding, for as long as `heap` holds. */
  get values(): Float32Array {
    return heap.subarray(this.start, this.start + this.rows * this.stride);
  }

  get address(): number {
    return FLOAT * this.start;
  }

  get bytes(): number {
    return FLOAT * this.rows * this.stride;
  }

  /** Sets every entry, row by row. */
  fill(entry: (row: number, column: number) => number): this {
    for (let row = 0; row < this.rows; row++)
      for (let column = 0; column < this.columns; column++)
        heap[this.start + row * this.stride + column] = entry(row, column);
    return this;
  }

  get(row: number, column: number): number {
    return heap[this.start + row * this.stride + column];
  }

  /** `this = kept · this + weight · other` */
  blend(kept: number, other: Matrix, weight: number): void {
    kernel.blend(this.address, kept, other.address, weight, this.bytes);
  }
}

/** `a · b`, in the first rows of `target`. */
export function product(a: Matrix, b: Matrix, target = new Matrix(a.rows, b.columns)): Matrix {
  const [stride, length] = [FLOAT * b.stride, FLOAT * b.columns];
  kernel.multiply(target.address, a.address, FLOAT * a.stride, FLOAT, b.address, stride, a.rows, a.columns, length);
  return target;
}

/** `aᵀ · b`, or its first rows. */
export function columnProduct(a: Matrix, b: Matrix, rows = a.columns): Matrix {
  const [target, stride, length] = [new Matrix(rows, b.columns), FLOAT * b.stride, FLOAT * b.columns];
  kernel.multiply(target.address, a.address, FLOAT, FLOAT * a.stride, b.address, stride, rows, a.rows, length);
  return target;
}

/** `a · bᵀ` */
export function rowProduct(a: Matrix, b: Matrix): Matrix {
  const [target, stride, length] = [new Matrix(a.rows, b.rows), FLOAT * a.stride, FLOAT * a.columns];
  kernel.correlate(target.address, FLOAT * target.stride, a.address, b.address, stride, a.rows, b.rows, length);
  return target;
}
