import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licences of the packages that these bundled files come from. */
export function licencesOf(files: string[]): string {
  const packages = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...packages].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder).flatMap((file) =>
      /^licen[cs]e/i.test(file) ? readFileSync(join(folder, file), "utf8") : [],
    );
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  return notices.join(`\n\n${"-".repeat(80)}\n\n`);
}
