import { UserError } from "../../../../schema/errors.ts";
import type { Layer } from "../../model.ts";
import { intOf, intsOf, neededFor, nodesAfter, reachedFrom } from "../../onnx/graph.ts";
import { type Node, TYPES } from "../../onnx/proto.ts";
import type { Survey } from "../checkpoint.ts";
import type { OnnxFile } from "./file.ts";
import { moduleOutputs } from "./modules.ts";
import type { Probe, Seen } from "./probe.ts";
import { withoutBatch } from "./slots.ts";

function inTraining(node: Node, seen: Probe): boolean {
  if (node.opType === "Dropout") return Boolean(seen.get(node.input[2])?.values[0]);
  return Boolean(intOf(node, "training_mode")) || /^(Random|Bernoulli)/.test(node.opType);
}

/** Which tensors are maps over an image. Convolutions and pools have their channels first by definition. */
function channelOrders(nodes: Node[], seen: Probe): Map<string, Layer["channels"]> {
  const orders = new Map<string, Layer["channels"]>();
  for (const node of nodes) {
    if (seen.get(node.output[0])?.dims.length !== 4) continue;
    const perm = intsOf(node, "perm")?.join("");
    const inherited = node.input.map((name) => orders.get(name)).find(Boolean);
    if (/Conv|Pool/.test(node.opType) || perm === "0312") orders.set(node.output[0], "first");
    else if (perm === "0231" && inherited) orders.set(node.output[0], "last");
    else if (!perm && node.opType !== "Reshape") orders.set(node.output[0], inherited);
  }
  return orders;
}

/** The result of looking up all of an input's tokens in a table. */
function embeddingOf(nodes: Node[], input: string): string | undefined {
  const tokens = reachedFrom(nodes, [input], ({ opType }) => !/^(Cast|Identity|Reshape|Transpose)$/.test(opType));
  return nodes.find((node) => node.opType === "Gather" && tokens.has(node.input[1]))?.output[0];
}

/** Every tensor of real numbers between one input and the output, once for each module that ends there. */
export function survey(file: OnnxFile, seen: Probe, input: string, output: string): Survey {
  const needed = neededFor(file.graph.node, [output]);
  const unsteady = needed.find((node) => inTraining(node, seen));
  if (unsteady) {
    throw new UserError(
      `${file.path} was exported in training mode, as its ${unsteady.opType} shows; call model.eval() before exporting.`,
    );
  }
  const nodes = nodesAfter(needed, [input]);
  const [modules, orders] = [moduleOutputs(nodes), channelOrders(nodes, seen)];
  const embedding = embeddingOf(nodes, input);
  const layers = [input, ...nodes.flatMap((node) => node.output)]
    .filter((name) => seen.get(name)?.type === TYPES.float32)
    .flatMap((name) => {
      const layer = {
        name,
        shape: withoutBatch((seen.get(name) as Seen).dims, file.group),
        channels: orders.get(name),
      };
      return modules.get(name)?.length ? (modules.get(name) ?? []).map((module) => ({ ...layer, module })) : [layer];
    });
  if (layers.length === 0) throw new UserError(`The output of ${file.path} does not depend on its input "${input}".`);
  const entry = embedding ?? layers[0].name;
  return { layers: layers.slice(layers.findIndex(({ name }) => name === entry)), entry, embeds: Boolean(embedding) };
}
