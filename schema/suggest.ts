import { closest } from "fastest-levenshtein";
import { UserError } from "./errors.ts";

const LISTED_NAMES = 8;

/** A part of a long name is many edits from it, and still the likeliest to be meant. */
function nearest(name: string, known: readonly string[]): string {
  const holding = known.filter((each) => each.toLowerCase().includes(name.toLowerCase()));
  return closest(name, holding.length > 0 ? holding : known);
}

/** The error for a name that does not exist, such as `unknownName("layer", "dense9", names)`. */
export function unknownName(noun: string, name: string, known: readonly string[]): UserError {
  const cure =
    known.length <= LISTED_NAMES
      ? `choose one of ${known.map((each) => `"${each}"`).join(", ")}.`
      : `did you mean "${nearest(name, known)}"?`;
  return new UserError(`There is no ${noun} "${name}"${known.length ? `; ${cure}` : "."}`);
}
