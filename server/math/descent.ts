import { type Pair, project } from "./constraint.ts";
import { loadKernel } from "./load-kernel.ts";
import { playerCount } from "./masks.ts";
import { dot } from "./vectors.ts";

/** The exports of kernel/descent.ts. */
type Kernel = Record<"centre" | "primal" | "dual" | "residual" | "gap", { value: number }> & {
  memory: WebAssembly.Memory;
  allocate(players: number): void;
  start(): void;
  iterate(step: number, age: number, count: number): void;
  measure(step: number): void;
  advance(step: number, age: number): void;
  movementRatio(): number;
  restart(growth: number): void;
};

/** A sparse game reaches its gap early. Going on a little takes its spurious interactions down to rounding. */
const MIN_ITERATIONS = 200;
const ITERATIONS_A_MEASURE = 12;
/** A cycle ends when its residual has fallen to this share, or when it has taken this share of all iterations. */
const RESTART_RESIDUAL = 0.2;
const RESTART_AGE = 0.33;
/** The first step, against the least-norm solution's typical entry. */
const FIRST_STEP = 4;
/** The bound lags behind the utilities, and a longer step than the balanced one favours it. */
const DUAL_BIAS = 1.5;
const MAX_GROWTH = 10;

let loaded: Kernel | undefined;

/** The search for the sparsest point that meets the constraint. A thread has one kernel, so one search at a time. */
export class Descent {
  iterations = 0;
  readonly #kernel: Kernel;
  readonly #dividends: Float64Array;
  #step: number;
  #age = 0;
  #firstResidual = 0;

  /** Starts from zero, so that the answer depends on the game alone. */
  constructor(dividends: Float64Array, leastNorm: Pair) {
    const { and, o } = leastNorm;
    loaded ??= loadKernel<Kernel>();
    this.#kernel = loaded;
    this.#dividends = dividends;
    this.#step = FIRST_STEP * Math.sqrt((dot(and, and) + dot(o, o)) / (2 * and.length));
    loaded.allocate(playerCount(and.length));
    this.#correct(leastNorm);
    loaded.start();
    this.#beginCycle();
  }

  /**
   * Goes on until float32 sees a gap this small, or for so many iterations. The pair meets the constraint in float64,
   * and `y` has an arbitrary scale.
   */
  run(gap: number, count: number): Pair & { y: Float64Array } {
    const end = this.iterations + count;
    do this.#iterate();
    while (this.iterations < end && (this.iterations < MIN_ITERATIONS || this.#kernel.gap.value > gap));
    const [centre, primal, dual] = [this.#array("centre"), this.#array("primal"), this.#array("dual")];
    const [and, o, y] = [0, 1, 2].map(() => new Float64Array(this.#dividends.length));
    for (let mask = 0; mask < and.length; mask++) {
      and[mask] = centre[2 * mask] + primal[2 * mask];
      o[mask] = centre[2 * mask + 1] + primal[2 * mask + 1];
      y[mask] = -dual[2 * mask];
    }
    const exact = project(this.#dividends, { and, o });
    this.#correct(exact);
    return { ...exact, y };
  }

  /** Sheds the rounding that has built up, given the utilities last reached and made exact. */
  #correct({ and, o }: Pair): void {
    const [centre, primal] = [this.#array("centre"), this.#array("primal")];
    for (let mask = 0; mask < and.length; mask++) {
      centre[2 * mask] = and[mask] - primal[2 * mask];
      centre[2 * mask + 1] = o[mask] - primal[2 * mask + 1];
    }
  }

  #array(name: "centre" | "primal" | "dual"): Float32Array {
    return new Float32Array(this.#kernel.memory.buffer, this.#kernel[name].value, 2 * this.#dividends.length);
  }

  #beginCycle(): void {
    this.#kernel.measure(this.#step);
    this.#firstResidual = this.#kernel.residual.value;
    this.#age = 1;
    this.iterations++;
  }

  /** Goes from one measure to the next. */
  #iterate(): void {
    const kernel = this.#kernel;
    const fallen = kernel.residual.value <= RESTART_RESIDUAL * this.#firstResidual;
    if (this.#age > 1 && (fallen || this.#age > RESTART_AGE * this.iterations)) {
      // A part that has stopped moving gives a ratio of zero, infinity or neither.
      const wanted = Math.sqrt(DUAL_BIAS * kernel.movementRatio()) || 1;
      const growth = Math.min(MAX_GROWTH, Math.max(1 / MAX_GROWTH, wanted));
      kernel.restart(growth);
      this.#step *= growth;
      this.#beginCycle();
    }
    kernel.advance(this.#step, this.#age);
    kernel.iterate(this.#step, this.#age + 1, ITERATIONS_A_MEASURE - 1);
    kernel.measure(this.#step);
    this.iterations += ITERATIONS_A_MEASURE;
    this.#age += ITERATIONS_A_MEASURE;
  }
}
