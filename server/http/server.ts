import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf, UserError } from "../../schema/errors.ts";
import { type ComputeOptions, openCompute } from "../jobs/compute.ts";
import { redactor } from "../jobs/paths.ts";
import { Layout } from "../store/layout.ts";
import { Reader } from "../store/reader.ts";
import { type AccessOptions, checkAccess, isKnownHost } from "./access.ts";
import { EXAMPLES } from "./examples.ts";
import { galleryHandler } from "./gallery.ts";
import { createGraphQL } from "./graphql.ts";

/** Low enough to keep the server under 1 GB. */
const MAX_COST = 2 ** 23;

export interface ServerOptions extends AccessOptions, ComputeOptions {
  port: number;
  /** The folder that is served, if a gallery is there. */
  gallery?: string;
  timeout: number;
}

export interface Server {
  url: string;
  close(): Promise<void>;
}

function answer(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(text);
}

export async function listen(options: ServerOptions): Promise<Server> {
  const layout = new Layout(options.store);
  const store = new Reader(layout);
  const redact = redactor([layout.root, options.paths.folder]);
  const compute = await openCompute({ ...options, redact });
  const yoga = createGraphQL({
    maxCost: MAX_COST,
    timeoutSeconds: options.timeout,
    redact,
    servicesFor: (request) => ({
      store,
      compute: async (access) => {
        checkAccess(request, access, options);
        return compute;
      },
    }),
    graphiql: { title: "Interplay", defaultTabs: EXAMPLES.map((query) => ({ query })) },
    // Megabytes of script, which only a browser needs.
    renderGraphiQL: async (page) => (await import("@graphql-yoga/render-graphiql")).renderGraphiQL(page),
  });
  const gallery = options.gallery === undefined ? undefined : galleryHandler(options.gallery);

  const route: RequestListener = (request, response) => {
    response.setHeader("x-content-type-options", "nosniff");
    const missing = (): void =>
      answer(response, 404, 'Not found. "interplay build" makes the gallery, and GraphQL is at /graphql.');
    if (!isKnownHost(request.headers.host, options))
      answer(response, 403, "This server does not answer to that name; add it to --allow-hosts.");
    else if (request.url?.split("?")[0] === "/graphql") yoga(request, response);
    else if (gallery) gallery(request, response, missing);
    else missing();
  };

  const server = createServer(route).listen(options.port, options.host);
  await once(server, "listening").catch(async (error) => {
    await compute.close();
    throw new UserError(`The server cannot listen there (${messageOf(error)}); choose another --port or --host.`);
  });
  const { address, family, port } = server.address() as AddressInfo;
  return {
    url: `http://${family === "IPv6" ? `[${address}]` : address}:${port}`,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await compute.close();
    },
  };
}
