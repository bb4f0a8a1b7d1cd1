import { availableParallelism } from "node:os";
import { dirname, resolve } from "node:path";
import type { InferenceSession, Tensor } from "onnxruntime-node";
import { messageOf, UserError } from "../../../../schema/errors.ts";
import type { Inputs, NdArray } from "../../../datasets/dataset.ts";
import { neededFor, readsOf } from "../../onnx/graph.ts";
import { ort } from "../../onnx/ort.ts";
import { encodeModel, TYPES, type Value } from "../../onnx/proto.ts";
import type { Rewrite } from "../../onnx/rewrite.ts";
import { CONTENTS, type OnnxFile } from "./file.ts";

/** Part of a checkpoint's graph, with nodes of our own. */
export interface Program {
  rewrite: Rewrite;
  /** Inputs beside the checkpoint's own. */
  inputs?: Value[];
  outputs: string[];
  /** "once" skips optimising, and "heavy" takes every core. */
  use: "once" | "light" | "heavy";
}

export interface Session extends Disposable {
  /** Inputs that the program does not need are ignored. */
  run(inputs: Inputs): Promise<Tensor[]>;
}

const UNSUPPORTED = /implementation for (\w+)|No Op registered for (\w+)|(\S+?)\(-?\d+\) is not a registered/;

function explain(path: string, error: unknown): UserError {
  const message = messageOf(error);
  const operator = UNSUPPORTED.exec(message)?.slice(1).find(Boolean);
  if (operator) {
    return new UserError(
      `${path} uses the operator ${operator}, which onnxruntime lacks; export the model without it.`,
    );
  }
  // Drops the place in onnxruntime's source that some messages begin with.
  const cause = message.replace(/\S+\.(cc|h):\d+ .*?\)( const)?( \[with .*?\])? /g, "").replace(/\s+/g, " ");
  return new UserError(`onnxruntime cannot run ${path}: ${cause.replace(/[. ]*$/, ".")}`);
}

function toTensor({ shape, values }: NdArray, { type }: Value): Tensor {
  const name = Object.entries(TYPES).find(([, code]) => code === type?.tensor?.elemType)?.[0];
  if (name === "float32" && values instanceof Float32Array) return new ort.Tensor(name, values, shape);
  return new ort.Tensor(name as "int32", Array.from(values), shape);
}

function sessionOptions(file: OnnxFile, { use }: Program, provider: string): InferenceSession.SessionOptions {
  return {
    executionProviders: [provider],
    graphOptimizationLevel: use === "once" ? "disabled" : "all",
    intraOpNumThreads: use === "heavy" ? availableParallelism() : 1,
    // An arena for each session would keep the peak memory of every checkpoint.
    enableCpuMemArena: false,
    logSeverityLevel: 4,
    ...(file.contents && { externalData: [{ path: CONTENTS, data: file.contents }] }),
    extra: {
      session: {
        // Threads that spin between operators would take the cores from the solver.
        intra_op: { allow_spinning: "0" },
        model_external_initializers_file_folder_path: resolve(dirname(file.path)),
      },
    },
  };
}

/** Loads only the nodes and weights that the outputs need. */
export async function openSession(file: OnnxFile, program: Program, provider: string): Promise<Session> {
  const { rewrite, inputs = [], outputs } = program;
  const replaced = new Set(rewrite.constants.map(({ name }) => name));
  const kept = file.graph.node.filter(({ output }) => !replaced.has(output[0]));
  const node = neededFor([...kept, ...rewrite.nodes], outputs);
  const read = new Set(node.flatMap(readsOf));
  const input = [...file.graph.input, ...inputs].filter(({ name }) => read.has(name));
  const initializer = [...file.graph.initializer, ...rewrite.constants].filter(({ name }) => read.has(name));
  const graph = { name: "interplay", node, initializer, input, output: outputs.map((name) => ({ name })) };
  // Before version 4, weights had to be listed as inputs.
  const bytes = encodeModel({ ...file.model, irVersion: Math.max(4, Number(file.model.irVersion)), graph });
  const fail = (error: unknown): never => {
    throw explain(file.path, error);
  };
  const session = await ort.InferenceSession.create(bytes, sessionOptions(file, program, provider)).catch(fail);
  return {
    async run(given): Promise<Tensor[]> {
      const feeds = Object.fromEntries(input.map((value) => [value.name, toTensor(given[value.name], value)]));
      const results = await session.run(feeds).catch(fail);
      return outputs.map((name) => results[name]);
    },
    [Symbol.dispose]: () => void session.release(),
  };
}

export async function runOnce(file: OnnxFile, program: Omit<Program, "use">, inputs: Inputs): Promise<Tensor[]> {
  using session = await openSession(file, { ...program, use: "once" }, "cpu");
  return await session.run(inputs);
}
