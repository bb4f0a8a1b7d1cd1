import { z } from "zod";
import { path } from "../../schema/options/fields.ts";

export const DEFAULT_STORE = "data/store";

/** What every command takes. */
export const commonOptions = z.strictObject({
  store: path().default(DEFAULT_STORE).describe("The folder that holds the runs."),
  json: z.boolean().default(false).describe("Print the result as JSON."),
});

export interface Command<Options extends z.ZodObject = z.ZodObject> {
  /** Each field becomes a flag, `testData` as `--test-data`, with its description as help. A list is a row of CSV. */
  options: Options;
  /** The field that is given without a flag. */
  argument?: string;
  /** Headings of the help, each with its fields. A field stands under the first that has it. */
  sections?: Record<string, z.ZodObject>;
  run(options: z.output<Options> & z.output<typeof commonOptions>): Promise<void>;
}

export function defineCommand<Options extends z.ZodObject>(command: Command<Options>): Command<Options> {
  return command;
}
