import type { z } from "zod";
import { UserError } from "../errors.ts";
import { unknownName } from "../suggest.ts";

/** Validates options from any source. `spell` writes a field's name as that source does, such as `--test-data`. */
export function parseOptions<Options extends z.ZodObject>(
  options: Options,
  given: unknown,
  spell: (field: string) => string = (field) => `"${field}"`,
): z.output<Options> {
  const { data, error } = options.safeParse(given, { reportInput: true });
  if (!error) return data;
  const [issue] = error.issues;
  if (issue.code === "unrecognized_keys") throw unknownName("option", issue.keys[0], Object.keys(options.shape));
  if (issue.path.length === 0) throw new UserError(`${issue.message}.`);
  const field = spell(String(issue.path[0]));
  if (issue.input === undefined) throw new UserError(`${field} is required.`);
  const expectation = issue.message.replace(/^[\w ]+: |, received \w+$/g, "").replaceAll('"|"', '", "');
  throw new UserError(`${field} cannot be ${JSON.stringify(issue.input)}: ${expectation}.`);
}
