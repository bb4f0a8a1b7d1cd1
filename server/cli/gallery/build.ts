import { UserError } from "../../../schema/errors.ts";
import { type Reporter, silent } from "../../../schema/progress.ts";
import { replaceGallery } from "./output.ts";
import { render } from "./render.ts";
import { chooseRuns, describePublication, type PublishedRun } from "./runs.ts";
import { type Origin, openSource } from "./source.ts";

export interface GalleryOptions extends Origin {
  out: string;
  base?: string;
  /** Ids, their starts, or names. By default, every run. */
  runs?: string[];
  withData?: boolean;
  reporter?: Reporter;
  signal?: AbortSignal;
}

export interface Gallery {
  out: string;
  base: string;
  runs: PublishedRun[];
}

/** Builds the static site, and puts it at `out` only once it is whole. */
export async function buildGallery(options: GalleryOptions): Promise<Gallery> {
  const { store, endpoint, out, withData = false, reporter = silent, signal } = options;
  const base = `/${options.base ?? ""}/`.replace(/\/+/g, "/");
  const source = await openSource(options);
  const runs = await chooseRuns(source, options.runs, reporter);
  if (runs.length === 0) {
    throw new UserError(`${endpoint ?? store} has no runs; "interplay trace" makes one.`);
  }
  await replaceGallery(out, base, (folder) => {
    reporter.note(describePublication(runs, withData));
    const onSample = (done: number, total: number): void => reporter.progress({ stage: "building", done, total });
    return render({ job: { runs, base, withData, folder }, origin: { store, endpoint }, source, onSample, signal });
  });
  return { out, base, runs };
}
