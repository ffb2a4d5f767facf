/** One training job: fits a recipe, and predicts the test rows. The page runs it in a worker. */
import type { ModelSet } from '../ensemble/model-set';
import type { Dataset } from './dataset';
import { writeLabModel } from './file';
import type { SplitPlan } from './folds';
import { type Insight, insightOf } from './insight';
import { fitModel, predictorOf, type TrainingStep } from './model';
import { isNetwork, type Recipe } from './recipe';
import { loadResources } from './resources';
import { selectSamples } from './samples';

export interface TrainingJob {
  recipe: Recipe;
  dataset: Dataset;
  plan: SplitPlan;
  wantsInsight: boolean;
}

export interface TrainingResult {
  file: Blob;
  /** One for each class of each of the plan's test rows. */
  probabilities: Float32Array;
  /** The time from text to the final model, without loading or testing. */
  seconds: number;
  insight?: Insight;
}

export async function runTrainingJob(
  { recipe, dataset, plan, wantsInsight }: TrainingJob,
  models: ModelSet,
  onStep?: (step: TrainingStep) => void,
): Promise<TrainingResult> {
  const resources = await loadResources(recipe, models);
  if (recipe.learners.some(isNetwork)) await resources.networks();
  const began = performance.now();
  const model = await fitModel(recipe, dataset, plan.train, resources, onStep);
  const seconds = (performance.now() - began) / 1000;
  const probabilities = new Float32Array(plan.test.length * dataset.classes.length);
  let at = 0;
  for (const { train, test } of plan.rounds) {
    const roundModel = plan.rounds.length === 1 ? model : await fitModel(recipe, dataset, train, resources, onStep);
    const predict = await predictorOf(roundModel, resources);
    probabilities.set(await predict(selectSamples(dataset, test)), at);
    at += test.length * dataset.classes.length;
  }
  const insight = wantsInsight ? await insightOf(model, dataset, plan.train, resources) : undefined;
  return { file: new Blob([writeLabModel(model)]), probabilities, seconds, insight };
}
