/** JSON that cannot end the script element that holds it. */
export function embed(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

/** A user's text for an attribute. Astro leaves a string that looks like an address unescaped, but not an object. */
export function attribute(text: string | null): string | null {
  return text && Object(text);
}
