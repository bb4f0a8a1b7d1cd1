import type { Matrix } from "../../math/matrices.ts";
import type { Random } from "../../math/random.ts";
import { Adam, type Optimiser } from "./adam.ts";
import { Soap } from "./soap.ts";
import type { Table } from "./table.ts";

/** A kind of dense network, and how it learns. */
export interface Design {
  hidden: number[];
  activation: "relu" | "silu";
  /** A first weight or bias of a layer with so many inputs. */
  draw(random: Random, inputs: number): number;
  /** Whether the last layer starts at zero, so that adding the network to a model changes no prediction. */
  startsSilent?: boolean;
  /** The L1 constants of the first layer's weights and of later ones. Biases have none. */
  l1: [first: number, later: number];
  /** As in the square-root lasso, the gradient keeps its size as the fit closes in, so the penalty never takes over. */
  rootOfLoss?: boolean;
  Optimiser: new (weights: Matrix) => Optimiser;
}

const RELU_WITH_ADAM = {
  activation: "relu",
  draw: (random: Random, inputs: number): number => random.uniform(-1, 1) / Math.sqrt(inputs),
  Optimiser: Adam,
} as const;

/** NID's MLP. The penalty leaves each first-layer unit few inputs, and those are the ones that interact. */
export const LASSO: Design = { ...RELU_WITH_ADAM, hidden: [140, 100, 60, 20], l1: [5e-5, 5e-5] };

/** A main effect, or one set's joint effect. */
export const SMALL: Design = { ...RELU_WITH_ADAM, hidden: [10, 10, 10], startsSilent: true, l1: [0, 0] };

/** The network that is probed. SiLU has no kinks, whose misplaced pieces would read as interactions. */
export const SMOOTH: Design = {
  // With its bias, each layer fills three of the kernel's blocks.
  hidden: [47, 47, 47],
  activation: "silu",
  draw: (random, inputs) => random.normal() / Math.sqrt(inputs + 1),
  // More would erase weak effects before they are learned.
  l1: [5e-5, 5e-6],
  rootOfLoss: true,
  Optimiser: Soap,
};

/** The table that those constants suit, and how many times larger they may grow. */
const AMPLE = { rows: 24_000, width: 10, mostGrowth: 48 };

/** With fewer rows or more inputs, the network would learn the rows by heart unless its penalty grew. */
export function smoothFor({ train, width }: Table): Design {
  const scarcity = (AMPLE.rows / train.rows.length) * Math.sqrt(width / AMPLE.width);
  const growth = Math.min(AMPLE.mostGrowth, Math.max(1, scarcity));
  return { ...SMOOTH, l1: [growth * SMOOTH.l1[0], growth * SMOOTH.l1[1]] };
}
