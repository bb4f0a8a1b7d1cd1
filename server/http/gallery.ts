import { existsSync, readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { GALLERY_MARKER } from "../../schema/gallery.ts";

type Handler = (request: IncomingMessage, response: ServerResponse, missing: () => void) => void;

/** Serves a gallery under the path that it was built for. Each request looks anew, so a new build shows at once. */
export function galleryHandler(folder: string): Handler {
  const files = sirv(folder, { dev: true, etag: true });
  const marker = join(folder, GALLERY_MARKER);
  return (request, response, missing) => {
    const base = (existsSync(marker) && encodeURI(readFileSync(marker, "utf8").trim())) || "/";
    const { url = "/" } = request;
    if (url.startsWith(base)) files(Object.assign(request, { url: url.slice(base.length - 1) }), response, missing);
    else if (url === "/" || `${url}/` === base) response.writeHead(302, { location: base }).end();
    else missing();
  };
}
