import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { LRUCache } from "lru-cache";
import { UserError } from "../../schema/errors.ts";
import type { BackendChoice } from "../../schema/options/model.ts";
import type { RunPlan } from "../../schema/runs.ts";
import { Solver } from "../analysis/solver.ts";
import type { Dataset } from "../datasets/dataset.ts";
import { openDataset } from "../datasets/index.ts";
import { openModel } from "../models/index.ts";
import type { Model } from "../models/model.ts";
import { openFolder } from "../store/folder.ts";
import type { Layout, Shelf } from "../store/layout.ts";

const WARM_MODELS = 4;

export interface Opened {
  model: Model;
  dataset: Dataset;
}

/** What a worker keeps from one task to the next: the store, a few open models, and the solver's threads. */
export class Workshop {
  readonly layout: Layout;
  readonly #models = new LRUCache<string, Opened>({
    max: WARM_MODELS,
    dispose: ({ model }) => model[Symbol.dispose](),
  });
  readonly #solvers = new Map<number, Solver>();

  constructor(layout: Layout) {
    this.layout = layout;
  }

  #published(shelf: Shelf, hash = ""): string {
    const path = this.layout.published(shelf, hash);
    if (!existsSync(path))
      throw new UserError(`The store lacks ${shelf}/${hash}, which this run needs; copy it in with the run.`);
    return path;
  }

  /** Opens a run's model. `dataset` saves reading the data again where the caller has it. */
  async open(needs: Pick<RunPlan, "model" | "dataset">, backend: BackendChoice, dataset?: Dataset): Promise<Opened> {
    const key = `${needs.model} ${needs.dataset} ${backend}`;
    let opened = this.#models.get(key);
    if (!opened) {
      dataset ??= await openDataset(openFolder(this.#published("datasets", needs.dataset)));
      opened = {
        dataset,
        model: await openModel(openFolder(this.#published("models", needs.model)), dataset, backend),
      };
      this.#models.set(key, opened);
    }
    return opened;
  }

  /** A solver on this worker's share of the cores, where `lanes` workers share them. */
  solver(lanes: number): Solver {
    const share = Math.floor(availableParallelism() / lanes);
    return this.#solvers.getOrInsertComputed(share, () => new Solver(share > 1 ? share : 0));
  }
}
