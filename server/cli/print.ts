import { once } from "node:events";
import { inspect } from "node:util";

let written = false;

export function hasWritten(): boolean {
  return written;
}

/** Waits for a slow reader, so that large output is never held in memory. */
export async function write(text: string): Promise<void> {
  written = true;
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value));
}

/** Users' text must not move the cursor or colour the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => inspect(control).slice(1, -1));
}
