import { basename } from "node:path";
import { csvFormatRow } from "d3-dsv";
import type { z } from "zod";
import { describeOptions, flagOf } from "./describe.ts";

export function quote(word: string): string {
  return /^[\w.,:/+=@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The shell command for some options. It is published, so it has files' names and not their paths. */
export function commandOf(
  name: string,
  schema: z.ZodObject,
  options: Record<string, unknown>,
  argument?: string,
): string {
  const words = describeOptions(schema).flatMap((field) => {
    const value = options[field.name];
    if (value === undefined || JSON.stringify(value) === JSON.stringify(field.default)) return [];
    const flag = flagOf(field.name);
    if (typeof value === "boolean") return value ? flag : flag.replace("--", "--no-");
    const text = [value].flat().map((item) => (field.path ? basename(String(item)) : String(item)));
    return [...(field.name === argument ? [] : [flag]), quote(field.list ? csvFormatRow(text) : text[0])];
  });
  return ["interplay", name, ...words].join(" ");
}
