/** One point of the learning curve in Lesson 1: how well naive Bayes does with a given number of examples. */
import { mean } from '../basics/lists';
import { seededRandom, shuffleInPlace } from '../basics/random';
import type { ModelSet } from '../ensemble/model-set';
import { answersOf } from '../metrics/classification';
import type { ClassNames, Dataset } from './dataset';
import { DEFAULT_SPLIT, holdoutPlan, planSplit } from './folds';
import type { RankedTerm } from './insight';
import { DEFAULT_RECIPE, type Recipe } from './recipe';
import { runTrainingJob, type TrainingResult } from './training';

/** One draw is so noisy that the curve can fall where more examples really help. */
const DRAWS = 20;
const RECIPE: Recipe = { ...DEFAULT_RECIPE, learners: ['nb'] };

export interface LearningPoint {
  examples: number;
  draws: number;
  testSize: number;
  /** The mean, the lowest and the highest accuracy of the draws. */
  accuracy: { mean: number; min: number; max: number };
  classes: ClassNames;
  /** The terms that the first draw's model knows best, by class. */
  terms: RankedTerm[][];
}

/** Each draw has a split and a choice of examples of its own. `file` holds the first draw's model. */
export async function measureLearningPoint(
  dataset: Dataset,
  examples: number,
  models: ModelSet,
): Promise<{ point: LearningPoint; file: Blob }> {
  const results: TrainingResult[] = [];
  const accuracies: number[] = [];
  for (let seed = 1; seed <= DRAWS; seed++) {
    const { train, test } = planSplit(dataset, { ...DEFAULT_SPLIT, seed });
    const plan = holdoutPlan({ train: shuffleInPlace(train, seededRandom(seed)).slice(0, examples), test });
    const result = await runTrainingJob({ recipe: RECIPE, dataset, plan, wantsInsight: seed === 1 }, models);
    const predictions = answersOf(result.probabilities, dataset.classes.length);
    results.push(result);
    accuracies.push(mean(test.map((row, at) => Number(predictions[at] === dataset.labels[row]))));
  }
  const [{ file, insight, probabilities }] = results;
  const point = {
    examples,
    draws: DRAWS,
    testSize: probabilities.length / dataset.classes.length,
    accuracy: { mean: mean(accuracies), min: Math.min(...accuracies), max: Math.max(...accuracies) },
    classes: dataset.classes,
    terms: insight?.terms ?? [],
  };
  return { point, file };
}
