import { Option, type Command as Parser } from "commander";
import { csvParseRows } from "d3-dsv";
import { UserError } from "../../schema/errors.ts";
import { describeOptions, flagOf, type OptionField } from "../../schema/options/describe.ts";
import { parseOptions } from "../../schema/options/parse.ts";
import { type Command, commonOptions } from "./command.ts";

/** Text that is no number stays text, so that the schema's complaint can quote it. */
function readValue(field: OptionField, text: string): string | number {
  return field.type === "string" || text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
}

/** A list's flag may be repeated, and an item in double quotes may hold commas. */
function readFlag(field: OptionField, text: string, earlier: unknown[] = []): unknown {
  if (/^--[a-z]/.test(text)) throw new UserError(`${flagOf(field.name)} needs a value before ${text}.`);
  if (!field.list) return readValue(field, text);
  const items = text === "" ? [text] : csvParseRows(text).flat();
  return [...earlier, ...items.map((item) => readValue(field, item.trim()))];
}

function flagsFor(field: OptionField): Option[] {
  const flag = flagOf(field.name);
  if (field.type === "boolean") {
    const on = new Option(flag, field.description);
    return field.default === false ? [on] : [on, new Option(flag.replace("--", "--no-"), `Turns ${flag} off.`)];
  }
  const placeholder = field.choices ? "name" : field.path ? "path" : field.type === "string" ? "text" : "number";
  const choices = field.choices ? ` One of ${field.choices.join(", ")}.` : "";
  const fallback = String(field.default ?? "");
  const option = new Option(
    `${flag} <${placeholder}${field.list ? ",…" : ""}>`,
    field.description + choices + (fallback && ` Default: ${fallback}`),
  );
  return [option.argParser((text, earlier) => readFlag(field, text, earlier as unknown[] | undefined))];
}

/** Gives the parser a flag for each of the command's options, and runs the command on what they validate to. */
export function bindCommand(parser: Parser, command: Command): void {
  const { argument, sections = {} } = command;
  const options = command.options.safeExtend(commonOptions.shape);
  const fields = describeOptions(options);
  for (const field of fields) {
    const heading = Object.keys(sections).find((name) => field.name in sections[name].shape) ?? "Options";
    if (field.name === argument) parser.argument(`<${field.name}>`, field.description);
    else for (const flag of flagsFor(field)) parser.addOption(flag.helpGroup(`${heading}:`));
  }
  if (fields.some(({ list }) => list))
    parser.addHelpText("after", `\nIn a list, an item with a comma goes in double quotes: '"City, State",zip'`);
  parser.allowExcessArguments().action(async () => {
    const stray = parser.args.at(argument ? 1 : 0);
    if (stray !== undefined)
      throw new UserError(`"${stray}" belongs to no option; give its flag, or put a value with spaces in quotes.`);
    const given = { ...parser.opts(), ...(argument && { [argument]: parser.args[0] }) };
    await command.run(parseOptions(options, given, flagOf) as Parameters<Command["run"]>[0]);
  });
}
