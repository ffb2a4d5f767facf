/** The lab's neural networks, trained by TensorFlow.js on whichever back end is active. */
import * as tf from '@tensorflow/tfjs';
import { seededRandom, shuffleInPlace } from '../basics/random';
import { groupsBySlots, scoreBySlots } from '../models/classifier';
import { EMBEDDING_WIDTH, packEmbedding, unpackEmbedding } from '../models/embedding';
import { lstmStates } from '../models/lstm';
import type { Tensors } from '../models/tensors';
import { PAD } from '../text/vocabulary';

export type NetworkArchitecture = 'cnn' | 'lstm' | 'stacked-lstm' | 'bilstm' | 'cnn-lstm';
type Sequence = readonly number[];

const UNITS = 32;
const FILTERS = 48;
const LEARNING_RATES = { layers: 0.008, words: 0.05 };
const BATCH = { min: 16, max: 64 };
/** A small training set gets more epochs, so that there are about `steps` updates in all. */
const EPOCHS = { min: 2, max: 12, steps: 160 };

/** Makes a weight on first use, or finds it. */
type Weights = (name: string, shape: number[]) => tf.Tensor;

/** The WASM back end is several times faster where neither side of a product is to be transposed. */
const product = tf.customGrad((x, kernel, save) => {
  (save as tf.GradSaveFunc)([x, kernel] as tf.Tensor[]);
  return {
    value: tf.matMul(x as tf.Tensor, kernel as tf.Tensor),
    gradFunc: (gradient: tf.Tensor, [inputs, weights]: tf.Tensor[]) => [
      tf.matMul(gradient, tf.transpose(weights)),
      tf.matMul(tf.transpose(inputs), gradient),
    ],
  };
});

/** `input` has a row for each post of each step, step by step. */
function forward(
  network: NetworkArchitecture,
  input: tf.Tensor,
  posts: number,
  classCount: number,
  weights: Weights,
): tf.Tensor {
  const times = (name: string, x: tf.Tensor, outputs: number): tf.Tensor =>
    product(x, weights(name, [x.shape[1] as number, outputs]));
  const dense = (name: string, x: tf.Tensor, outputs: number): tf.Tensor =>
    tf.add(times(name, x, outputs), weights(`${name}-bias`, [outputs]));
  const stepsOf = (x: tf.Tensor): tf.Tensor[] => tf.split(x, x.shape[0] / posts);
  const maxOverTime = (steps: tf.Tensor[]): tf.Tensor => steps.reduce((a, b) => tf.maximum(a, b));
  const meanOf = (steps: tf.Tensor[]): tf.Tensor => tf.div(tf.addN(steps), Math.sqrt(steps.length));

  /** The convolution is three steps wide. It is a product over shifted copies, since the WASM back end cannot train a convolution. */
  function convolve(x: tf.Tensor): tf.Tensor[] {
    const [before, centre, after] = stepsOfThirds(times('conv', x, 3 * FILTERS));
    const bias = weights('conv-bias', [FILTERS]);
    return centre.map((step, at) =>
      tf.relu(tf.add(tf.addN([step, before[at - 1], after[at + 1]].filter(Boolean)), bias)),
    );
  }
  const stepsOfThirds = (x: tf.Tensor): tf.Tensor[][] => tf.split(x, 3, 1).map(stepsOf);

  function lstm(name: string, x: tf.Tensor, isBackward = false): tf.Tensor[] {
    const steps = stepsOf(dense(name, x, 4 * UNITS));
    return lstmStates(isBackward ? steps.reverse() : steps, (state) => times(`${name}-recurrent`, state, 4 * UNITS));
  }
  const pooled = (steps: tf.Tensor[]): tf.Tensor =>
    tf.concat(steps.flatMap((step, at) => (at % 2 ? [tf.maximum(steps[at - 1], step)] : [])));

  const summaries: Record<NetworkArchitecture, () => tf.Tensor> = {
    cnn: () => maxOverTime(convolve(input)),
    lstm: () => meanOf(lstm('lstm', input)),
    'stacked-lstm': () => meanOf(lstm('upper', tf.concat(lstm('lstm', input)))),
    bilstm: () => tf.concat([meanOf(lstm('lstm', input)), meanOf(lstm('back', input, true))], 1),
    'cnn-lstm': () => meanOf(lstm('lstm', pooled(convolve(input)))),
  };
  return dense('out', summaries[network](), classCount);
}

/** The piece in each row of the input. Posts are padded in front. */
function gridOf(group: Sequence[], slots: number): number[] {
  return Array.from({ length: slots * group.length }, (_, row) => {
    const pieces = group[row % group.length];
    return pieces[Math.floor(row / group.length) - slots + pieces.length] ?? PAD;
  });
}

function embed(table: Float32Array, grid: number[]): tf.Tensor {
  const values = new Float32Array(grid.length * EMBEDDING_WIDTH);
  for (const [row, piece] of grid.entries())
    values.set(table.subarray(piece * EMBEDDING_WIDTH, (piece + 1) * EMBEDDING_WIDTH), row * EMBEDDING_WIDTH);
  return tf.tensor2d(values, [grid.length, EMBEDDING_WIDTH]);
}

export interface NetworkTraining {
  /** The initial embeddings, which training updates in place. */
  table: Float32Array;
  classCount: number;
  seed: number;
  onStep(share: number, loss: number): void;
}

export function learnNetwork(
  network: NetworkArchitecture,
  sequences: Sequence[],
  labels: ArrayLike<number>,
  { table, classCount, seed, onStep }: NetworkTraining,
): Tensors {
  const random = seededRandom(seed);
  const variables = new Map<string, tf.Variable>();
  const weights: Weights = (name, shape) => {
    const spread = shape.length > 1 ? Math.sqrt(6 / (shape[0] + shape[1])) : 0;
    const start = (): tf.Tensor =>
      tf.tensor(
        new Float32Array(shape.reduce((a, b) => a * b)).map(() => (2 * random() - 1) * spread),
        shape,
      );
    if (!variables.has(name)) variables.set(name, tf.variable(start()));
    return variables.get(name) as tf.Variable;
  };
  tf.tidy(() => void forward(network, embed(table, gridOf([[]], 8)), 1, classCount, weights));
  const trained = [...variables.values()];

  const size = Math.round(Math.min(BATCH.max, Math.max(BATCH.min, sequences.length / 60)));
  const epochs = Math.min(EPOCHS.max, Math.max(EPOCHS.min, Math.round((EPOCHS.steps * size) / sequences.length)));
  const batches = Array.from({ length: epochs }, () => {
    const epochBatches = [...groupsBySlots(sequences)].flatMap(([slots, posts]) =>
      shuffleInPlace(posts, random).flatMap((_, at) =>
        at % size === 0 ? [{ slots, posts: posts.slice(at, at + size) }] : [],
      ),
    );
    return shuffleInPlace(epochBatches, random);
  }).flat();

  const optimizer = tf.train.adam(LEARNING_RATES.layers);
  const squaredGradients = new Float32Array(table.length / EMBEDDING_WIDTH).fill(1e-5);
  for (const [step, { slots, posts }] of batches.entries()) {
    const decay = 1 - step / batches.length;
    Object.assign(optimizer, { learningRate: LEARNING_RATES.layers * decay });
    tf.tidy(() => {
      const grid = gridOf(
        posts.map((post) => sequences[post]),
        slots,
      );
      const targets = tf.tensor2d(
        posts.map((post) => Array.from({ length: classCount }, (_, c) => Number(c === labels[post]))),
      );
      const { value, grads } = tf.valueAndGrads((input) =>
        tf.div(
          tf.losses.softmaxCrossEntropy(
            targets,
            forward(network, input, posts.length, classCount, weights),
            undefined,
            0,
            tf.Reduction.SUM,
          ),
          size,
        ),
      )([embed(table, grid), ...trained]);
      optimizer.applyGradients(trained.map(({ name }, at) => ({ name, tensor: grads[at + 1] })));
      updateEmbeddings(
        table,
        squaredGradients,
        grid,
        grads[0].dataSync() as Float32Array,
        LEARNING_RATES.words * decay,
      );
      onStep((step + 1) / batches.length, (value.dataSync()[0] * size) / posts.length);
    });
  }
  const layers = Object.fromEntries(
    [...variables].map(([name, variable]) => [name, variable.dataSync() as Float32Array]),
  );
  tf.dispose(trained);
  optimizer.dispose();
  return { ...layers, ...packEmbedding(table) };
}

/** Applies AdaGrad to the pieces of one batch. As a tensor, the whole table would be rewritten at every step. */
function updateEmbeddings(
  table: Float32Array,
  squaredGradients: Float32Array,
  grid: number[],
  gradients: Float32Array,
  rate: number,
): void {
  for (const [row, piece] of grid.entries()) {
    const from = row * EMBEDDING_WIDTH;
    const to = piece * EMBEDDING_WIDTH;
    for (let i = 0; i < EMBEDDING_WIDTH; i++) squaredGradients[piece] += gradients[from + i] ** 2 / EMBEDDING_WIDTH;
    const size = rate / Math.sqrt(squaredGradients[piece]);
    for (let i = 0; i < EMBEDDING_WIDTH; i++) table[to + i] -= size * gradients[from + i];
  }
}

export function networkScorer(
  network: NetworkArchitecture,
  tensors: Tensors,
  classCount: number,
): (sequences: Sequence[]) => Promise<Float32Array> {
  const table = unpackEmbedding(tensors);
  return (sequences) =>
    scoreBySlots(
      sequences,
      4096,
      async (group, slots) =>
        tf.tidy(() => {
          const kernels = new Map<string, tf.Tensor>();
          const weights: Weights = (name, shape) =>
            kernels.get(name) ??
            (kernels.set(name, tf.tensor(tensors[name] as Float32Array, shape)).get(name) as tf.Tensor);
          return forward(network, embed(table, gridOf(group, slots)), group.length, classCount, weights).dataSync();
        }),
      classCount,
    );
}
