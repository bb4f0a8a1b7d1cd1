/** How much of the long side is centred at a time while the products are summed: a slab stays in the cache. */
const SLAB = 256;

function meanOf(rows: Float32Array[]): Float64Array {
  const mean = new Float64Array(rows[0].length);
  for (const row of rows) for (let column = 0; column < mean.length; column++) mean[column] += row[column];
  for (let column = 0; column < mean.length; column++) mean[column] /= rows.length;
  return mean;
}

/** Float32 rows less their mean, as a float64 matrix X that is never stored. */
export class CentredRows {
  readonly mean: Float64Array;
  readonly sumOfSquares: number;
  readonly #rows: Float32Array[];

  constructor(rows: Float32Array[]) {
    const mean = meanOf(rows);
    let sum = 0;
    for (const row of rows) {
      for (let column = 0; column < mean.length; column++) {
        const value = row[column] - mean[column];
        sum += value * value;
      }
    }
    this.mean = mean;
    this.sumOfSquares = sum;
    this.#rows = rows;
  }

  /** Taking rows four at a time is twice as fast. Past the end, the last row stands in. */
  #four(first: number): Float32Array[] {
    return [0, 1, 2, 3].map((offset) => this.#rows[Math.min(first + offset, this.#rows.length - 1)]);
  }

  /** X · direction */
  project(direction: Float64Array): Float64Array {
    const { mean } = this;
    const scores = new Float64Array(this.#rows.length + 3);
    for (let row = 0; row < this.#rows.length; row += 4) {
      const [a, b, c, d] = this.#four(row);
      let [sumA, sumB, sumC, sumD] = [0, 0, 0, 0];
      for (let column = 0; column < mean.length; column++) {
        const centre = mean[column];
        const weight = direction[column];
        sumA += weight * (a[column] - centre);
        sumB += weight * (b[column] - centre);
        sumC += weight * (c[column] - centre);
        sumD += weight * (d[column] - centre);
      }
      scores.set([sumA, sumB, sumC, sumD], row);
    }
    return scores.subarray(0, this.#rows.length);
  }

  /** Xᵀ · weights */
  combine(weights: Float64Array): Float64Array {
    const { mean } = this;
    const sum = new Float64Array(mean.length);
    for (let row = 0; row < this.#rows.length; row += 4) {
      const [a, b, c, d] = this.#four(row);
      const [ofA, ofB = 0, ofC = 0, ofD = 0] = weights.subarray(row, row + 4);
      const ofMean = ofA + ofB + ofC + ofD;
      for (let column = 0; column < mean.length; column++) {
        sum[column] += ofA * a[column] + ofB * b[column] + (ofC * c[column] + ofD * d[column]) - ofMean * mean[column];
      }
    }
    return sum;
  }

  /** The rows of XXᵀ, the Gram matrix, or of XᵀX. */
  products(between: "rows" | "columns"): Float64Array[] {
    const { mean } = this;
    const rows = this.#rows;
    const byRow = between === "rows";
    const [size, length] = byRow ? [rows.length, mean.length] : [mean.length, rows.length];
    const padded = size + (size % 2);
    const sums = Array.from({ length: padded }, () => new Float64Array(padded));
    const slab = sums.map(() => new Float64Array(SLAB));
    for (let start = 0; start < length; start += SLAB) {
      const taken = Math.min(SLAB, length - start);
      for (let line = 0; line < size; line++) {
        const values = slab[line];
        if (byRow) for (let at = 0; at < taken; at++) values[at] = rows[line][start + at] - mean[start + at];
        else for (let at = 0; at < taken; at++) values[at] = rows[start + at][line] - mean[line];
      }
      for (let i = 0; i < size; i += 2) for (let j = 0; j <= i; j += 2) addTile(sums, slab, i, j, taken);
    }
    for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) sums[j][i] = sums[i][j];
    return sums.slice(0, size).map((row) => row.subarray(0, size));
  }
}

/** Adds the products of lines i and i + 1 with lines j and j + 1, which share their loads. */
function addTile(sums: Float64Array[], lines: Float64Array[], i: number, j: number, length: number): void {
  const a = lines[i];
  const b = lines[i + 1];
  const c = lines[j];
  const d = lines[j + 1];
  let ac = 0;
  let ad = 0;
  let bc = 0;
  let bd = 0;
  for (let at = 0; at < length; at++) {
    ac += a[at] * c[at];
    ad += a[at] * d[at];
    bc += b[at] * c[at];
    bd += b[at] * d[at];
  }
  sums[i][j] += ac;
  sums[i][j + 1] += ad;
  sums[i + 1][j] += bc;
  sums[i + 1][j + 1] += bd;
}
