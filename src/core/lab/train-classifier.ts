/** Trains and tests one recipe, from tables to figures. `moodline train` prints the result. */

import { InputError, withContext } from '../basics/errors';
import { counted } from '../basics/format';
import { CLASSES } from '../basics/sentiment';
import type { ModelSet } from '../ensemble/model-set';
import type { Figures } from '../metrics/classification';
import type { LabelMap } from '../models/label-map';
import type { PostTable } from '../table/table';
import { assertTrainable, type ClassNames, type Dataset } from './dataset';
import { assertValidRecipe, Experiment, type LabBackend, type LabTask } from './experiment';
import { DEFAULT_SPLIT, holdoutPlan, planSplit } from './folds';
import { datasetOf } from './label-sources';
import type { Recipe } from './recipe';
import { runTrainingJob } from './training';

export interface NamedTable {
  /** Messages call the table by this name. */
  name: string;
  table: PostTable;
}

export interface TrainingRequest extends LabTask {
  recipe: Recipe;
  training: NamedTable;
  /** Without a test table or `folds`, a fifth of the posts is the test set. */
  test?: NamedTable;
  /** Cross-validates in this many folds. */
  folds?: number;
  labelMap?: LabelMap;
  onWarning?(message: string): void;
}

/** The fields of `moodline train --format json`. */
export interface TrainingSummary extends Record<keyof Figures, number> {
  intervals: Figures;
  /** The accuracy of always giving the largest class. */
  baseline: number;
  classes: string[];
  confusion: number[][];
  auc: (number | null)[];
  trained: number;
  tested: number;
  seconds: number;
  bytes: number;
}

export const inProcessBackend = (models: ModelSet): LabBackend => ({
  concurrency: 1,
  blockSize: 256,
  bertEncodings: (texts) => models.bertEncodings(texts),
  train: (job, onStep) => runTrainingJob(job, models, onStep),
});

/** `trainingClasses` is given for a test table, whose labels must be among them. */
function readDataset({ name, table }: NamedTable, request: TrainingRequest, trainingClasses?: ClassNames): Dataset {
  try {
    const dataset = datasetOf(table, request.labelMap, trainingClasses);
    if (!trainingClasses) assertTrainable(dataset);
    else if (dataset.labels.length === 0) throw new InputError('no row has a label of the training set.');
    if (dataset.leftOut > 0)
      request.onWarning?.(`${name}: left out the rows with no text or no class (${dataset.leftOut}).`);
    return dataset;
  } catch (error) {
    throw withContext(`Cannot ${trainingClasses ? 'test' : 'train'} on ${name}`, error);
  }
}

function experimentFor(request: TrainingRequest, backend: LabBackend): Experiment {
  const { recipe, folds, onWarning } = request;
  const training = readDataset(request.training, request);
  if (!request.test) {
    const split = { folds: folds ?? DEFAULT_SPLIT.folds, isCrossValidated: folds !== undefined, seed: recipe.seed };
    return new Experiment(training, planSplit(training, split), backend);
  }
  const test = readDataset(request.test, request, training.classes);
  const seen = new Set(training.texts);
  const copies = test.texts.filter((text) => seen.has(text)).length;
  if (copies > 0) onWarning?.(`the training set holds ${counted(copies, 'test post')} too, which flatters the result.`);
  const labels = Uint8Array.from([...training.labels, ...test.labels]);
  const rows = [...labels.keys()];
  const plan = holdoutPlan({ train: rows.slice(0, training.labels.length), test: rows.slice(training.labels.length) });
  return new Experiment({ ...training, texts: training.texts.concat(test.texts), labels }, plan, backend);
}

/** A table with no label column is refused with an error whose `cause` is a `ColumnNeeded`. */
export async function trainClassifier(
  request: TrainingRequest,
  backend: LabBackend,
): Promise<{ summary: TrainingSummary; file: Blob }> {
  assertValidRecipe(request.recipe);
  const experiment = experimentFor(request, backend);
  const { file, probabilities, seconds } = await experiment.train(request.recipe, request);
  const { confusion, curves, ...intervals } = experiment.report(probabilities);
  const { dataset, plan, truth } = experiment;
  const usedClasses = [...dataset.classes.keys()].filter((c) => dataset.classes[c] !== null || truth.includes(c));
  const values = Object.entries(intervals).map(([figure, { value }]) => [figure, value]);
  const summary = {
    ...(Object.fromEntries(values) as Record<keyof Figures, number>),
    intervals,
    baseline: experiment.report(experiment.majorityBaseline()).accuracy.value,
    classes: usedClasses.map((c) => dataset.classes[c] ?? CLASSES[c]),
    confusion: usedClasses.map((c) => usedClasses.map((predicted) => confusion[c][predicted])),
    auc: usedClasses.map((c) => curves[c]?.area ?? null),
    trained: plan.train.length,
    tested: truth.length,
    seconds,
    bytes: file.size,
  };
  return { summary, file };
}
