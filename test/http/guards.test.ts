import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { get } from "node:http";
import { join } from "node:path";
import { getIntrospectionQuery } from "graphql";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { replaceGallery } from "../../server/cli/gallery/output.ts";
import { plantRun } from "../planted-runs.ts";
import { serve } from "../processes.ts";
import { scratch } from "../scratch.ts";
import { writeTable } from "../tables.ts";

const [store, root, outside] = [scratch(), scratch(), scratch()];
const CANCEL = 'mutation { cancelJob(id: "none") { id } }';
const START = "mutation ($data: String!) { startTrace(options: { data: $data }) { id } }";
const messageOf = ({ errors }) => errors[0].message;
let server;
let explain;

beforeAll(async () => {
  const { id } = await plantRun(store, { name: "planted", samples: 60, players: 8 });
  explain = `{ explain(run: "${id}", row: 0) { id } }`;
  mkdirSync(join(root, "gallery"));
  writeFileSync(join(root, "gallery", "index.html"), "the gallery");
  writeFileSync(join(root, "private.txt"), "private");
  // The cap on memory is what shows that a refusal comes before the work.
  server = await serve(["--store", store], { cwd: root, nodeFlags: ["--max-old-space-size=700"] });
});

const rawGet = (path, headers) =>
  new Promise((resolve) =>
    get({ host: "127.0.0.1", port: new URL(server.url).port, path, headers }, (response) =>
      resolve(response.resume().statusCode),
    ),
  );

describe("by default", () => {
  test("it listens on loopback, and serves the gallery and nothing beside it", async () => {
    expect(new URL(server.url).hostname).toBe("127.0.0.1");
    expect(await (await fetch(new URL("/", server.url))).text()).toBe("the gallery");
    for (const path of ["/../private.txt", "/%2e%2e/private.txt", "/..%2fprivate.txt", "/%"])
      expect(await rawGet(path)).toBe(404);
  });

  test("it serves a gallery under the base that it was built for", async () => {
    await replaceGallery(join(root, "based"), "/paper/", (folder) => writeFile(join(folder, "index.html"), "based"));
    const { url } = await serve(["--store", store, "--gallery", "based"], { cwd: root });
    for (const path of ["/", "/paper", "/paper/?from=here"]) {
      const response = await fetch(new URL(path, url));
      expect([new URL(response.url).pathname, await response.text()]).toEqual(["/paper/", "based"]);
    }
    expect((await fetch(new URL("/index.html", url))).status).toBe(404);
  });

  test("it sends no CORS headers", async () => {
    const headers = { origin: "https://elsewhere.example", "access-control-request-method": "POST" };
    for (const response of [
      await fetch(server.url, { method: "OPTIONS", headers }),
      await server.post("{ runs { id } }", {}, { headers }),
    ]) {
      expect([...response.headers.keys()].filter((name) => name.startsWith("access-control"))).toEqual([]);
    }
  });

  test("it answers only to its own names", async () => {
    const statuses = ["localhost:1", "[::1]", "elsewhere.example", "localhost.elsewhere.example"].map((host) =>
      rawGet("/", { host }),
    );
    expect(await Promise.all(statuses)).toEqual([200, 200, 403, 403]);
  });

  test("what another site's page could send computes nothing", async () => {
    for (const query of [CANCEL, explain]) {
      const form = await fetch(server.url, { method: "POST", body: new URLSearchParams({ query }) });
      expect(messageOf(await form.json())).toMatch(/need a POST/);
      expect(messageOf(await server.ask(query, {}, { headers: { origin: "https://elsewhere.example" } }))).toMatch(
        /need a POST/,
      );
      expect(messageOf(await (await fetch(`${server.url}?${new URLSearchParams({ query })}`)).json())).toMatch(/POST/);
      expect((await fetch(server.url, { method: "POST", body: JSON.stringify({ query }) })).status).toBe(415);
    }
    expect(messageOf(await server.ask(CANCEL, {}, { headers: { origin: new URL(server.url).origin } }))).toMatch(
      /no job/,
    );
  });

  test("paths stay inside the data folder, links included", async () => {
    const secret = writeTable(outside);
    symlinkSync(secret, join(root, "link.csv"));
    mkdirSync(join(root, "folder"));
    symlinkSync(outside, join(root, "folder", "class"));
    for (const data of [
      secret,
      join("..", outside.split("/").at(-1), "table.csv"),
      "link.csv",
      "folder",
      "missing.csv",
      `${server.url}/x.csv`,
    ]) {
      expect(messageOf(await server.ask(START, { data }))).toMatch(/not in the server's data folder/);
    }
    expect((await server.data("{ jobs { id } }")).jobs).toEqual([]);
  });

  test("a job's error shows no stack and no path of the server", async () => {
    writeFileSync(join(root, "broken.parquet"), "not Parquet at all");
    await server.data(START, { data: "broken.parquet" });
    const error = await vi.waitUntil(async () => (await server.data("{ jobs { error } }")).jobs[0].error, 60_000);
    expect(error).toContain("broken.parquet");
    expect(error).not.toMatch(/\n|interplay-/);
  });
});

describe("limits", () => {
  const repeat = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join(" ");
  test.each([
    ["depth", `{ runs { ${"parent { ".repeat(25)} id ${"}".repeat(27)}`, /levels deep/],
    ["brackets", `{ runs(ids: ${"[".repeat(20_000)}${"]".repeat(20_000)}) { id } }`, /levels deep/],
    ["aliases", `{ ${repeat(2000, (index) => `a${index}: runs { id }`)} }`, /more than 1000 fields/],
    [
      "fragments that double",
      `{ runs { ...f0 } } ${repeat(60, (index) => `fragment f${index} on Run { ...f${index + 1} ...f${index + 1} }`)}`,
      /more than 1000 fields/,
    ],
    ["a fragment that loops", "{ runs { ...f } } fragment f on Run { ...f }", /more than 1000 fields/],
    ["page size", "{ interactions { rows(first: 100001) { mask } } }", /`first` cannot be 100001/],
    ["cost", `{ runs { ${"samples { run { ".repeat(5)} id ${"}".repeat(12)}`, /too large/],
    [
      "rows",
      `{ interactions { ${repeat(20, (index) => `a${index}: rows(offset: ${index}) { mask }`)} } }`,
      /too large/,
    ],
    ["players", '{ explain(run: "x", row: 0, components: 21) { id } }', /`components` cannot be 21/],
  ])("%s", async (_, query, message) => {
    const { data, errors } = await server.ask(query);
    expect([data ?? null, errors[0].message]).toEqual([null, expect.stringMatching(message)]);
    expect((await server.data("{ runs { name } }")).runs).toHaveLength(1);
  });

  test("body size", async () => {
    expect((await server.post("{ runs { id } }", { padding: "x".repeat(17 * 2 ** 20) })).status).toBe(413);
  });

  test("introspection is within them", async () => {
    expect((await server.data(getIntrospectionQuery())).__schema.types.length).toBeGreaterThan(50);
  });

  test("a request is stopped at the timeout", async () => {
    const hasty = await serve(["--store", store, "--timeout", 0.005]);
    expect(messageOf(await hasty.ask("{ runs { matches { error } } }"))).toMatch(/stopped after 0.005 s/);
  });
});

test("where others can reach it, computing needs the token and reading does not", async () => {
  const { ask, data, token } = await serve(["--store", store, "--allow-hosts", "lab.example"]);
  expect((await data("{ runs { name } }")).runs).toHaveLength(1);
  for (const query of [CANCEL, explain, "{ jobs { id } }"]) {
    for (const headers of [{}, { authorization: "Bearer wrong" }])
      expect(messageOf(await ask(query, {}, { headers }))).toMatch(/token/);
  }
  expect(messageOf(await ask(CANCEL, {}, { headers: { authorization: `Bearer ${token}` } }))).toMatch(/no job/);
});

test("--read-only turns computing off", async () => {
  const { ask } = await serve(["--store", store, "--read-only"]);
  for (const query of [CANCEL, explain]) expect(messageOf(await ask(query))).toMatch(/read-only/);
});
