import { z } from "zod";
import { path } from "../../../schema/options/fields.ts";
import { silent } from "../../../schema/progress.ts";
import { linkTensorflow } from "../../models/backends/link.ts";
import { defineCommand } from "../command.ts";
import { printJson } from "../print.ts";

export default defineCommand({
  options: z.strictObject({
    prefix: path().describe("The folder with libtensorflow's lib and include, such as a conda environment."),
  }),
  argument: "prefix",
  async run({ prefix, json }): Promise<void> {
    const version = await linkTensorflow(prefix, { ...silent, note: console.error });
    if (json) printJson({ version });
    else console.log(`The tensorflow backend now runs on libtensorflow ${version}; "interplay doctor" tries it.`);
  },
});
