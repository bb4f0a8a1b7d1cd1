// Times every GraphQL field of a run and of a sample that computes or reads something, over HTTP, slowest first.
//   node test/bench/fields.ts [--quick]
import { join } from "node:path";
import { getNamedType, isLeafType, isRequiredArgument } from "graphql";
import { schema } from "../../schema/graphql/index.ts";
import { interplayJson } from "../interplay.ts";
import { serve } from "../processes.ts";
import { benchmark, percentile, quick, rounded, timings } from "./measure.ts";

const SIZES = quick ? [20] : [20, 1000];

/** The field with its first scalar, or nothing where it is a plain column. */
function selectionOf(field, given) {
  const type = getNamedType(field.type);
  if (isLeafType(type)) return [];
  const args = field.args
    .filter((arg) => isRequiredArgument(arg) || arg.name === "top")
    .map(({ name }) => `${name}: ${given[name] ?? 20}`);
  const leaf = Object.values(type.getFields()).find(
    (each) => isLeafType(getNamedType(each.type)) && !each.args.some(isRequiredArgument),
  );
  return [[field.name, `${field.name}${args.length > 0 ? `(${args})` : ""} { ${leaf.name} }`]];
}

await benchmark(async (folder, report) => {
  const store = join(folder, "store");
  const server = await serve(["--store", store]);
  const rows = new Map();
  for (const samples of SIZES) {
    const trace = (...more) =>
      interplayJson([
        "trace",
        "--data",
        "f5",
        "--limit",
        5000,
        "--basis",
        "shared",
        "--split",
        "both",
        "--samples",
        samples,
        "--store",
        store,
        ...more,
      ]);
    const [{ runId }, other] = [await trace(), await trace("--residual", "drop")];
    const [{ id }] = (await server.data(`{ run(id: "${runId}") { samples(first: 1) { id } } }`)).run.samples;
    const given = { id, with: `"${other.runId}"`, index: "FSII", top: 50 };
    const paths = { Run: (field) => field, Sample: (field) => `sample(id: ${id}) { ${field} }` };
    const queries = Object.entries(paths).flatMap(([type, within]) =>
      Object.values(schema.getType(type).getFields())
        .flatMap((field) => selectionOf(field, given))
        .map(([name, selection]) => [`${type}.${name}`, `{ run(id: "${runId}") { ${within(selection)} } }`]),
    );
    for (const table of ["interactions", "trajectories", "shapley"]) {
      const search = (part) => `{ ${table}(where: { runs: ["${runId}"] }) { ${part} } }`;
      queries.push(
        [`${table}.rows`, search("rows(first: 20) { sampleId }")],
        [`${table}.groups`, search("groups(by: [SPLIT]) { mean }")],
      );
    }
    for (const [field, query] of queries) {
      const milliseconds = rounded(percentile(await timings(3, () => server.data(query)), 0.5));
      rows.set(field, { ...rows.get(field), field, [`ms, ${samples} samples`]: milliseconds });
    }
  }
  for (const row of [...rows.values()].sort((a, b) => Object.values(b).at(-1) - Object.values(a).at(-1))) report(row);
});
