/** Naive Bayes, logistic regression and the SVM differ only in how they learn: each is a weight per n-gram. */
import { type FeatureRows, rowScale } from './rows';
import type { Tensors } from './tensors';

export interface LinearWeights {
  /** Each feature has a weight for each class. */
  weights: Float32Array;
  bias: Float32Array;
}

/** Quantizes to int8 on a square-root scale, which keeps the many small weights as well as the few large ones. */
export function packLinear({ weights, bias }: LinearWeights): Tensors {
  let largest = Number.MIN_VALUE;
  for (let i = 0; i < weights.length; i++) largest = Math.max(largest, Math.abs(weights[i]));
  const packed = new Int8Array(weights.length);
  for (let i = 0; i < weights.length; i++)
    packed[i] = Math.sign(weights[i]) * Math.round(127 * Math.sqrt(Math.abs(weights[i]) / largest));
  return { weights: packed, scale: Float32Array.of(largest / 127 ** 2), bias };
}

/** By the byte of an int8 weight, what it stands for. A look-up is quicker than a sign that the processor cannot guess. */
const SIGNED_SQUARES = Float64Array.from(Int8Array.from(Array(256).keys()), (weight) => weight * Math.abs(weight));

/** There are at least three classes. They are summed three at a time in local variables, which is the fastest way. */
export function linearScorer(tensors: Tensors): (rows: FeatureRows) => Float32Array {
  const { weights, scale, bias } = tensors;
  const bytes = new Uint8Array(weights.buffer, weights.byteOffset, weights.length);
  const classCount = bias.length;
  return ({ starts, features, values }) => {
    const scores = new Float32Array((starts.length - 1) * classCount);
    for (let row = 0; row < starts.length - 1; row++) {
      const factor = scale[0] * (values ? 1 : rowScale(starts[row + 1] - starts[row]));
      for (let block = 0; block < classCount; block += 3) {
        const c = Math.min(block, classCount - 3);
        let first = 0;
        let second = 0;
        let third = 0;
        for (let i = starts[row], end = starts[row + 1]; i < end; i++) {
          const at = features[i] * classCount + c;
          const value = values ? values[i] : 1;
          first += SIGNED_SQUARES[bytes[at]] * value;
          second += SIGNED_SQUARES[bytes[at + 1]] * value;
          third += SIGNED_SQUARES[bytes[at + 2]] * value;
        }
        scores[row * classCount + c] = first * factor + bias[c];
        scores[row * classCount + c + 1] = second * factor + bias[c + 1];
        scores[row * classCount + c + 2] = third * factor + bias[c + 2];
      }
    }
    return scores;
  };
}
