// Writes PyTorch's answers to the cases: PYTHON=python3 node test/models/pytorch/record.ts
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { caseOf, NAMES } from "./cases.ts";

const folder = mkdtempSync(join(tmpdir(), "interplay-"));
const answers = {};
for (const name of NAMES) {
  const { network: _, weights, x, ...rest } = caseOf(name);
  writeFileSync(join(folder, "weights"), weights);
  const printed = execFileSync(
    process.env.PYTHON ?? "python3",
    ["-B", join(import.meta.dirname, "answer.py"), join(folder, "weights")],
    { input: JSON.stringify({ ...rest, x: [...x.values] }), encoding: "utf8" },
  );
  answers[name] = JSON.parse(printed, (_, value) => (typeof value === "number" ? Number(value.toPrecision(7)) : value));
}
rmSync(folder, { recursive: true });
writeFileSync(join(import.meta.dirname, "../../fixtures/architectures.json"), `${JSON.stringify(answers)}\n`);
