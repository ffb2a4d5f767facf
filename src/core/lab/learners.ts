/** The lab's learners behind one contract. Each is the product's own, with settings that suit small sets. */

import { InputError } from '../basics/errors';
import { seededRandom } from '../basics/random';
import { learnLogisticBatch } from '../learn/batch-logistic';
import { denseScores, denseSize, learnDense, type SparseInput } from '../learn/dense-head';
import { learnForest } from '../learn/forest';
import { learnLogistic, learnNaiveBayes, learnSvm } from '../learn/linear';
import { ENCODING_SIZE } from '../models/bert-batch';
import { EMBEDDING_WIDTH } from '../models/embedding';
import { forestScorer, isSoundForest } from '../models/forest';
import { linearScorer, packLinear } from '../models/linear';
import { type FeatureRows, positiveOnly } from '../models/rows';
import type { Tensors } from '../models/tensors';
import { type CLASSIC_NAMES, isClassic, isNetwork, type Learner, type Recipe } from './recipe';
import type { LabResources } from './resources';
import type { Samples } from './samples';
import { TermCounter } from './terms';

/** Posts, with their feature rows if the recipe has a classic learner. */
export interface LearnerInput extends Samples {
  rows?: FeatureRows;
}

export interface TrainingData extends LearnerInput {
  labels: Uint8Array;
  targets: Float32Array;
  onStep(share: number, loss: number): void;
}

/** Gives a raw score for each class of a post. */
export type LearnerScorer = (input: LearnerInput) => Float32Array | Promise<Float32Array>;

const CLASSIC: Record<keyof typeof CLASSIC_NAMES, (rows: FeatureRows, targets: Float32Array, seed: number) => Tensors> =
  {
    nb: (rows, targets) => packLinear(learnNaiveBayes(rows, targets, 1.2)),
    svm: (rows, targets) => packLinear(learnSvm(rows, targets, 0.4, 5)),
    lr: (rows, targets) => packLinear(learnLogisticBatch(rows, targets, 0.8)),
    sgd: (rows, targets) => packLinear(learnLogistic(rows, targets, 0.5, 4)),
    tree: (rows, targets) =>
      learnForest(rows, targets, {
        trees: 1,
        maxDepth: Infinity,
        minLeaf: Math.max(1, Math.round(Math.log2((rows.starts.length - 1) / 500))),
        maxFeatures: (available) => available,
      }),
    forest: (rows, targets, seed) =>
      learnForest(rows, targets, {
        trees: 100,
        rowsPerTree: rows.starts.length - 1,
        maxDepth: Infinity,
        minLeaf: 1,
        maxFeatures: (available) => Math.ceil(Math.sqrt(available) / 2),
        seed,
      }),
  };

const isTree = (learner: Learner): boolean => learner === 'tree' || learner === 'forest';

/** Naive Bayes and the trees take a dense feature as present where it is above its mean. */
export const rowsForLearner = (learner: Learner, rows: FeatureRows): FeatureRows =>
  learner === 'nb' || isTree(learner) ? positiveOnly(rows) : rows;

const headWidth = (classCount: number): number => classCount + 1 + ENCODING_SIZE;

/** The head's first inputs are scores to correct, one for each class. The lab has none, so they are zero. */
function headInputs({ encodings = [] }: Samples, classCount: number): SparseInput[] {
  const places = Array.from({ length: headWidth(classCount) }, (_, at) => at);
  const scores = new Array<number>(classCount).fill(0);
  return encodings.map((encoding) => ({ places, values: [...scores, 1, ...encoding.map((value) => value / 8)] }));
}

function sequencesOf({ texts }: Samples, resources: LabResources): number[][] {
  const counter = new TermCounter(resources.prepare, []);
  return texts.map((text) => resources.piecesOf(counter.tokensOf(text)));
}

export async function fitLearner(
  learner: Learner,
  training: TrainingData,
  { seed, isPretrained }: Recipe,
  resources: LabResources,
): Promise<Tensors> {
  const { labels, targets, onStep } = training;
  const classCount = targets.length / labels.length;
  if (isClassic(learner)) return CLASSIC[learner](rowsForLearner(learner, training.rows as FeatureRows), targets, seed);
  if (!isNetwork(learner))
    return { weights: learnDense(headInputs(training, classCount), headWidth(classCount), targets, onStep) };
  const random = seededRandom(seed);
  const table = isPretrained
    ? (await resources.embeddings()).slice()
    : new Float32Array(resources.encoder.vocabulary.size * EMBEDDING_WIDTH).map(() => (random() - 0.5) / 10);
  return (await resources.networks()).learnNetwork(learner, sequencesOf(training, resources), labels, {
    table,
    classCount,
    seed,
    onStep,
  });
}

/** `width` is the number of features. It throws where the weights do not fit, as in a damaged file. */
export async function learnerScorer(
  learner: Learner,
  tensors: Tensors,
  width: number,
  classCount: number,
  resources: LabResources,
): Promise<LearnerScorer> {
  if (isNetwork(learner)) {
    const score = (await resources.networks()).networkScorer(learner, tensors, classCount);
    return (posts) => score(sequencesOf(posts, resources));
  }
  const size = isClassic(learner) ? width * classCount : denseSize(headWidth(classCount), classCount);
  if (!(isTree(learner) ? isSoundForest(tensors) : tensors.weights?.length === size))
    throw new InputError('its weights do not fit');
  if (!isClassic(learner))
    return (posts) =>
      Float32Array.from(
        headInputs(posts, classCount).flatMap((input) => denseScores(tensors.weights, input, classCount)),
      );
  const score = isTree(learner) ? forestScorer(tensors, width, classCount) : linearScorer(tensors);
  return ({ rows }) => score(rowsForLearner(learner, rows as FeatureRows));
}
