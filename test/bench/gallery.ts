// Builds galleries of 1,000 and 10,000 sample pages: MNIST, 10 components, 21 checkpoints, heatmaps at five of them.
//   node test/bench/gallery.ts [--quick]
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { interplayJson } from "../interplay.ts";
import { firstLoad, launch, serveFolder } from "../site/browser.ts";
import { repeatRun } from "./gallery-store.ts";
import { benchmark, measureCommand, quick, rounded } from "./measure.ts";

const COUNTS = quick ? [100, 1000] : [1000, 10_000];

async function measurePage(out, run) {
  const [server, browser] = await Promise.all([serveFolder(out), launch()]);
  const bytes = await firstLoad(browser, `${server.url}runs/${run}/samples/0/`).finally(() =>
    Promise.all([server.close(), browser.close()]),
  );
  const data = gzipSync(readFileSync(join(out, "runs", run, "samples/0/data.json")));
  return { "first load, KB gzipped": rounded(bytes / 1000), "on demand": rounded(data.length / 1000) };
}

await benchmark(async (folder, report) => {
  const [store, out] = [join(folder, "store"), join(folder, "gallery")];
  const { runId } = await interplayJson([
    "trace",
    "--store",
    store,
    "--data",
    "mnist",
    "--model",
    "mlp-5",
    "--limit",
    2000,
    "--epochs",
    20,
  ]);
  let first = 0;
  for (const pages of COUNTS) {
    const run = await repeatRun(store, runId, pages);
    const measured = await measureCommand(["build", "--store", store, "--runs", run, "--out", out]);
    first ||= measured.seconds;
    report({
      pages,
      ...measured,
      "against the first": rounded(measured.seconds / first),
      ...(await measurePage(out, run)),
    });
    rmSync(out, { recursive: true });
  }
});
