import type { Progress, Reporter } from "../../schema/progress.ts";
import { printable } from "./print.ts";

const BAR_CELLS = 20;
const REDRAW_MS = { terminal: 100, log: 10_000 };

interface Stage extends Progress {
  /** When, and how far on, it was first seen: resumed work does not start at zero. */
  since: { time: number; done: number };
}

function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

function formatStage({ stage, done, total, since }: Stage): string {
  const share = total > 0 ? Math.min(1, done / total) : 1;
  const bar = process.stderr.isTTY ? `${"█".repeat(Math.round(share * BAR_CELLS)).padEnd(BAR_CELLS, "░")} ` : "";
  const pace = (performance.now() - since.time) / 1000 / (done - since.done);
  const left = done > since.done && done < total ? `, ${formatDuration(pace * (total - done))} left` : "";
  return `${stage} ${bar}${Math.floor(100 * share)}%${left}`;
}

/** Progress on standard error: a bar for each piece of work in a terminal, and a line now and then in a log. */
export class ProgressDisplay {
  readonly #stages = new Map<string, Stage>();
  #shown = 0;
  #drawnAt = 0;

  /** `label` tells pieces of work apart where there are several. */
  reporter(label = ""): Reporter & { end(): void } {
    const prefix = label && `${printable(label)}: `;
    return {
      progress: (progress) => {
        const before = this.#stages.get(prefix);
        const same = before?.stage === progress.stage;
        this.#stages.set(prefix, {
          ...progress,
          since: same ? before.since : { time: performance.now(), done: progress.done },
        });
        const interval = process.stderr.isTTY ? REDRAW_MS.terminal : REDRAW_MS.log;
        if (same && performance.now() - this.#drawnAt < interval) return;
        this.#drawnAt = performance.now();
        this.#draw(process.stderr.isTTY ? [] : [prefix + formatStage(this.#stages.get(prefix) as Stage)]);
      },
      note: (text) => this.#draw(text.split("\n").map((line) => prefix + printable(line))),
      end: () => {
        this.#stages.delete(prefix);
        this.#draw([]);
      },
    };
  }

  /** Writes lines that stay, above the bars. */
  #draw(lines: string[]): void {
    const { stderr } = process;
    const bars = stderr.isTTY
      ? [...this.#stages].map(([prefix, stage]) => (prefix + formatStage(stage)).slice(0, (stderr.columns || 80) - 1))
      : [];
    if (this.#shown > 0) {
      stderr.moveCursor(0, -this.#shown);
      stderr.clearScreenDown();
    }
    stderr.write([...lines, ...bars].map((line) => `${line}\n`).join(""));
    this.#shown = bars.length;
  }
}
