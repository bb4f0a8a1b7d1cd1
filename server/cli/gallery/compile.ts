// Compiles site/ into dist/site/, so that `interplay build` only has to draw pages: npm run build:site
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { AstroIntegration } from "astro";
import { licencesOf } from "../licences.ts";

/** The real base is not known yet. It takes this one's place as each file of a gallery is written. */
const BASE = "/base-7c1e09d4a5b3/";

// Astro reads these as it loads, and would let a BASE_URL that is there for some other purpose override its own.
Object.assign(process.env, { NODE_ENV: "production", ASTRO_TELEMETRY_DISABLED: "1" });
delete process.env.BASE_URL;
const { build } = await import("astro");

const adapter: AstroIntegration = {
  name: "interplay",
  hooks: {
    "astro:config:done": ({ setAdapter }) =>
      setAdapter({
        name: "interplay",
        serverEntrypoint: resolve("site/render/entry.ts"),
        entrypointResolution: "auto",
        supportedAstroFeatures: { serverOutput: "stable", sharpImageService: "stable" },
      }),
  },
};

const bundled: string[] = [];

await build({
  configFile: false,
  srcDir: "site",
  outDir: "dist/site",
  output: "server",
  adapter,
  base: BASE,
  logLevel: "warn",
  // The default would drop the space where a line breaks beside an element.
  compressHTML: true,
  build: { assets: "assets", inlineStylesheets: "never" },
  image: { service: { entrypoint: "astro/assets/services/noop" } },
  vite: {
    ssr: { external: ["sharp"], noExternal: true },
    css: { postcss: {} },
    build: { reportCompressedSize: false },
    plugins: [
      {
        name: "licences",
        buildEnd(): void {
          bundled.push(...[...this.getModuleIds()].filter((id) => !id.startsWith("\0")));
        },
      },
    ],
  },
});
// Among the assets, since every gallery passes on some of these scripts and the font.
writeFileSync("dist/site/client/assets/LICENSES.txt", licencesOf(bundled));
