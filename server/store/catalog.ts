import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf, RunLostError, UserError } from "../../schema/errors.ts";
import type { Problem, Run } from "../../schema/runs.ts";
import { findRun, findRuns, matchRun, type Named } from "./find-run.ts";
import { isId, type Layout } from "./layout.ts";
import { readManifest, verifyRun } from "./manifest.ts";

/** `stamp` tells whether the folder is still the one that was read. */
type Entry = { stamp: number; run?: Run; problem?: string };

/** The runs of a store as they are now, whichever process added or removed them. Each manifest is read once. */
export class Catalog {
  readonly #entries = new Map<string, Entry>();
  readonly #layout: Layout;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  /** Copying a sound file over a damaged one changes the file's time and not the folder's. */
  #stamp(id: string, withFiles: boolean): number | undefined {
    const folder = this.#layout.published("runs", id);
    const changed = (name: string): number | undefined =>
      statSync(join(folder, name), { throwIfNoEntry: false })?.ctimeMs;
    const stamp = changed("");
    return withFiles && stamp ? readdirSync(folder).reduce((sum, name) => sum + (changed(name) ?? 0), stamp) : stamp;
  }

  #entry(id: string): Entry | undefined {
    const stamp = this.#stamp(id, Boolean(this.#entries.get(id)?.problem));
    if (stamp === undefined) this.#entries.delete(id);
    else if (this.#entries.get(id)?.stamp !== stamp) {
      try {
        const { row, epochs, heatmapEpochs, widest } = readManifest(this.#layout, id);
        this.#entries.set(id, { stamp, run: { ...row, epochs, heatmapEpochs, widest } });
      } catch (error) {
        // Not kept: a run that is being copied in will soon be whole.
        this.#entries.delete(id);
        return { stamp, problem: messageOf(error) };
      }
    }
    return this.#entries.get(id);
  }

  #named(): Named[] {
    return this.#layout.ids("runs").map((id) => ({ id, name: this.#entry(id)?.run?.name }));
  }

  /** By id, the start of one, or name. */
  run(given: string): Run | undefined {
    // A whole id spares a look at every other run.
    const id = isId(given) && this.#entry(given) ? given : matchRun(given, this.#named());
    const entry = id ? this.#entry(id) : undefined;
    if (entry?.problem) throw new UserError(entry.problem);
    return entry?.run;
  }

  runs(): Run[] {
    const runs = this.#layout.ids("runs").flatMap((id) => this.#entry(id)?.run ?? []);
    return runs.sort((a, b) => (a.created_at + a.run_id < b.created_at + b.run_id ? -1 : 1));
  }

  problems(): Problem[] {
    return this.#layout.ids("runs").flatMap((runId) => {
      const message = this.#entry(runId)?.problem;
      return message ? [{ runId, message }] : [];
    });
  }

  /** The id of a run that must be there, damaged or not. */
  find(given: string): string {
    return findRun(given, this.#named());
  }

  findAll(given: string[]): string[] {
    return findRuns(given, this.#named());
  }

  /** Checks runs byte by byte, and from then on leaves out those that fail. Returns why they did. */
  async verify(ids: string[]): Promise<string[]> {
    const reasons: string[] = [];
    for (const id of ids) {
      await verifyRun(this.#layout, id).catch((error) => {
        const stamp = this.#stamp(id, true);
        if (stamp) this.#entries.set(id, { stamp, problem: messageOf(error) });
        reasons.push(stamp ? messageOf(error) : `Run ${id} has been removed.`);
      });
    }
    return reasons;
  }

  /** Throws a failure to read some runs, as the fault of those that have been damaged or removed where any has. */
  async blame(error: unknown, ids: string[]): Promise<never> {
    const message = messageOf(error);
    const named = ids.filter((id) => message.includes(id));
    const aboutFiles = /^(IO|Invalid|Invalid Input) Error|^Error:/.test(message);
    const reasons = await this.verify(named.length > 0 ? named : aboutFiles ? ids : []);
    throw reasons.length > 0 ? new RunLostError(reasons.join(" ")) : error;
  }
}
