/** The models that have been tested on one data set under one split. */
import { type BuiltInModelId, MODEL_NAMES } from '../ensemble/members';
import { answersOf } from '../metrics/classification';
import { readable } from '../table/select';
import { type ClassNames, classSizes, type Dataset } from './dataset';
import { Experiment, type LabBackend, type LabTask, type TestReport } from './experiment';
import { planSplit, type SplitSettings } from './folds';
import type { Insight } from './insight';
import { describeRecipe, type Recipe, recipeName } from './recipe';

const LISTED_POSTS = 50;

interface ModelDescription {
  id: string;
  name: string;
  detail?: string;
  origin: 'baseline' | 'shipped' | 'trained';
  seconds?: number;
  bytes?: number;
  insight?: Insight;
}

/** Plain data, from which a leaderboard's entry can be made again. */
export interface TestedModel {
  description: ModelDescription;
  /** One for each class of each test post. */
  probabilities: Float32Array;
  /** Only a model that was trained in the lab has a file. */
  file?: Blob;
}

export type LeaderboardEntry = ModelDescription & TestReport;

export interface LeaderboardView {
  classes: ClassNames;
  classSizes: number[];
  leftOut: number;
  spotChecked: number;
  testSize: number;
  example: string;
  /** The most accurate comes first. */
  entries: LeaderboardEntry[];
}

export interface TestedPost {
  /** Its position in the test set. */
  index: number;
  text: string;
  probabilities: number[];
}

export class Leaderboard {
  readonly experiment: Experiment;
  private readonly models = new Map<string, TestedModel & { report: TestReport }>();

  constructor(dataset: Dataset, split: SplitSettings, backend: LabBackend) {
    this.experiment = new Experiment(dataset, planSplit(dataset, split), backend);
    this.add({
      description: { id: 'baseline', name: 'Always the commonest class', origin: 'baseline' },
      probabilities: this.experiment.majorityBaseline(),
    });
  }

  add(model: TestedModel): void {
    this.models.set(model.description.id, { ...model, report: this.experiment.report(model.probabilities) });
  }

  get(id: string): TestedModel | undefined {
    return this.models.get(id);
  }

  /** This and `testShipped` leave it to the caller to `add` the result. */
  async train(id: string, recipe: Recipe, task: LabTask): Promise<TestedModel> {
    const { file, probabilities, ...rest } = await this.experiment.train(recipe, { ...task, wantsInsight: true });
    const names = { id, name: recipeName(recipe), detail: describeRecipe(recipe) };
    return { description: { ...names, ...rest, origin: 'trained', bytes: file.size }, probabilities, file };
  }

  /** `score` gives the shipped model's three probabilities for each text. */
  async testShipped(
    { id, bytes }: { id: BuiltInModelId; bytes: number },
    score: (texts: string[]) => Promise<Float32Array>,
    task: LabTask,
  ): Promise<TestedModel> {
    const name = MODEL_NAMES[id];
    const probabilities = await this.experiment.predictWith(name, score, task);
    return { description: { id, name, origin: 'shipped', bytes }, probabilities };
  }

  get view(): LeaderboardView {
    const { dataset, plan } = this.experiment;
    return {
      classes: dataset.classes,
      classSizes: classSizes(dataset.labels, dataset.classes),
      leftOut: dataset.leftOut,
      spotChecked: dataset.spotChecked ?? 0,
      testSize: plan.test.length,
      example: readable(dataset.texts[0]),
      entries: [...this.models.values()]
        .map(({ description, report }) => ({ ...description, ...report }))
        .sort((a, b) => b.accuracy.value - a.accuracy.value),
    };
  }

  /** Gives the first posts in a cell of a model's confusion matrix. */
  postsIn(id: string, label: number, predicted: number): TestedPost[] {
    const { dataset, plan, truth } = this.experiment;
    const probabilities = this.models.get(id)?.probabilities ?? new Float32Array();
    const classCount = dataset.classes.length;
    const predictions = answersOf(probabilities, classCount);
    return [...predictions.keys()]
      .filter((index) => predictions[index] === predicted && truth[index] === label)
      .slice(0, LISTED_POSTS)
      .map((index) => ({
        index,
        text: readable(dataset.texts[plan.test[index]]),
        probabilities: [...probabilities.subarray(index * classCount, (index + 1) * classCount)],
      }));
  }
}
