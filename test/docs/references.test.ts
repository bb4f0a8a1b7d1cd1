import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { RELATION_NAMES } from "../../server/store/relations.ts";
import { interplay } from "../interplay.ts";
import { commandsOf, pages, read } from "./pages.ts";

const flagsIn = (text) => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];
const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(pages)("the links of %s lead somewhere", (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README lists every page, and the page on SQL every table and view", () => {
  expect(pages.slice(1).filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
  expect(RELATION_NAMES.filter((name) => !read("docs/sql.md").includes(`\`${name}\``))).toEqual([]);
});

test("the manual has every command, and no command or flag that does not exist", async () => {
  const flags = {};
  for (const [, command] of (await interplay(["--help"])).stdout.matchAll(/^ {2}(?!help)(\w[\w-]*)/gm))
    flags[command] = (await interplay([command, "--help"])).stdout.match(/(?<=^ {2}(-h, )?)--[a-z-]+/gm);

  const manual = pages.map(read).join("\n");
  expect(Object.keys(flags).filter((command) => !manual.includes(`interplay ${command}`))).toEqual([]);
  for (const line of pages.flatMap(commandsOf).filter((line) => line.startsWith("interplay ")))
    expect(flags[line.split(" ")[1]], line).toEqual(expect.arrayContaining(flagsIn(line)));
  const benchmarks = readdirSync("test/bench").flatMap((name) =>
    name.endsWith(".ts") ? read(`test/bench/${name}`) : [],
  );
  const known = [...Object.values(flags).flat(), ...benchmarks.flatMap(flagsIn)];
  const inProse = manual.match(/(?<=`)--[^`\n]+(?=`)/g).flatMap(flagsIn);
  expect(inProse.filter((flag) => !known.includes(flag))).toEqual([]);
});
