import { createApp } from "astro/app/entrypoint";
import { fetchRun, type Outline, type Run, sampleIds } from "../api/runs.ts";
import { batchesOf, fetchSamples } from "../api/samples.ts";
import { unique } from "../format.ts";
import { collectionLink, compareLink, HOME, runLink, sampleLink } from "../links.ts";
import { firstView } from "../sample/view.ts";
import { claim, rebase, write, writeSampleFiles, writeTables } from "./files.ts";

const app = createApp({ streaming: false });

async function writePage(link: string, props: object): Promise<void> {
  const locals: App.Locals = { props };
  const response = await app.render(new Request(`http://localhost${link}`), { locals });
  if (locals.error || !response.ok) throw locals.error ?? new Error(`${link} has the status ${response.status}.`);
  write(`${link}index.html`, rebase(await response.text()));
}

/** Every page but the samples'. */
export async function writeOverview(outlines: Outline[]): Promise<void> {
  const runs: Run[] = [];
  for (const outline of outlines) runs.push(await fetchRun(outline));
  await writePage(HOME, { runs });
  await writePage(compareLink(), { runs });
  for (const collection of ["model", "dataset"] as const) {
    for (const name of unique(runs.map((run) => run[collection]))) {
      const members = runs.filter((run) => run[collection] === name);
      await writePage(collectionLink(collection, name), { collection, name, runs: members });
    }
  }
  for (const run of runs) {
    const files = gallery.withData ? await writeTables(run.id) : [];
    await writePage(runLink(run.id), { run, runs, files });
    // What the comparing page loads of it.
    write(`${runLink(run.id)}summary.json`, JSON.stringify(run));
  }
}

/** Processes share the samples: a batch belongs to the one that makes its first sample's folder. */
export async function writeSamples(outlines: Outline[]): Promise<void> {
  for (const run of outlines) {
    const ids = sampleIds(run);
    for (const batch of batchesOf(run)) {
      if (!claim(sampleLink(run.id, batch[0]))) continue;
      for (const sample of await fetchSamples(run, batch)) {
        const view = firstView(sample);
        const at = ids.indexOf(sample.id);
        await writeSampleFiles(view);
        await writePage(sampleLink(run.id, sample.id), { run, view, previous: ids[at - 1], next: ids[at + 1] });
        gallery.sampleDone();
      }
    }
  }
}
