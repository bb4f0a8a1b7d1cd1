import { readFile } from "node:fs/promises";
import { UserError } from "../../../../schema/errors.ts";
import { hashOf } from "../../../../schema/hash.ts";
import { dimsOf, shapingOperands, subgraphsOf } from "../../onnx/graph.ts";
import { decodeModel, encodeModel, type Graph, type OnnxModel, type Tensor, TYPES } from "../../onnx/proto.ts";
import { sizeBeside, type WeightFile } from "../weight-files.ts";
import { computeInFloat32 } from "./float32.ts";

export const CONTENTS = "interplay-contents";
const [EXTERNAL, LARGE_BYTES] = [1, 2 ** 16];

/** A checkpoint's graph, in float32, with its weights no longer among its inputs. */
export interface OnnxFile {
  path: string;
  model: OnnxModel;
  graph: Graph;
  opset: number;
  /** The batch size that the graph was exported for, and 1 where any will do. */
  group: number;
  weightFiles: WeightFile[];
  /** The file's bytes, where the graph refers to its weights within them. */
  contents?: Uint8Array;
  /** Equal for checkpoints that differ in nothing but the values of their weights. */
  structure: string;
  bytes: number;
}

function decode(bytes: Uint8Array): OnnxModel | undefined {
  try {
    const model = decodeModel(bytes);
    // The operator sets follow the graph, so a file that ends between two fields lacks them.
    return model.graph?.output.length && model.opsetImport.length ? model : undefined;
  } catch {
    return undefined;
  }
}

function tensorsOf(graph: Graph): Tensor[] {
  const constants = graph.node.flatMap(({ attribute }) => attribute.flatMap(({ t }) => t ?? []));
  return [...graph.initializer, ...constants, ...graph.node.flatMap(subgraphsOf).flatMap(tensorsOf)];
}

function externalData(graph: Graph): WeightFile[] {
  const ends = new Map<string, number>();
  for (const { externalData } of tensorsOf(graph)) {
    if (!externalData?.length) continue;
    const { location = "", offset = 0, length = 0 } = Object.fromEntries(externalData.map((e) => [e.key, e.value]));
    ends.set(location, Math.max(ends.get(location) ?? 0, Number(offset) + Number(length)));
  }
  return [...ends].map(([name, bytes]) => ({ name, bytes }));
}

/** Points large weights at their place in the file, so that they are not encoded again for each session. */
function referToContents({ initializer }: Graph, contents: Uint8Array): boolean {
  const large = initializer.filter(({ rawData }) => (rawData?.length ?? 0) >= LARGE_BYTES);
  for (const tensor of large) {
    const { byteOffset, length } = tensor.rawData as Uint8Array;
    const place = { location: CONTENTS, offset: byteOffset - contents.byteOffset, length };
    tensor.externalData = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }));
    tensor.dataLocation = EXTERNAL;
    delete tensor.rawData;
  }
  return large.length > 0;
}

function structureOf(model: OnnxModel): string {
  const shaping = new Set(model.graph.node.flatMap(shapingOperands));
  const initializer = model.graph.initializer.map((tensor) => {
    const { name, dims, dataType } = tensor;
    return dataType === TYPES.int64 || shaping.has(name) ? tensor : { name, dims, dataType };
  });
  return hashOf(encodeModel({ ...model, graph: { ...model.graph, initializer } }));
}

export async function readOnnx(path: string): Promise<OnnxFile> {
  const saved = await readFile(path);
  const model = decode(saved);
  if (!model) throw new UserError(`${path} is cut short or is not an ONNX model; export it again.`);
  const { graph } = model;
  const weights = new Set(graph.initializer.map(({ name }) => name));
  graph.input = graph.input.filter(({ name }) => !weights.has(name));
  if (graph.input.length === 0) throw new UserError(`${path} takes no input; export it with an example input.`);
  const weightFiles = externalData(graph);
  const bytes = saved.length + (await sizeBeside(path, weightFiles));
  computeInFloat32(graph);
  const opset = Number(model.opsetImport.find(({ domain }) => domain === "" || domain === "ai.onnx")?.version);
  const group = Math.max(1, dimsOf(graph.input[0])[0] ?? 1);
  // onnxruntime takes external data from memory or from files, and not from both.
  const contents = weightFiles.length === 0 && referToContents(graph, saved) ? saved : undefined;
  return { path, model, graph, opset, group, weightFiles, contents, structure: structureOf(model), bytes };
}
