import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, realpath, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { UserError } from "../../../schema/errors.ts";
import { GALLERY_MARKER } from "../../../schema/gallery.ts";

/**
 * Has `build` make a site in a staging folder beside `out`, and then swaps its entries for those of the same names in
 * `out`. Every gallery has the same entries, so nothing of the last one stays, while a `.git` or `CNAME` does.
 */
export async function replaceGallery(
  out: string,
  base: string,
  build: (folder: string) => Promise<void>,
): Promise<void> {
  const target = existsSync(out) ? await realpath(out) : resolve(out);
  const before = existsSync(target) ? await readdir(target) : [];
  if (!before.includes(GALLERY_MARKER) && before.some((name) => name !== ".git")) {
    throw new UserError(`${out} holds files that are no gallery; give --out a new or empty folder.`);
  }
  await mkdir(dirname(target), { recursive: true });
  const staging = await mkdtemp(join(dirname(target), `.${basename(target)}-`));
  try {
    const site = join(staging, "site");
    await mkdir(site);
    await build(site);
    // Without .nojekyll, GitHub Pages leaves out names that start with an underscore.
    await writeFile(join(site, ".nojekyll"), "");
    await writeFile(join(site, GALLERY_MARKER), base);
    await mkdir(target, { recursive: true });
    for (const name of (await readdir(site)).sort()) {
      if (existsSync(join(target, name))) await rename(join(target, name), join(staging, `previous-${name}`));
      await rename(join(site, name), join(target, name));
    }
  } finally {
    await rm(staging, { recursive: true, force: true, maxRetries: 3 });
  }
}
