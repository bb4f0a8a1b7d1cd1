import { z } from "zod";
import { path } from "../../../schema/options/fields.ts";
import { defineCommand } from "../command.ts";
import { buildGallery } from "../gallery/build.ts";
import { interruption } from "../interruption.ts";
import { printJson } from "../print.ts";
import { ProgressDisplay } from "../progress.ts";

export default defineCommand({
  options: z.strictObject({
    out: path().default("gallery").describe("The folder to write: a new one, or an earlier gallery."),
    base: z
      .string()
      .regex(/^(?!.*(^|\/)\.\.?(\/|$))[\w.~/-]*$/, "expected the path part of an address, such as /my-repository/")
      .default("/")
      .describe("The path under which it will be served, such as /my-repository/ on GitHub Pages."),
    runs: z.array(z.string().min(1)).optional().describe("Publish only these runs: ids, their starts, or names."),
    endpoint: z
      .url({ protocol: /^https?$/, error: "expected an address such as http://localhost:4000/graphql" })
      .optional()
      .describe('The GraphQL address of an "interplay serve", in place of the store.'),
    withData: z.boolean().default(false).describe("Publish the runs' Parquet files too."),
  }),
  async run({ json, ...options }): Promise<void> {
    const reporter = new ProgressDisplay().reporter();
    const gallery = await buildGallery({ ...options, reporter, signal: interruption() }).finally(reporter.end);
    if (json) printJson(gallery);
    else console.log(`The gallery is in ${gallery.out}.`);
  },
});
