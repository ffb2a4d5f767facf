/** Fits a recipe to posts, and scores posts with the result. */
import { CLASSES } from '../basics/sentiment';
import { ENSEMBLE } from '../ensemble/shipped';
import { vote } from '../ensemble/stack';
import { learnCombiner } from '../learn/stack';
import { combine } from '../metrics/combiner';
import { softmaxInPlace } from '../metrics/softmax';
import type { Tensors } from '../models/tensors';
import type { ClassNames, Dataset } from './dataset';
import { assignFolds, balanceClasses, holdOutFold } from './folds';
import { fitLearner, learnerScorer } from './learners';
import { isClassic, LEARNER_NAMES, type Recipe } from './recipe';
import type { LabResources } from './resources';
import { type Samples, selectSamples } from './samples';
import { featureNames, fitVectorizer, transformerOf, type Vectorizer } from './vectorizer';

export const STACKING_FOLDS = 3;
const VOTE_SHARPNESS = 1;

/** Plain data, which `file.ts` writes. */
export interface LabModel {
  /** The release of the shipped models that it was trained with. */
  release: string;
  recipe: Recipe;
  classes: ClassNames;
  vectorizer: Vectorizer;
  /** The weights of each of the recipe's learners. */
  members: Tensors[];
  /** A square matrix for each member, followed by a bias for each class. */
  stack?: Float32Array;
}

export interface TrainingStep {
  learner: string;
  /** The finished share of this fit. Each fit reports 0 as it starts. */
  share: number;
  loss?: number;
}

/** Shares each post's probability among the classes that are in use, in place. */
export function renormalise(probabilities: Float32Array, classes: ClassNames): Float32Array {
  for (let at = 0; at < probabilities.length; at += classes.length) {
    const row = probabilities.subarray(at, at + classes.length);
    for (let c = 0; c < row.length; c++) row[c] = classes[c] === null ? -Infinity : Math.log(row[c] + 1e-12);
    softmaxInPlace(row);
  }
  return probabilities;
}

export function oneHot(labels: ArrayLike<number>, classCount: number = CLASSES.length): Float32Array {
  const targets = new Float32Array(labels.length * classCount);
  for (let row = 0; row < labels.length; row++) targets[row * classCount + labels[row]] = 1;
  return targets;
}

async function fitMembers(
  recipe: Recipe,
  dataset: Dataset,
  given: number[],
  resources: LabResources,
  onStep: (step: TrainingStep) => void,
): Promise<LabModel> {
  const rows = balanceClasses(given, dataset.labels, recipe);
  const posts = selectSamples(dataset, rows);
  const labels = new Uint8Array(rows.map((row) => dataset.labels[row]));
  const [vectorizer, features] = recipe.learners.some(isClassic)
    ? await fitVectorizer(recipe, posts, labels, resources)
    : [{ terms: [], tensors: {} }];
  const members: Tensors[] = [];
  for (const learnerId of recipe.learners) {
    const learner = LEARNER_NAMES[learnerId];
    onStep({ learner, share: 0 });
    const training = { ...posts, rows: features, labels, targets: oneHot(labels, dataset.classes.length) };
    members.push(
      await fitLearner(
        learnerId,
        { ...training, onStep: (share, loss) => onStep({ learner, share, loss }) },
        recipe,
        resources,
      ),
    );
  }
  return { release: ENSEMBLE.version, recipe, classes: dataset.classes, vectorizer, members };
}

/** Gives each member's probabilities. */
async function memberPredictor(
  { recipe, classes, vectorizer, members }: LabModel,
  resources: LabResources,
): Promise<(posts: Samples) => Promise<Float32Array[]>> {
  const vectorize = recipe.learners.some(isClassic) ? transformerOf(vectorizer, recipe, resources) : undefined;
  const width = featureNames(recipe, vectorizer.terms).length;
  const scorers = await Promise.all(
    recipe.learners.map((learner, at) => learnerScorer(learner, members[at], width, classes.length, resources)),
  );
  return async (posts) => {
    const input = { ...posts, rows: await vectorize?.(posts) };
    const predictions: Float32Array[] = [];
    for (const scorer of scorers) {
      const scores = await scorer(input);
      for (let at = 0; at < scores.length; at += classes.length)
        softmaxInPlace(scores.subarray(at, at + classes.length));
      predictions.push(renormalise(scores, classes));
    }
    return predictions;
  };
}

const logsOf = (probabilities: Float32Array): Float32Array => probabilities.map((value) => Math.log(value + 0.01));

/** Learns from `rows` alone. A stack learns from what each member says of posts that it has not seen. */
export async function fitModel(
  recipe: Recipe,
  dataset: Dataset,
  rows: number[],
  resources: LabResources,
  onStep: (step: TrainingStep) => void = () => {},
): Promise<LabModel> {
  const model = await fitMembers(recipe, dataset, rows, resources, onStep);
  if (recipe.learners.length < 2 || recipe.combination === 'vote') return model;
  const labels = rows.map((row) => dataset.labels[row]);
  const groups = rows.map((row) => dataset.groups[row]);
  const folds = assignFolds(labels, groups, STACKING_FOLDS, recipe.seed);
  const classCount = dataset.classes.length;
  const outOfFold = recipe.learners.map(() => new Float32Array(rows.length * classCount));
  for (let fold = 0; fold < STACKING_FOLDS; fold++) {
    const { train, test } = holdOutFold(folds, fold);
    const trainRows = train.map((at) => rows[at]);
    const testRows = test.map((at) => rows[at]);
    const predict = await memberPredictor(await fitMembers(recipe, dataset, trainRows, resources, onStep), resources);
    const predictions = await predict(selectSamples(dataset, testRows));
    for (const [member, predicted] of predictions.entries())
      for (const [i, at] of test.entries())
        outOfFold[member].set(predicted.subarray(i * classCount, (i + 1) * classCount), at * classCount);
  }
  const targets = new Float32Array(rows.length * classCount);
  for (const at of balanceClasses([...rows.keys()], labels, recipe)) targets[at * classCount + labels[at]]++;
  // The stack starts as the members' mean.
  const prior = [...oneHot([...dataset.classes.keys()], classCount)].map((value) => value / outOfFold.length);
  const { weights, bias } = learnCombiner(outOfFold.map(logsOf), targets, 0.01, prior);
  return { ...model, stack: Float32Array.from([...weights.flat(), ...bias]) };
}

/** Gives a probability for each class of a post. */
export async function predictorOf(
  model: LabModel,
  resources: LabResources,
): Promise<(posts: Samples) => Promise<Float32Array>> {
  const predictMembers = await memberPredictor(model, resources);
  const { stack, classes } = model;
  return async (posts) => {
    const predictions = await predictMembers(posts);
    if (predictions.length === 1) return predictions[0];
    if (!stack) return renormalise(vote(predictions, VOTE_SHARPNESS, classes.length), classes);
    const size = classes.length ** 2;
    const weights = predictions.map((_, at) => [...stack.subarray(at * size, (at + 1) * size)]);
    return renormalise(
      combine({ weights, bias: [...stack.subarray(-classes.length)] }, predictions.map(logsOf)),
      classes,
    );
  };
}
