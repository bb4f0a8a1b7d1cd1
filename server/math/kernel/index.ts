// AssemblyScript. The module that ../load-kernel.ts starts: the split's search, and the arithmetic of ../matrices.ts.

export * from "./descent";
export * from "./entrywise";
export * from "./products";
