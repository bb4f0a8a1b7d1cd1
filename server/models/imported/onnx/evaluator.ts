import { LRUCache } from "lru-cache";
import { hashOf } from "../../../../schema/hash.ts";
import type { Inputs } from "../../../datasets/dataset.ts";
import { agree, copiesOf } from "../../arrays.ts";
import type { Batcher } from "../../batches.ts";
import { neededFor, shapesFollow } from "../../onnx/graph.ts";
import type { OnnxFile } from "./file.ts";
import { type Probe, probe } from "./probe.ts";
import { openSession, type Program, runOnce, type Session } from "./session.ts";
import { type Manner, widestAfter } from "./vectorise.ts";

const SESSIONS = 8;
/** Below this many values in a batch's widest tensor, waking other threads costs more than they save. */
const HEAVY_ROW = 1024;
const TRIAL_RUNS = 3;
/** Fewer rows do not repay the preparing of quicker convolutions. A GPU's own libraries choose theirs. */
const TILED_ROWS = 256;

/** What the checkpoints of one network share. */
export interface Shared {
  provider: string;
  batcher: Batcher;
  /** How each job was found to work. */
  manners: Map<string, Manner>;
  probes: LRUCache<string, Probe>;
}

/** Rows to evaluate. */
export interface Job {
  /** The tensors that differ between the rows, and the one that is wanted. */
  sources: string[];
  target: string;
  count: number;
  /** It has the shape of every row. */
  sample: Inputs;
  program(seen: Probe, manner: Manner): Promise<Omit<Program, "use">>;
  /** The program's inputs for some rows, which may run past the last. */
  feeds(start: number, end: number): Inputs;
}

/** Keeps one checkpoint's sessions, and runs jobs on them in batches. */
export class Evaluator {
  readonly #file: OnnxFile;
  readonly #output: string;
  readonly #shared: Shared;
  readonly #irregular: boolean;
  readonly #sessions = new LRUCache<string, Session & { widest?: number }>({
    max: SESSIONS,
    dispose: (session) => session[Symbol.dispose](),
  });

  constructor(file: OnnxFile, output: string, shared: Shared) {
    [this.#file, this.#output, this.#shared] = [file, output, shared];
    const inputs = file.graph.input.map(({ name }) => name);
    this.#irregular = shapesFollow(neededFor(file.graph.node, [output]), inputs);
  }

  /** Equal for samples that give every tensor the same shape. */
  #keyOf(sample: Inputs): string {
    const arrays = Object.values(sample);
    return this.#irregular ? hashOf(...arrays.map(({ values }) => values)) : arrays.map(({ shape }) => shape).join(";");
  }

  async seen(sample: Inputs): Promise<Probe> {
    const [file, { probes }] = [this.#file, this.#shared];
    const key = `${this.#irregular ? file.path : file.structure} ${this.#keyOf(sample)}`;
    const seen = probes.get(key) ?? (await probe(file, this.#output, copiesOf(sample, file.group)));
    probes.set(key, seen);
    return seen;
  }

  async session(key: string, program: () => Program): Promise<Session> {
    const session = this.#sessions.get(key) ?? (await openSession(this.#file, program(), this.#shared.provider));
    this.#sessions.set(key, session);
    return session;
  }

  /** Rows are evaluated together only where that gives what the exported graph gives for a few of them. */
  async #verify(job: Job, seen: Probe, wanted: Manner): Promise<Manner> {
    const { graph, group } = this.#file;
    if (shapesFollow(neededFor(graph.node, [job.target]), job.sources)) return "apart";
    const start = Math.max(0, job.count - TRIAL_RUNS * group);
    const trial = async (manner: Manner): Promise<Float32Array> => {
      const feeds = job.feeds(start, start + TRIAL_RUNS * group);
      const [{ data }] = await runOnce(this.#file, await job.program(seen, manner), feeds);
      return data as Float32Array;
    };
    const [apart, together] = [await trial("apart"), await trial(wanted).catch(() => undefined)];
    return together && agree(apart, together) ? wanted : "apart";
  }

  async #prepare(job: Job, key: string, wanted: Manner): Promise<Session & { widest: number }> {
    const { manners, provider } = this.#shared;
    const seen = await this.seen(job.sample);
    const manner = manners.get(key) ?? (await this.#verify(job, seen, wanted));
    manners.set(key, manner);
    const widest = widestAfter(neededFor(this.#file.graph.node, [job.target]), job.sources, seen);
    const use = widest >= HEAVY_ROW ? "heavy" : "light";
    return { ...(await openSession(this.#file, { ...(await job.program(seen, manner)), use }, provider)), widest };
  }

  async run(kind: string, job: Job): Promise<Float32Array> {
    const { group } = this.#file;
    const wanted = this.#shared.provider === "cpu" && job.count >= TILED_ROWS ? "tiled" : "together";
    const key = JSON.stringify([kind, wanted, job.sources, job.target, this.#keyOf(job.sample)]);
    const session = this.#sessions.get(key) ?? (await this.#prepare(job, key, wanted));
    this.#sessions.set(key, session);
    const runs = Math.ceil(job.count / group);
    const values = await this.#shared.batcher.run(runs, 4 * (session.widest ?? 1), async (start, end) => {
      const [{ data }] = await session.run(job.feeds(start * group, end * group));
      return data as Float32Array;
    });
    return values.subarray(0, (values.length / (runs * group)) * job.count);
  }

  clear(): void {
    this.#sessions.clear();
  }
}
