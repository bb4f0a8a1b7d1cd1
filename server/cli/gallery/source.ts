import { messageOf, UserError } from "../../../schema/errors.ts";

/** Answers the JSON of a GraphQL request with the JSON of its result. */
export type Source = (body: string) => Promise<string>;

export interface Origin {
  store: string;
  /** Takes the store's place. */
  endpoint?: string;
}

function post(body: string): RequestInit {
  return { method: "POST", headers: { "content-type": "application/json" }, body };
}

function remote(endpoint: string): Source {
  const refuse = (reason: string): never => {
    throw new UserError(`${endpoint} ${reason}; give the /graphql address of a running "interplay serve".`);
  };
  return async (body) => {
    const lost = (error: Error): never => refuse(`cannot be reached (${messageOf(error.cause ?? error)})`);
    const response = await fetch(endpoint, post(body)).catch(lost);
    const isJson = response.headers.get("content-type")?.includes("json");
    return isJson ? response.text().catch(lost) : refuse(`answers with no GraphQL (status ${response.status})`);
  };
}

export async function openSource({ store, endpoint }: Origin): Promise<Source> {
  if (endpoint) return remote(endpoint);
  const [{ localGraphQL }, { Layout }, { Reader }] = await Promise.all([
    import("../../http/local.ts"),
    import("../../store/layout.ts"),
    import("../../store/reader.ts"),
  ]);
  const yoga = localGraphQL(new Reader(new Layout(store)));
  return async (body) => (await yoga.fetch("http://localhost/graphql", post(body))).text();
}

export async function ask<Data>(source: Source, query: string, variables?: object): Promise<Data> {
  const { data, errors } = JSON.parse(await source(JSON.stringify({ query, variables })));
  if (errors || !data) throw new UserError(errors?.[0]?.message ?? "The endpoint gave no data; check its address.");
  return data;
}
