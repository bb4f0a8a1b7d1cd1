import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import axe from "axe-core";
import { csvParse } from "d3-dsv";
import { parseHTML } from "linkedom";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { ask, localGraphQL } from "../../server/http/local.ts";
import { Layout } from "../../server/store/layout.ts";
import { Reader } from "../../server/store/reader.ts";
import { interplayJson } from "../interplay.ts";
import { skipIfMissing } from "../requirements.ts";
import { scratch } from "../scratch.ts";
import { filesIn } from "../tables.ts";
import { firstLoad, launch, noChromium, serveFolder } from "./browser.ts";
import { ADDRESS, everyKindOfRun, FORMULA, MARKUP, NUMBERED } from "./store.ts";

const BASE = "/some/repository/";
const out = join(scratch(), "gallery");
let made, yoga, server, browser;

beforeAll(async () => {
  made = await everyKindOfRun();
  await interplayJson(["build", "--store", made.store, "--out", out, "--base", BASE]);
  yoga = localGraphQL(new Reader(new Layout(made.store)));
  server = await serveFolder(out, BASE);
}, 600_000);
afterAll(() => server?.close());

const runPath = (name) => `runs/${made.runs[name].id}/`;
const samplePath = (name) => `${runPath(name)}samples/${made.runs[name].samples.at(-1).id}/`;
const documentAt = (path) => parseHTML(readFileSync(join(out, path, "index.html"), "utf8")).document;
const everyPage = () => filesIn(out).flatMap((file) => (file.endsWith(".html") ? relative(out, join(file, "..")) : []));

async function stored(name, fields) {
  const { id, samples } = made.runs[name];
  const { data, errors } = await ask(yoga, `{ run(id: "${id}") { sample(id: ${samples.at(-1).id}) { ${fields} } } }`);
  expect(errors).toBeUndefined();
  return data.run.sample;
}

describe("without scripts", () => {
  test("every link and picture leads to a file under the base", () => {
    const links = everyPage().flatMap((path) =>
      [...documentAt(path).querySelectorAll("[href], [src]")].map(
        (each) => each.getAttribute("href") ?? each.getAttribute("src"),
      ),
    );
    const inside = [...new Set(links)].filter((link) => !/^(#|data:)/.test(link));
    const fileOf = (link) =>
      link
        .replace(/[?#].*/, "")
        .replace(/\/$/, "/index.html")
        .slice(BASE.length);
    expect(inside.length).toBeGreaterThan(40);
    expect(inside.filter((link) => !link.startsWith(BASE) || !existsSync(join(out, fileOf(link))))).toEqual([]);
  });

  test.each([
    ["table", "strongest trajectories epochs players match shapley"],
    ["columns", "strongest trajectories epochs match shapley"],
    ["image", "strongest trajectories epochs players match shapley"],
    ["text", "strongest trajectories epochs players match shapley"],
    ["cloud", "strongest trajectories epochs players match shapley"],
    ["games", "strongest match shapley"],
  ])("a sample of %s has its figures drawn", (name, ids) => {
    const drawn = [...documentAt(samplePath(name)).querySelectorAll("figure")].filter((figure) =>
      figure.querySelector("svg path, svg rect, .tile"),
    );
    expect(drawn.map(({ id }) => id).join(" ")).toBe(ids);
  });

  test("runs have the paper's analyses, and detections theirs", () => {
    const ids = (name) => [...documentAt(runPath(name)).querySelectorAll("figure")].map(({ id }) => id);
    const analyses = [
      "loss",
      "groups",
      "groups-by-order",
      "strength",
      "spectrum",
      "sparsity",
      "approximation",
      "similarity",
    ];
    expect(ids("table")).toEqual(expect.arrayContaining(analyses));
    expect(ids("columns")).toContain("overlap");
    expect(ids("detection")).toEqual(expect.arrayContaining(["pairs", "sets", "cutoff", "joint-1"]));
    // F5 has eight true pairs, marked on both sides of the diagonal.
    expect(documentAt(runPath("detection")).querySelectorAll('#pairs g[stroke="var(--ink)"] rect')).toHaveLength(16);
  });

  test("the query under each figure runs", async () => {
    const paths = [
      "",
      runPath("table"),
      runPath("columns"),
      runPath("detection"),
      ...["columns", "cloud", "games"].map(samplePath),
    ];
    const queries = new Set(
      paths.flatMap((path) => [...documentAt(path).querySelectorAll("figure code")].map((code) => code.textContent)),
    );
    expect(queries.size).toBeGreaterThan(30);
    for (const query of queries) expect((await ask(yoga, query)).errors, query).toBeUndefined();
  });

  test("columns that are named by numbers keep their places, so a map marks its own player", () => {
    const page = documentAt(samplePath("numbered"));
    const texts = (within, selector) => [...within.querySelectorAll(selector)].map((each) => each.textContent);
    expect(texts(page, ".input dt")).toEqual(NUMBERED);
    const tiles = [...page.querySelectorAll("#strongest .tile")];
    expect(tiles.length).toBeGreaterThan(2);
    for (const tile of tiles) {
      const players = texts(tile, ".name")[0].match(/size|\d+/g);
      expect(texts(tile, "b[style]").sort()).toEqual(players.sort());
    }
  });

  test("a figure says so where its maps are from another epoch", () => {
    const remark = (name) => documentAt(samplePath(name)).querySelector("#epochs .legend")?.textContent;
    expect(remark("cloud")).toContain("Maps are from epoch 2;");
    expect([remark("table"), remark("columns")]).toEqual([undefined, undefined]);
  });

  test("a class that looks like an address stays inside its attribute", () => {
    const page = documentAt(runPath("numbered"));
    const values = (selector, name) => [...page.querySelectorAll(selector)].map((each) => each.getAttribute(name));
    const classes = [`${ADDRESS}0`, `${ADDRESS}1`];
    expect(values(".samples li", "data-label")).toEqual(classes);
    expect(values("[name=label] option", "value")).toEqual(["", ...classes]);
  });

  test("no file names a path of this machine", () => {
    const paths = [made.store, made.files, out, process.cwd()];
    expect(filesIn(out).filter((file) => paths.some((path) => readFileSync(file).includes(path)))).toEqual([]);
  });
});

describe("in Chromium", () => {
  beforeEach(async (context) => {
    skipIfMissing(context, noChromium);
    browser ??= await launch();
  });
  afterAll(() => browser?.close());

  /** Fails the test on a console error, a failed request or a request to another host. */
  async function visit(path, use, options = {}) {
    const page = await browser.newPage(options);
    const faults = [];
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(server.url) && faults.push(request.url()),
    );
    await page.goto(server.url + path);
    await use(page).finally(() => page.close());
    expect(faults).toEqual([]);
  }

  async function download(page, figure, format) {
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.click(`#${figure} [data-download=${format}]`),
    ]);
    return readFileSync(await file.path(), "utf8");
  }

  const frames = (page) =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const readout = async (page, id) => Number(await page.getAttribute(`#${id}`, "data-value"));

  async function violationsOf(page) {
    const { violations } = await page.evaluate(`${axe.source}; axe.run({ resultTypes: ["violations"] })`);
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  }

  const PAGES = [
    ["the front page", () => ""],
    ["a model", () => "models/mlp-5/"],
    ["a data set", () => "datasets/f5/"],
    ["the comparison", () => "compare/"],
    ...["columns", "image", "text", "cloud", "games", "detection"].map((name) => [
      `a run of ${name}`,
      () => runPath(name),
    ]),
    ...["table", "columns", "image", "text", "cloud", "games"].map((name) => [
      `a sample of ${name}`,
      () => `${samplePath(name)}?interaction=AND-0`,
    ]),
  ].map(([title, path], index) => ({ title, path, colorScheme: index % 2 ? "dark" : "light" }));

  test.each(PAGES)("$title is accessible in $colorScheme, and fits a phone", ({ path, colorScheme }) =>
    visit(
      path(),
      async (page) => {
        if (path().includes("?")) await page.waitForSelector(".switchboard .chosen");
        await frames(page);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
        expect(await violationsOf(page)).toEqual([]);
      },
      { colorScheme, viewport: { width: 375, height: 700 } },
    ),
  );

  test("a sample's first load is small, and leaves its data for later", async () => {
    expect(await firstLoad(browser, server.url + samplePath("image"))).toBeLessThan(300_000);
    await visit(samplePath("image"), async (page) => {
      await frames(page);
      const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
      expect(loaded.filter((name) => name.endsWith(".json"))).toEqual([]);
    });
  });

  test("the slider and the switches give the stored numbers, by keyboard, and the address holds them", async () => {
    const { game } = await stored(
      "image",
      "game(epoch: 9) { outputs reconstruction(top: 15) shapley { exact } interactions(first: 1) { utility } }",
    );
    const mask = 0b1111111111 & ~0b1001;
    const check = async (page) => {
      await page.waitForSelector("[name=player][value='3']:not(:checked)");
      await expect.poll(() => readout(page, "output"), { timeout: 20_000 }).toBeCloseTo(game.outputs[mask], 4);
      expect(await readout(page, "sum")).toBeCloseTo(game.reconstruction[mask], 4);
    };
    await visit(samplePath("image"), async (page) => {
      for (const [selector, key, address] of [
        ["#epoch", "ArrowLeft", /epoch=10/],
        ["#epoch", "ArrowLeft", /epoch=9/],
        ["#top", "ArrowLeft", /top=15/],
        ["[name=player][value='0']", "Space", /off=0/],
        ["[name=player][value='3']", "Space", /\?epoch=9&off=0,3&top=15$/],
      ]) {
        await page.press(selector, key);
        await page.waitForURL(address);
      }
      await check(page);
      const shapley = csvParse(await download(page, "shapley", "csv"));
      for (const { player, value } of shapley)
        expect(Number(value)).toBeCloseTo(game.shapley.exact[player.slice(1)], 9);
      const masks = csvParse(await download(page, "match", "csv"));
      expect(masks).toHaveLength(1024);
      for (const { mask, sum } of masks) expect(Number(sum)).toBeCloseTo(game.reconstruction[mask], 4);
      const shown = (await page.textContent("#strongest strong")).replace("−", "-");
      expect(Number(shown)).toBe(Number(game.interactions[0].utility.toPrecision(3)));
      await page.reload();
      await check(page);
    });
  });

  test("choosing an interaction marks it in every figure, and Escape lets it go", async () => {
    const { trajectories } = await stored("image", "trajectories(minSize: 2, first: 1) { kind players }");
    const { kind, players } = trajectories[0];
    const key = [kind, ...players].join("-");
    await visit(samplePath("image"), async (page) => {
      await page.selectOption("#interaction", key);
      await page.waitForURL(`**/?interaction=${key}`);
      const names = players.map((player) => `C${player}`);
      expect(await page.locator("#players .chosen .name").allTextContents()).toEqual(names);
      expect(await page.locator(".switchboard .chosen").allTextContents()).toEqual(names);
      expect(await page.getAttribute("#epochs .chosen", "data-interaction")).toBe(key);
      expect(await page.locator("#trajectories .chosen path").count()).toBe(1);
      expect(await page.locator('#shapley rect[fill-opacity="1"]').count()).toBe(players.length);
      await page.press("#strongest .tile", "Enter");
      await page.waitForSelector("#strongest .chosen:focus");
      await page.keyboard.press("Escape");
      await page.waitForURL(/\/$/);
      expect(await page.locator(".chosen").count()).toBe(0);
    });
  });

  test("a click on a curve chooses its interaction", async () => {
    const [{ kind, players }] = (await stored("image", "trajectories(first: 1) { kind players }")).trajectories;
    await visit(`${samplePath("image")}?epoch=8&interaction=${[kind, ...players].join("-")}`, async (page) => {
      const address = page.url();
      await page.locator("#trajectories circle").scrollIntoViewIfNeeded();
      const { x, y, width } = await page.locator("#trajectories circle").boundingBox();
      await page.keyboard.press("Escape");
      await page.waitForURL(/epoch=8$/);
      await page.mouse.move(x + width / 2, y + width / 2);
      await frames(page);
      await page.mouse.click(x + width / 2, y + width / 2);
      await page.waitForURL(address);
    });
  });

  test("a cloud turns when it is dragged, and the drag chooses nothing", () =>
    visit(`${samplePath("cloud")}?epoch=0`, async (page) => {
      const cloud = page.locator("#strongest canvas").first();
      const picture = () => cloud.evaluate((canvas) => canvas.toDataURL());
      const before = await picture();
      await page.hover("#strongest .cloud");
      await page.mouse.down();
      await page.mouse.move(600, 500, { steps: 2 });
      await page.mouse.up();
      await page.waitForURL(/turn=/);
      expect(await picture()).not.toBe(before);
      expect(page.url()).not.toContain("interaction");
    }));

  test("names that look like markup or formulas stay text in pages, SVG and CSV", () =>
    visit(samplePath("columns"), async (page) => {
      expect(await page.textContent(".crumb")).toBe(MARKUP);
      expect(await page.locator(".switchboard fieldset label").allTextContents()).toEqual(
        expect.arrayContaining([MARKUP, FORMULA, "__proto__"]),
      );
      expect(await page.locator("#shapley text").allTextContents()).toContain(MARKUP);
      for (const figure of ["shapley", "strongest"]) {
        const svg = await download(page, figure, "svg");
        const texts = await page.evaluate(
          (source) =>
            [...new DOMParser().parseFromString(source, "image/svg+xml").querySelectorAll("text, parsererror")].map(
              (each) => each.textContent,
            ),
          svg,
        );
        expect(texts).toEqual(expect.arrayContaining([MARKUP, FORMULA]));
        expect(svg).not.toMatch(/var\(|<b>/);
      }
      const players = csvParse(await download(page, "shapley", "csv")).map(({ player }) => player);
      expect(players).toEqual(expect.arrayContaining([MARKUP, `'${FORMULA}`]));
    }));

  test("the build's own charts hold those names as text too", () =>
    visit(
      samplePath("columns"),
      async (page) => {
        expect(await page.locator("#shapley text").allTextContents()).toContain(MARKUP);
        expect(await page.locator("#strongest b").allTextContents()).toContain(MARKUP);
        expect(await page.isVisible("#epoch")).toBe(false);
      },
      { javaScriptEnabled: false },
    ));

  test("samples are filtered and sorted", async () => {
    const { data } = await ask(
      yoga,
      `{ run(id: "${made.runs.table.id}") { samples(label: "${FORMULA}") { id game { output } } } }`,
    );
    const expected = data.run.samples.sort((a, b) => b.game.output - a.game.output).map(({ id }) => `Sample ${id}`);
    await visit(runPath("table"), async (page) => {
      await page.selectOption("[name=label]", FORMULA);
      await page.selectOption("[name=sort]", "-output");
      await page.reload();
      expect(await page.locator(".samples .muted").allTextContents()).toEqual(expected);
    });
  });

  test("two runs are compared on the same axes", () =>
    visit(`compare/?runs=${made.runs.image.id},${made.runs.text.id}`, async (page) => {
      await page.waitForSelector(".differences td:text-is('text-cnn')");
      const domains = await page.$$eval("[data-figure=strength] svg", (plots) =>
        plots.map((plot) => plot.scale("y").domain),
      );
      const { data } = await ask(yoga, `{ run(id: "${made.runs.image.id}") { orders { strength } } }`);
      expect(domains[0]).toEqual(domains[1]);
      expect(domains[1][1]).toBeGreaterThanOrEqual(Math.max(...data.run.orders.map(({ strength }) => strength)));
    }));
});
