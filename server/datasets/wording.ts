const LISTED = 6;
const LISTED_LENGTH = 130;
const QUOTED_LENGTH = 60;

/** A user's text inside a message: on one line, of bounded length, with no control characters. */
export function quote(text: string): string {
  return JSON.stringify(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text);
}

export function list(texts: string[]): string {
  const shown = texts.slice(0, LISTED).map(quote);
  while (shown.length > 1 && shown.join().length > LISTED_LENGTH) shown.pop();
  const rest = texts.length - shown.length;
  return shown.join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}

/** An order that is the same in every locale, with numbers by their value. */
export function naturally(a: string, b: string): number {
  return Number(a) - Number(b) || (a < b ? -1 : Number(a > b));
}
