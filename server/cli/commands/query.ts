import { text } from "node:stream/consumers";
import type { GraphQLFormattedError } from "graphql";
import { z } from "zod";
import { UserError } from "../../../schema/errors.ts";
import { ask, localGraphQL } from "../../http/local.ts";
import type { openCompute } from "../../jobs/compute.ts";
import { Layout } from "../../store/layout.ts";
import { Reader } from "../../store/reader.ts";
import { defineCommand } from "../command.ts";

type Workers = Awaited<ReturnType<typeof openCompute>>;

function parseVariables(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new UserError('--variables is not JSON; give an object such as \'{"run": "…"}\'.');
  }
}

/** An error with no path is in the query's text. */
function describeError({ message, path, locations }: GraphQLFormattedError): string {
  return path || !locations?.length ? message : `Line ${locations[0].line}, column ${locations[0].column}: ${message}`;
}

async function startWorkers(store: string): Promise<Workers> {
  const [{ openCompute }, { pathRules, workersOf }] = await Promise.all([
    import("../../jobs/compute.ts"),
    import("../workers.ts"),
  ]);
  return openCompute({ ...workersOf(store), paths: pathRules(".") });
}

/** No server outlives this command, so it sees its own jobs through. */
async function finish(workers: Workers): Promise<string[]> {
  for (const { id } of workers.jobs()) for await (const _ of workers.watch(id));
  await workers.close();
  return workers.jobs().flatMap(({ error }) => error ?? []);
}

export default defineCommand({
  options: z.strictObject({
    query: z.string().describe("A GraphQL query, or - to read one from standard input."),
    variables: z.string().default("{}").describe("Its variables, as JSON."),
  }),
  argument: "query",
  async run({ query, variables, store, json }): Promise<void> {
    const layout = new Layout(store);
    if (!layout.isStore()) console.error(`${store} has no runs.`);
    const reader = new Reader(layout);
    let workers: Promise<Workers> | undefined;
    const yoga = localGraphQL(reader, () => (workers ??= startWorkers(layout.root)));
    const result = await ask(yoga, query === "-" ? await text(process.stdin) : query, parseVariables(variables));
    if (json || result.data) console.log(JSON.stringify(result, null, json ? 0 : 2));
    for (const { message } of reader.problems()) console.error(message);
    const failures = [...new Set(result.errors?.map(describeError)), ...(workers ? await finish(await workers) : [])];
    if (failures.length > 0) throw new UserError(failures.join("\n"));
  },
});
