import { ask, type Source } from "./source.ts";

/** What the site is told of its build. */
export interface Job {
  runs: { id: string; samples: number[] }[];
  base: string;
  withData: boolean;
  /** Where the site is written. */
  folder: string;
}

/** What `npm run build:site` makes of site/. */
const COMPILED_SITE = new URL(import.meta.resolve("#dist/site/server/entry.mjs"));

/** Writes the sample pages that no other process has taken. The one that `leads` writes all else first. */
export async function writeSite(job: Job, source: Source, leads: boolean, sampleDone: () => void): Promise<void> {
  const site = await import(COMPILED_SITE.href);
  const assets = new URL("../client/assets/", COMPILED_SITE);
  await site.writeSite({ ...job, assets, leads, sampleDone, ask: ask.bind(null, source) });
}
