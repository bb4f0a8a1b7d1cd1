#!/usr/bin/env node
import { createRequire } from "node:module";
import { CommanderError, Command as Parser } from "commander";
import { asUserError } from "../../schema/errors.ts";
import type { Command } from "./command.ts";
import { printable } from "./print.ts";

const summaries: Record<string, string> = {
  demo: "Analyse bundled data, build its gallery and serve both.",
  trace: "Follow a network's AND-OR interactions through training.",
  layers: "List the places where a checkpoint can be cut.",
  detect: "Rank the interactions between a table's columns.",
  run: "Run a study: many traces and detections.",
  solve: "Split games from any source into AND and OR interactions.",
  query: "Ask the store a GraphQL query.",
  sql: "Run SQL on the store's tables.",
  serve: "Serve GraphQL, GraphiQL and the gallery.",
  build: "Build the static gallery.",
  runs: "List the runs.",
  remove: "Delete a run.",
  clean: "Delete unfinished work, the cache, and what no run needs. Nothing else may be running.",
  doctor: "Show which backends work, and why the others do not.",
  "link-tensorflow": "Build the tensorflow backend against a libtensorflow of your own.",
  worker: "Take jobs from a Redis queue.",
};

const program = new Parser("interplay")
  .description("Shows which feature interactions a neural network has learned, and when.")
  .version(createRequire(import.meta.url)("#package/package.json").version, "--version", "Print the version.")
  .helpOption("-h, --help", "Print this help.")
  .helpCommand("help [command]", "Print a command's options.")
  .exitOverride();

// SQL that opens with a comment would pass for a flag.
const words = process.argv.slice(2).map((word) => (/^--[\w-]*\s/.test(word) ? ` ${word}` : word));

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  for (const [name, summary] of Object.entries(summaries)) {
    const parser = program.command(name).description(summary);
    // Only the command that is named is imported, so that none pays for another's libraries.
    if (name !== words.find((word) => word !== "help")) continue;
    const { bindCommand } = await import("./flags.ts");
    const { default: command }: { default: Command } = await import(`./commands/${name}.ts`);
    bindCommand(parser, command);
  }
  await program.parseAsync(words, { from: "user" });
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode && 2);
  const mistake = asUserError(error);
  if (!mistake) throw error;
  const lines = mistake.message.split("\n").map((line) => `${printable(line)}\n`);
  // Exiting at once would cut short what is still on its way into a pipe.
  process.stdout.write("", () => process.stderr.write(lines.join(""), () => process.exit(process.exitCode ?? 2)));
}
