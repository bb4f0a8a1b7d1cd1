import { readdirSync, readFileSync } from "node:fs";

export const pages = [
  "README.md",
  ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

export const read = (page) => readFileSync(page, "utf8");

/** `language` may list several, as "sh|console". */
export const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`(?:${language})\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);

/** A page's shell commands, without their prompts and comments. */
export const commandsOf = (page) =>
  blocks(page, "sh|console")
    .flatMap((code) => code.trimEnd().split(/\n(?=\S)/))
    .map((line) => line.replace(/^(\$ )?(npx )?/, "").replace(/ +# .*/, ""));
