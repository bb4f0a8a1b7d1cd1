import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../../schema/errors.ts";
import { path, wholeNumber } from "../../schema/options/fields.ts";
import { isExposed } from "../http/access.ts";
import { listen } from "../http/server.ts";
import { interruption } from "./interruption.ts";
import { printJson } from "./print.ts";
import { pathRules, workersOf, workOptions } from "./workers.ts";

export const serveOptions = z.strictObject({
  port: wholeNumber(0, 65_535).default(4000).describe("The port; 0 takes a free one."),
  host: z
    .string()
    .min(1)
    .default("127.0.0.1")
    .describe("The address to listen on. Beyond loopback, computing needs a token."),
  allowHosts: z
    .array(z.string())
    .default([])
    .describe("Names by which clients may reach the server. Computing then needs a token."),
  readOnly: z.boolean().default(false).describe("Turn mutations and `explain` off."),
  dataRoot: path().default(".").describe("The only folder in which clients may name data and checkpoints."),
  gallery: path().default("gallery").describe("The built gallery, served under the base that it was built for."),
  timeout: z.number().positive().max(86_400).default(60).describe("Seconds after which a request is stopped."),
  ...workOptions.shape,
});

/** Serves until the command is interrupted. */
export async function serve(options: z.output<typeof serveOptions> & { store: string; json: boolean }): Promise<void> {
  if (!existsSync(options.dataRoot)) throw new UserError(`--data-root names ${options.dataRoot}, which is not there.`);
  // From the environment, since a flag would show in every user's process list.
  const given = process.env.INTERPLAY_TOKEN || undefined;
  const made = !given && isExposed(options) ? randomBytes(24).toString("base64url") : undefined;
  const server = await listen({
    ...options,
    ...workersOf(options.store),
    token: given ?? made,
    paths: { ...pathRules(options.dataRoot), confined: true },
  });
  const stopped = once(interruption(), "abort");
  if (options.json) printJson({ gallery: `${server.url}/`, graphql: `${server.url}/graphql`, token: made });
  else {
    const hint = existsSync(join(options.gallery, "index.html")) ? "" : ' (once "interplay build" has made it)';
    console.log(`Gallery   ${server.url}/${hint}\nGraphiQL  ${server.url}/graphql`);
    if (made && !options.readOnly) console.log(`Token     ${made} (set INTERPLAY_TOKEN to choose your own)`);
  }
  await stopped;
  await server.close();
}
