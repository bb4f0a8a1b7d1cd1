import { readdirSync, readFileSync } from "node:fs";
import { fetchOutlines } from "../api/runs.ts";
import { HOME } from "../links.ts";
import { rebase, write } from "./files.ts";
import { writeOverview, writeSamples } from "./pages.ts";

function writeAssets(): void {
  for (const name of readdirSync(gallery.assets)) {
    const content = readFileSync(new URL(name, gallery.assets));
    write(`${HOME}assets/${name}`, /\.(js|css)$/.test(name) ? rebase(content.toString()) : content);
  }
}

export async function writeSite(build: typeof gallery): Promise<void> {
  globalThis.gallery = build;
  const outlines = await fetchOutlines();
  if (build.leads) {
    writeAssets();
    await writeOverview(outlines);
  }
  await writeSamples(outlines);
}
