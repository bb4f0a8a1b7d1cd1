import type { DetectMethod, DetectSettings } from "../../../schema/options/detect.ts";
import type { Unit } from "../../datasets/dataset.ts";
import { type HiddenUnit, hiddenUnits, rankPairs, rankSets, type WeightMatrix } from "../../math/nid.ts";
import type { Random } from "../../math/random.ts";
import { LASSO, SMALL, smoothFor } from "../../models/detect/designs.ts";
import { Network } from "../../models/detect/network.ts";
import type { Table } from "../../models/detect/table.ts";
import { predict } from "../../models/detect/term.ts";
import { type Schedule, scheduleFor, trainTerms } from "../../models/detect/train.ts";
import { MAX_PROBED_ORDER, probe, type Ranking } from "./probe.ts";

export const SCHEDULES: Record<DetectMethod, Schedule> = {
  nid: { steps: 8000, batchSize: 100, rate: 0.01 },
  probe: { steps: 3000, batchSize: 512, rate: 0.01 },
};
/** How many of NID's sets the probe measures beside those that it grows. */
const SUGGESTIONS = 20;
const MAX_NID_ORDER = 32;

/** A fitted model, and the interactions that it holds. */
export interface Detector extends Ranking {
  predict(x: Float32Array): Float32Array;
}

interface Course {
  table: Table;
  settings: Pick<DetectSettings, "steps" | "mainEffects">;
  random: Random;
  /** Takes the share of the training that is done. */
  onProgress(share: number): void;
}

function scheduleOf(method: DetectMethod, { table, settings }: Course): Schedule {
  const schedule = scheduleFor(table, SCHEDULES[method]);
  return { ...schedule, steps: settings.steps ?? schedule.steps };
}

function unitsOf(matrices: WeightMatrix[], columns: Unit[]): HiddenUnit[] {
  const inputs = columns.map(({ entries }) => entries);
  return hiddenUnits(matrices, inputs);
}

/** What NID reads from the weights of any MLP. */
export function rankWeights(matrices: WeightMatrix[], columns: Unit[]): Ranking {
  const units = unitsOf(matrices, columns);
  return { pairs: rankPairs(units), sets: rankSets(units, MAX_NID_ORDER) };
}

function readWeights(course: Course): Detector {
  const { table, settings, random, onProgress } = course;
  const network = new Network(LASSO, table, random);
  const mainEffects = settings.mainEffects
    ? table.columns.map((_, column) => new Network(SMALL, table, random, [column]))
    : [];
  const terms = [network, ...mainEffects];
  trainTerms(terms, table, { schedule: scheduleOf("nid", course), random, onProgress });
  return {
    ...rankWeights(network.matrices(), table.columns),
    predict: (x) => predict(terms, table, x),
  };
}

function probeFunction(course: Course): Detector {
  const { table, random } = course;
  const networks = [1, 2].map(() => new Network(smoothFor(table), table, random));
  const units: HiddenUnit[] = [];
  const schedule = scheduleOf("probe", course);
  for (const [index, network] of networks.entries()) {
    const onProgress = (share: number): void => course.onProgress((index + share) / networks.length);
    trainTerms([network], table, { schedule, random, onProgress });
    units.push(...unitsOf(network.matrices(), table.columns));
  }
  const suggestions = rankSets(units, MAX_PROBED_ORDER)
    .map(({ columns }) => columns)
    .filter((columns) => columns.length > 2)
    .slice(0, SUGGESTIONS);
  return {
    ...probe(table, networks, suggestions),
    predict: (x) => predict(networks, table, x).map((sum) => sum / networks.length),
  };
}

export const methods: Record<DetectMethod, (course: Course) => Detector> = {
  nid: readWeights,
  probe: probeFunction,
};
