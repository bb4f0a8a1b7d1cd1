import { createRequire } from "node:module";
import { z } from "zod";
import { silent } from "../../../schema/progress.ts";
import { defineCommand } from "../command.ts";
import { buildGallery } from "../gallery/build.ts";
import { interruption } from "../interruption.ts";
import { printJson } from "../print.ts";
import { ProgressDisplay } from "../progress.ts";
import { serve, serveOptions } from "../serving.ts";
import { checkStudy, runStudy } from "../study.ts";

export default defineCommand({
  options: z.strictObject({
    serve: z.boolean().default(true).describe("Serve the gallery and GraphQL once they are made."),
    ...serveOptions.shape,
  }),
  async run(options): Promise<void> {
    const { store, queue, gallery } = options;
    const runs = await runStudy(createRequire(import.meta.url).resolve("#package/data/studies/demo.json"), {
      store,
      queue,
      quiet: true,
    });
    checkStudy(runs);
    const reporter = new ProgressDisplay().reporter();
    reporter.note = silent.note;
    await buildGallery({ store, out: gallery, reporter, signal: interruption() }).finally(reporter.end);
    if (options.serve) await serve(options);
    else if (options.json) printJson({ runs, gallery });
    else console.log(`The gallery is in ${gallery}; "interplay serve" shows it.`);
  },
});
