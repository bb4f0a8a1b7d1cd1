import { readdirSync, readFileSync } from "node:fs";
import { createApp } from "astro/app/entrypoint";
import { fetchOutlines } from "../api/runs.ts";
import { HOME } from "../links.ts";
import { write } from "./files.ts";
import { writeOverview, writeSamples } from "./pages.ts";

/** The site is compiled once, under a base that stands in for any. */
function rebase(text: string): string {
  return text.replaceAll(HOME, gallery.base);
}

function writeAssets(): void {
  for (const name of readdirSync(gallery.assets)) {
    const content = readFileSync(new URL(name, gallery.assets));
    write(`${HOME}assets/${name}`, /\.(js|css)$/.test(name) ? rebase(content.toString()) : content);
  }
}

const app = createApp({ streaming: false });

async function writePage(link: string, props: object): Promise<void> {
  const locals: App.Locals = { props };
  const response = await app.render(new Request(`http://localhost${link}`), { locals });
  if (locals.error || !response.ok) throw locals.error ?? new Error(`${link} has the status ${response.status}.`);
  write(`${link}index.html`, rebase(await response.text()));
}

export async function writeSite(build: typeof gallery): Promise<void> {
  globalThis.gallery = build;
  const outlines = await fetchOutlines();
  if (build.leads) {
    writeAssets();
    await writeOverview(outlines, writePage);
  }
  await writeSamples(outlines, writePage);
}
