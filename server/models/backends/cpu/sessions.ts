import { availableParallelism } from "node:os";
import { LRUCache } from "lru-cache";
import type { InferenceSession } from "onnxruntime-node";
import { ort } from "../../onnx/ort.ts";
import { encodeGraph } from "../../onnx/proto.ts";
import type { Data, Expression } from "./expression.ts";
import { type Program, programOf } from "./program.ts";

interface Compiled {
  session: InferenceSession;
  constants: Data[];
}

/** A session keeps the memory of its largest run, so few are kept, each for one checkpoint, and not for long. */
const compiled = new LRUCache<string, Compiled>({
  max: 8,
  ttl: 60_000,
  ttlAutopurge: true,
  dispose: ({ session }) => void session.release(),
});

async function compile({ graph, constants }: Program): Promise<Compiled> {
  const session = await ort.InferenceSession.create(encodeGraph(graph), {
    intraOpNumThreads: availableParallelism(),
    // It would set aside another block for each size of batch.
    enableMemPattern: false,
    logSeverityLevel: 4,
    extra: { session: { intra_op: { allow_spinning: "0" } } },
  });
  return { session, constants };
}

/** Computes some expressions together, in the session that last did the same for other values. */
export async function compute(outputs: Expression[]): Promise<Data["values"][]> {
  const program = programOf(outputs);
  const { graph, feeds, constants, key } = program;
  const kept = compiled.get(key);
  const fits = kept?.constants.every(({ values }, index) => values === constants[index].values);
  if (!fits) compiled.delete(key);
  const current = kept && fits ? kept : await compile(program);
  compiled.set(key, current);
  const inputs = feeds.map(({ values, shape }, index) => [graph.input[index].name, new ort.Tensor(values, shape)]);
  const results = await current.session.run(Object.fromEntries(inputs));
  return graph.output.map(({ name }) => results[name].data as Data["values"]);
}
