import type { MiddlewareHandler } from "astro";

/** Astro would log a page's error and answer with status 500. The build wants the error itself. */
export const onRequest: MiddlewareHandler = ({ locals }, next) =>
  next().catch((error) => {
    locals.error = error;
    return new Response();
  });
