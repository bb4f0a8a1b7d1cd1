// Builds dist/ from the command's source: npm run build:server
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { licencesOf } from "./licences.ts";

/** These come as hundreds of small files, which take Node longer to load than most commands take to run. */
const BUNDLED = [
  "@duckdb/node-api",
  "@pothos/core",
  "commander",
  "d3-dsv",
  "dataloader",
  "graphql",
  "graphql-yoga",
  "ml-matrix",
  "p-limit",
  "zod",
];

const { dependencies, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

const { metafile } = await build({
  entryPoints: ["server/cli/main.ts", "server/**/*.entry.ts"],
  outbase: "server",
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  platform: "node",
  format: "esm",
  target: "node26",
  mainFields: ["module", "main"],
  external: Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => !BUNDLED.includes(name)),
  // The CommonJS among them calls `require`, which an ES module lacks.
  banner: {
    js: 'import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);',
  },
  metafile: true,
  logLevel: "error",
});

for (const name of readdirSync("dist/chunks"))
  if (!(`dist/chunks/${name}` in metafile.outputs)) rmSync(join("dist/chunks", name));

writeFileSync("dist/LICENSES.txt", licencesOf(Object.keys(metafile.inputs)));
