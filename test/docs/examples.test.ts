import { exec } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import sharp from "sharp";
import { beforeAll, describe, expect, test } from "vitest";
import { ask, localGraphQL } from "../../server/http/local.ts";
import { Layout } from "../../server/store/layout.ts";
import { Reader } from "../../server/store/reader.ts";
import { interplayJson, main } from "../interplay.ts";
import { scratch } from "../scratch.ts";
import { writeTable } from "../tables.ts";
import { blocks, commandsOf, pages } from "./pages.ts";

/** The pages that follow on from one another, and need no file but those that they make. */
const TUTORIAL = ["trace", "questions", "sql", "graphql"].map((name) => `docs/${name}.md`);

/** What needs another program or the network, takes minutes, or never ends. Only its flags are checked. */
const NOT_RUN =
  /^(?!interplay |echo |printf )|^interplay (demo|serve|doctor|link-tensorflow|run data\/studies)|--queue/;

const PENGUIN = {
  Island: "Dream",
  "Beak Length (mm)": 49,
  "Beak Depth (mm)": 18,
  "Flipper Length (mm)": 195,
  "Body Mass (g)": 3700,
  Sex: "MALE",
};

const runnable = (page) => commandsOf(page).filter((line) => !NOT_RUN.test(line));
const leaves = (value) =>
  typeof value === "object" && value !== null ? Object.values(value).flatMap(leaves) : [value];

async function run(lines, cwd) {
  const env = { ...process.env, NODE: process.execPath, MAIN: main };
  for (const line of lines) await promisify(exec)(line.replace(/^interplay/, '"$NODE" "$MAIN"'), { cwd, env });
}

async function expectQueriesToAnswer(page, cwd) {
  for (const query of blocks(page, "graphql")) {
    const { data } = await interplayJson(["query", query, "--variables", JSON.stringify({ penguin: PENGUIN })], {
      cwd,
    });
    expect(leaves(data), query).not.toEqual([]);
  }
  for (const sql of blocks(page, "sql")) expect(await interplayJson(["sql", sql], { cwd }), sql).not.toEqual([]);
}

describe("as they are written", () => {
  const cwd = scratch();

  beforeAll(async () => {
    writeFileSync(join(cwd, "study.json"), blocks("docs/trace.md", "json")[0]);
    await run(TUTORIAL.flatMap(runnable), cwd);
  }, 600_000);

  test("each of the ten questions has the same answer in both languages", async () => {
    const yoga = localGraphQL(new Reader(new Layout(join(cwd, "data/store"))));
    const [queries, statements] = ["graphql", "sql"].map((language) => blocks("docs/questions.md", language));
    expect([queries.length, statements.length]).toEqual([10, 10]);
    for (const [index, query] of queries.entries()) {
      const { data, errors } = await ask(yoga, query);
      const answer = leaves(await interplayJson(["sql", statements[index]], { cwd }));
      expect([errors, answer.length > 0], query).toEqual([undefined, true]);
      expect(leaves(data), query).toEqual(
        answer.map((value) => (typeof value === "number" ? expect.closeTo(value, 9) : value)),
      );
    }
  });

  test("the queries of the page on GraphQL answer", () => expectQueriesToAnswer("docs/graphql.md", cwd));
});

describe("on stand-ins for the reader's files, with less training", () => {
  const cwd = scratch();
  const at = (name) => join(cwd, name);

  function shortened(line) {
    const own = line.replace(/\w+\.xlsx/, "houses.csv").replace(/--layer \w+/, "--layer 6");
    if (own.includes("--checkpoints")) return `${own} --samples 2 --components 3 --heatmaps 1`;
    if (own.startsWith("interplay trace")) return `${own} --samples 2 --components 3 --epochs 3 --limit 100`;
    if (own.startsWith("interplay detect --data")) return `${own} --steps 10 --limit 100 --no-cutoff`;
    return own;
  }

  beforeAll(async () => {
    writeFileSync(
      at("houses.csv"),
      readFileSync(writeTable(cwd), "utf8").replace(/.*/, "order,a,b,c,colour,price,sign"),
    );
    cpSync("test/fixtures/imported/cnn", at("checkpoints"), { recursive: true });
    for (const name of ["inputs", "train", "test"]) cpSync(at("checkpoints/data.npz"), at(`${name}.npz`));
    for (let shade = 0; shade < 20; shade++) {
      const folder = at(`photos/${shade < 10 ? "dark" : "light"}`);
      mkdirSync(folder, { recursive: true });
      const background = { r: 12 * shade, g: 0, b: 0 };
      await sharp({ create: { width: 16, height: 16, channels: 3, background } }).toFile(join(folder, `${shade}.png`));
    }
  });

  const others = pages.filter((page) => !TUTORIAL.includes(page));
  test.each(others.filter((page) => runnable(page).length + blocks(page, "graphql|sql").length > 0))(
    "the examples of %s run",
    async (page) => {
      await run(runnable(page).map(shortened), cwd);
      await expectQueriesToAnswer(page, cwd);
    },
  );
});
