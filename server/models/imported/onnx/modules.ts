import type { Node } from "../../onnx/proto.ts";

/** Dynamo lists the enclosing modules as "['', 'blocks', 'blocks.0', 'relu']", the last being the operation. */
function fromScopes(scopes: string): string[] {
  return [...scopes.matchAll(/'([^']*)'/g)].map(([, name]) => name).slice(1, -1);
}

/** TorchScript names a node "/blocks/blocks.0/conv1/Conv": a numbered child repeats its parent's name. */
function fromName(name: string): string[] {
  const paths: string[] = [];
  let previous = "";
  for (const scope of name.startsWith("/") ? name.split("/").slice(1, -1) : []) {
    const child = previous && scope.startsWith(`${previous}.`) ? scope.slice(previous.length + 1) : scope;
    paths.push([...paths.slice(-1), child].join("."));
    previous = scope;
  }
  return paths;
}

/** The PyTorch modules that a node lies in, outermost first. */
function modulesOf({ name = "", metadata }: Node): string[] {
  const scopes = metadata?.find(({ key }) => key === "pkg.torch.onnx.name_scopes");
  return scopes ? fromScopes(scopes.value) : fromName(name);
}

/** Dynamo forgets where a convolution lay once it has folded a batch norm into it, but its weights keep their name. */
function fromWeights({ input }: Node, known: Set<string>): string[] {
  const own = /^(.+)\.weight$/.exec(input[1] ?? "")?.[1];
  return own ? [...[...known].filter((module) => own.startsWith(`${module}.`)), own] : [];
}

/** For each tensor, the modules whose output it is, outermost first: a module ends at its last node. */
export function moduleOutputs(nodes: Node[]): Map<string, string[]> {
  const declared = nodes.map(modulesOf);
  const known = new Set(declared.flat());
  const enclosing = declared.map((modules, index) => (modules.length > 0 ? modules : fromWeights(nodes[index], known)));
  const last = new Map(enclosing.flatMap((modules, index) => modules.map((module) => [module, index])));
  const ending = (index: number): string[] => enclosing[index].filter((module) => last.get(module) === index);
  return new Map(nodes.map(({ output }, index) => [output[0], ending(index)]));
}
