/** Learners for `linearScorer`. `targets` holds a probability for each class of a row. */

import { sum } from '../basics/lists';
import { seededRandom, shuffleInPlace } from '../basics/random';
import { likeliestClass } from '../metrics/classification';
import { softmaxInPlace } from '../metrics/softmax';
import type { LinearWeights } from '../models/linear';
import { type FeatureRows, valuesOf } from '../models/rows';

/** Multinomial naive Bayes, with each n-gram's class shares pulled towards the overall ones by `smoothing` posts. */
export function learnNaiveBayes(
  { starts, features, values, width }: FeatureRows,
  targets: Float32Array,
  smoothing = 8,
): LinearWeights {
  const classCount = targets.length / (starts.length - 1);
  const weights = new Float32Array(width * classCount);
  const totals = new Float64Array(classCount);
  const posts = new Float32Array(classCount);
  for (let row = 0; row < starts.length - 1; row++) {
    for (let c = 0; c < classCount; c++) {
      const target = targets[row * classCount + c];
      posts[c] += target;
      for (let i = starts[row]; target > 0 && i < starts[row + 1]; i++) {
        const count = values ? target * values[i] : target;
        weights[features[i] * classCount + c] += count;
        totals[c] += count;
      }
    }
  }
  const floor = smoothing / (sum([...totals]) + 1);
  for (let at = 0; at < weights.length; at += classCount) {
    for (let c = 0; c < classCount; c++) weights[at + c] = Math.log(weights[at + c] / (totals[c] + 1) + floor);
    let total = 0;
    for (let c = 0; c < classCount; c++) total += weights[at + c];
    for (let c = 0; c < classCount; c++) weights[at + c] -= total / classCount;
  }
  return { weights, bias: posts.map((count) => Math.log(count + 1)) };
}

/** Replaces a row's scores by the loss's gradient at each. */
type LossGradient = (scores: Float64Array, targets: Float32Array, at: number) => void;

/** The damping keeps the steps of rare n-grams small, which is all the regularisation that it needs. */
function adaGrad(
  rows: FeatureRows,
  targets: Float32Array,
  gradient: LossGradient,
  rate: number,
  epochs: number,
): LinearWeights {
  const DAMPING = 0.02;
  const { starts, features, width } = rows;
  const values = valuesOf(rows);
  const classCount = targets.length / (starts.length - 1);
  const weights = new Float32Array(width * classCount);
  const squaredGradients = new Float32Array(width).fill(DAMPING);
  const bias = new Float32Array(classCount);
  const scores = new Float64Array(classCount);
  const order = new Int32Array(starts.length - 1).map((_, row) => row);
  const random = seededRandom(epochs);
  for (let epoch = 0; epoch < epochs; epoch++) {
    const step = rate * (1 - epoch / epochs);
    for (const row of shuffleInPlace(order, random)) {
      for (let c = 0; c < classCount; c++) scores[c] = bias[c];
      for (let i = starts[row]; i < starts[row + 1]; i++) {
        for (let c = 0; c < classCount; c++) scores[c] += weights[features[i] * classCount + c] * values[i];
      }
      gradient(scores, targets, row * classCount);
      let square = 0;
      for (let c = 0; c < classCount; c++) square += scores[c] * scores[c];
      if (square === 0) continue;
      for (let i = starts[row]; i < starts[row + 1]; i++) {
        squaredGradients[features[i]] += square * values[i] * values[i];
        const size = (step * values[i]) / Math.sqrt(squaredGradients[features[i]]);
        for (let c = 0; c < classCount; c++) weights[features[i] * classCount + c] -= size * scores[c];
      }
      for (let c = 0; c < classCount; c++) bias[c] -= 0.001 * step * scores[c];
    }
  }
  return { weights, bias };
}

/** With `offsets`, shaped like `targets`, it learns only what those scores lack. */
export function learnLogistic(
  rows: FeatureRows,
  targets: Float32Array,
  rate = 0.6,
  epochs = 4,
  offsets?: Float32Array,
): LinearWeights {
  const gradient: LossGradient = (scores, targetRows, at) => {
    if (offsets) for (let c = 0; c < scores.length; c++) scores[c] += offsets[at + c];
    softmaxInPlace(scores);
    for (let c = 0; c < scores.length; c++) scores[c] -= targetRows[at + c];
  };
  return adaGrad(rows, targets, gradient, rate, epochs);
}

/** Trains each class against the rest, with the hinge loss. */
export function learnSvm(rows: FeatureRows, targets: Float32Array, rate = 0.3, epochs = 4): LinearWeights {
  const gradient: LossGradient = (scores, targetRows, at) => {
    const label = likeliestClass(targetRows, at, scores.length);
    for (let c = 0; c < scores.length; c++) {
      const sign = c === label ? 1 : -1;
      scores[c] = sign * scores[c] < 1 ? -sign : 0;
    }
  };
  return adaGrad(rows, targets, gradient, rate, epochs);
}
