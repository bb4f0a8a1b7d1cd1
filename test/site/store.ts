import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Random } from "../../server/math/random.ts";
import { csv, folder, times } from "../datasets/load.ts";
import { interplayJson } from "../interplay.ts";
import { scratch } from "../scratch.ts";

export const MARKUP = "</script><b>&lt;";
export const FORMULA = "=1+1";
export const ADDRESS = 'https://example.org/?a&copy="><b>';

const random = new Random("gallery");
const cnn = fileURLToPath(new URL("../fixtures/imported/cnn", import.meta.url));

function table() {
  const rows = times(200, () => {
    const [a, b, c] = times(3, () => random.uniform(-1, 1));
    return [a, b, c, random.uniform(-1, 1), 3 * a * b + c > 0 ? MARKUP : FORMULA];
  });
  return csv([[MARKUP, FORMULA, "__proto__", "a name that is far too long to fit beside any chart", "y"], ...rows]);
}

/** An object would put these names in another order. */
export const NUMBERED = ["size", "2019", "10"];

function numbered() {
  return csv([[...NUMBERED, "y"], ...times(40, (row) => [row % 3, row % 5, row % 7, ADDRESS + (row % 2)])]);
}

function sentences() {
  const words = ["not", "bad", "good", "film", "a", "very"];
  const rows = times(60, (row) => [times(3 + (row % 4), () => words[random.integer(6)]).join(" "), row % 2]);
  return csv([["sentence", "y"], ...rows]);
}

function clouds() {
  const cloud = (row) =>
    csv(
      times(48, () => [random.normal(), random.normal() * (row % 2 ? 4 : 0.2), random.normal()]),
      " ",
    );
  return Object.fromEntries(times(12, (row) => [`clouds/${row % 2 ? "pole" : "disc"}/${row}.xyz`, cloud(row)]));
}

/** A store with a tiny run of each kind, and of each kind of input. Returns the runs' ids by name. */
export async function everyKindOfRun() {
  const files = folder({ "table.csv": table(), "numbered.csv": numbered(), "text.csv": sentences(), ...clouds() });
  const store = scratch();
  const small = { epochs: 4, samples: 2, components: 3, backend: "wasm" };
  const tabular = { ...small, data: "table.csv", target: "y" };
  const traces = {
    table: { ...tabular, samples: 6, components: 4 },
    columns: { ...tabular, samples: 8, components: 4, players: "inputs", split: "both", name: MARKUP },
    numbered: { data: "numbered.csv", target: "y", players: "inputs", rows: [0, 1], epochs: 4, backend: "wasm" },
    image: { checkpoints: cnn, data: join(cnn, "data.npz"), layer: "/4/Relu_output_0", samples: 2 },
    text: { ...small, data: "text.csv", target: "y", text: "sentence", model: "text-cnn" },
    cloud: { ...small, data: "clouds", points: 16, samples: 1, components: 2, epochs: 2 },
  };
  const study = Object.entries(traces).map(([name, options]) => ({ command: "trace", name, ...options }));
  study.push({ command: "detect", name: "detection", data: "f5", limit: 400, steps: 150, backend: "wasm" });
  writeFileSync(join(files, "study.json"), JSON.stringify({ runs: study }));
  await interplayJson(["run", join(files, "study.json"), "--store", store]);
  // One checkpoint, no input, and samples with different numbers of players.
  writeFileSync(join(files, "games.json"), JSON.stringify({ games: [[0, 1], times(8, (mask) => mask ** 2)] }));
  await interplayJson([
    "solve",
    join(files, "games.json"),
    "--save",
    "--name",
    "games",
    "--model",
    `../${MARKUP}`,
    "--store",
    store,
  ]);
  const { data } = await interplayJson(["query", "{ runs { id name samples { id } } }", "--store", store]);
  return {
    store,
    files,
    runs: Object.fromEntries(data.runs.map((run) => [run.name === MARKUP ? "columns" : run.name, run])),
  };
}
