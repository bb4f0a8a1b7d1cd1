import { UserError } from "../../schema/errors.ts";

/** Aborted by Ctrl-C or SIGTERM, so that workers are stopped before the command ends. A second one ends it at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const [name, status] of Object.entries({ SIGINT: 130, SIGTERM: 143 })) {
    process.once(name, () => {
      process.exitCode = status;
      controller.abort(new UserError("Interrupted; repeat the command to finish."));
    });
  }
  return controller.signal;
}
