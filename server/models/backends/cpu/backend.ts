import * as tf from "@tensorflow/tfjs-core";
import type { Data, Expression } from "./expression.ts";
import { compute } from "./sessions.ts";

/** A tensor's `dataId`. Nothing else holds its values, so the garbage collector frees them. */
interface Handle {
  expression: Expression;
  shape: number[];
}

export function expressionOf({ dataId }: tf.TensorInfo): Expression {
  return (dataId as Handle).expression;
}

export function tensorOf(expression: Expression, shape: number[], dtype: tf.DataType = "float32"): tf.Tensor {
  return tf.engine().makeTensorFromTensorInfo({ dataId: { expression, shape } satisfies Handle, shape, dtype });
}

/** Computes tensors in one run, so that what they share is computed once. */
export async function settle(tensors: Pick<tf.Tensor, "dataId">[]): Promise<void> {
  const pending = tensors.map(({ dataId }) => dataId as Handle).filter(({ expression }) => "of" in expression);
  if (pending.length === 0) return;
  const results = await compute(pending.map(({ expression }) => expression));
  for (const [index, handle] of pending.entries()) handle.expression = { values: results[index], shape: handle.shape };
}

/** Only notes what each op would compute. Reading a tensor has ONNX Runtime compute all that leads to it, as one graph. */
export class DeferringBackend extends tf.KernelBackend {
  override write(values: tf.backend_util.BackendValues, shape: number[]): Handle {
    return { expression: { values: values as Data["values"], shape }, shape };
  }

  override async read(dataId: Handle): Promise<tf.backend_util.BackendValues> {
    await settle([{ dataId }]);
    return (dataId.expression as Data).values as Float32Array;
  }

  override disposeData(): boolean {
    return true;
  }

  override numDataIds(): number {
    return 0;
  }

  override memory(): { unreliable: boolean } {
    return { unreliable: true };
  }
}
