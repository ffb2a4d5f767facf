/** Logistic regression on all rows at once, by L-BFGS. */
import { softmaxInPlace } from '../metrics/softmax';
import type { LinearWeights } from '../models/linear';
import { type FeatureRows, valuesOf } from '../models/rows';

const HISTORY_SIZE = 5;
const MAX_ITERATIONS = 200;

type Vector = Float32Array;

function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Sets `to` to `a + times * b`. */
function addScaled(to: Vector, a: Vector, times: number, b: Vector): Vector {
  for (let i = 0; i < to.length; i++) to[i] = a[i] + times * b[i];
  return to;
}

/** `lossAt` also fills in the gradient. It stops once a step gains less than `tolerance` of the loss. */
function minimise(size: number, lossAt: (point: Vector, gradient: Vector) => number, tolerance: number): Vector {
  const zeros = (): Vector => new Float32Array(size);
  let point = zeros();
  let gradient = zeros();
  let nextPoint = zeros();
  let nextGradient = zeros();
  const direction = zeros();
  const history: { pointChange: Vector; gradientChange: Vector; curvature: number }[] = [];
  let loss = lossAt(point, gradient);
  let scale = 1 / Math.sqrt(dot(gradient, gradient));
  for (let step = 0, stalls = 0; step < MAX_ITERATIONS && stalls < 2 && Number.isFinite(scale); step++) {
    direction.set(gradient);
    const alphas = history.map(({ pointChange, gradientChange, curvature }) => {
      const alpha = dot(pointChange, direction) / curvature;
      addScaled(direction, direction, -alpha, gradientChange);
      return alpha;
    });
    addScaled(direction, direction, scale - 1, direction);
    for (const [at, { pointChange, gradientChange, curvature }] of [...history.entries()].reverse())
      addScaled(direction, direction, alphas[at] - dot(gradientChange, direction) / curvature, pointChange);
    let next = Infinity;
    for (let length = 1; !(next < loss); length /= 3) {
      if (length < 1e-4) return point;
      next = lossAt(addScaled(nextPoint, point, -length, direction), nextGradient);
    }
    const { pointChange, gradientChange } = (history.length === HISTORY_SIZE && history.pop()) || {
      pointChange: zeros(),
      gradientChange: zeros(),
    };
    const curvature = dot(
      addScaled(pointChange, nextPoint, -1, point),
      addScaled(gradientChange, nextGradient, -1, gradient),
    );
    if (curvature > 0) {
      history.unshift({ pointChange, gradientChange, curvature });
      scale = curvature / dot(gradientChange, gradientChange);
    }
    stalls = loss - next < tolerance * loss ? stalls + 1 : 0;
    loss = next;
    // The two pairs of buffers trade places, so that no iteration allocates.
    [point, nextPoint] = [nextPoint, point];
    [gradient, nextGradient] = [nextGradient, gradient];
  }
  return point;
}

/**
 * Minimises the summed loss plus `ridge` / 2 times the squared weights. `targets` holds a probability for each of a row's
 * three or more classes. They are taken three at a time for speed, so the last three may overlap those before.
 */
export function learnLogisticBatch(
  rows: FeatureRows,
  targets: Float32Array,
  ridge: number,
  tolerance = 1e-3,
): LinearWeights {
  const { starts, features } = rows;
  const values = valuesOf(rows);
  const classCount = targets.length / (starts.length - 1);
  const bias = rows.width * classCount;
  // Every row has the bias, so it would curve the loss far more than any weight; this evens them out.
  const biasValue = 0.1;
  const scores = new Float64Array(classCount);
  function lossAt(weights: Vector, gradient: Vector): number {
    let loss = 0;
    for (let i = 0; i < bias; i++) {
      gradient[i] = ridge * weights[i];
      loss += (gradient[i] * weights[i]) / 2;
    }
    gradient.fill(0, bias);
    for (let row = 0; row < starts.length - 1; row++) {
      const end = starts[row + 1];
      for (let block = 0; block < classCount; block += 3) {
        const from = Math.min(block, classCount - 3);
        let a = weights[bias + from] * biasValue;
        let b = weights[bias + from + 1] * biasValue;
        let c = weights[bias + from + 2] * biasValue;
        for (let i = starts[row]; i < end; i++) {
          const at = features[i] * classCount + from;
          a += weights[at] * values[i];
          b += weights[at + 1] * values[i];
          c += weights[at + 2] * values[i];
        }
        scores[from] = a;
        scores[from + 1] = b;
        scores[from + 2] = c;
      }
      softmaxInPlace(scores);
      for (let label = 0; label < classCount; label++) {
        const target = targets[row * classCount + label];
        if (target > 0) loss -= target * Math.log(scores[label] + 1e-30);
        scores[label] -= target;
        gradient[bias + label] += scores[label] * biasValue;
      }
      for (let block = 0; block < classCount; block += 3) {
        const from = Math.min(block, classCount - 3);
        const a = from < block ? 0 : scores[from];
        const b = from + 1 < block ? 0 : scores[from + 1];
        const c = scores[from + 2];
        for (let i = starts[row]; i < end; i++) {
          const at = features[i] * classCount + from;
          gradient[at] += a * values[i];
          gradient[at + 1] += b * values[i];
          gradient[at + 2] += c * values[i];
        }
      }
    }
    return loss;
  }
  const best = minimise(bias + classCount, lossAt, tolerance);
  return { weights: best.subarray(0, bias), bias: best.slice(bias).map((weight) => weight * biasValue) };
}
