/** For each row, its loss and the gradient of that with respect to its outputs. */
export type Loss = (outputs: Float32Array, y: Float32Array) => { losses: Float32Array; gradient: Float32Array };

/** A class this far behind gains nothing from a smaller gradient, and denormal numbers are slow. */
const SATURATED = -40;

export const squaredError: Loss = (outputs, y) => {
  const [losses, gradient] = [new Float32Array(y.length), new Float32Array(y.length)];
  for (let row = 0; row < y.length; row++) {
    const error = outputs[row] - y[row];
    losses[row] = error * error;
    gradient[row] = 2 * error;
  }
  return { losses, gradient };
};

export const crossEntropy: Loss = (logits, y) => {
  const classes = logits.length / y.length;
  const [losses, gradient] = [new Float32Array(y.length), new Float32Array(logits.length)];
  for (let row = 0, start = 0; row < y.length; row++, start += classes) {
    const end = start + classes;
    let [largest, sum] = [logits[start], 0];
    for (let at = start; at < end; at++) largest = Math.max(largest, logits[at]);
    for (let at = start; at < end; at++) {
      gradient[at] = Math.exp(Math.max(SATURATED, logits[at] - largest));
      sum += gradient[at];
    }
    for (let at = start; at < end; at++) gradient[at] /= sum;
    gradient[start + y[row]] -= 1;
    losses[row] = largest + Math.log(sum) - logits[start + y[row]];
  }
  return { losses, gradient };
};
