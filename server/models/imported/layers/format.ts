import { UserError } from "../../../../schema/errors.ts";
import { selectBackend } from "../../backends/index.ts";
import { Batcher } from "../../batches.ts";
import type { Runtime } from "../../model.ts";
import type { Checkpoint, Format } from "../checkpoint.ts";
import { layersCheckpoint } from "./checkpoint.ts";
import { readLayers } from "./file.ts";

const BATCH_BYTES = 2 ** 26;

export default {
  async selectRuntime(choice, size): Promise<Runtime> {
    // It has only the ops of the built-in models.
    if (choice === "cpu") {
      throw new UserError("The cpu backend does not run TensorFlow.js checkpoints; choose tensorflow, webgpu or wasm.");
    }
    return selectBackend(choice, size, "wasm");
  },
  reader({ backend }): (path: string) => Promise<Checkpoint> {
    const batcher = new Batcher(BATCH_BYTES);
    const activate = (): Promise<unknown> => selectBackend(backend, "small");
    return async (path) => {
      await activate();
      return layersCheckpoint(await readLayers(path), batcher, activate);
    };
  },
} satisfies Format;
