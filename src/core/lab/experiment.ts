/** Labelled posts under one split. The page and the command both train and test models through this class. */
import { InputError } from '../basics/errors';
import { answersOf, type Confusion, confusionOf, type Figures, figuresOf } from '../metrics/classification';
import { type Roc, rocOf } from '../metrics/roc';
import { ENCODING_SIZE } from '../models/bert-batch';
import { classSizes, type Dataset } from './dataset';
import type { SplitPlan } from './folds';
import { oneHot, renormalise, STACKING_FOLDS, type TrainingStep } from './model';
import { isClassic, type Recipe, usesFeature } from './recipe';
import { explainLoadFailure } from './resources';
import { splitEncodings } from './samples';
import type { TrainingJob, TrainingResult } from './training';

/** Where the work runs: in workers for the page, and in the same thread for the command. */
export interface LabBackend {
  /** How many blocks of texts may be under way at once. */
  concurrency: number;
  blockSize: number;
  bertEncodings(texts: string[]): Promise<Float32Array>;
  train(job: TrainingJob, onStep: (step: TrainingStep) => void): Promise<TrainingResult>;
}

export interface LabProgress {
  activity: string;
  /** The finished share of the work, from 0 to 1. */
  share: number;
  loss?: number;
}

export interface LabTask {
  onProgress?(progress: LabProgress): void;
  signal?: { throwIfAborted(): void };
}

export interface TestReport extends Figures {
  confusion: Confusion;
  /** A curve for each class, or undefined where the test set cannot give one. */
  curves: (Roc | undefined)[];
}

export function assertValidRecipe({ learners, features }: Recipe): void {
  if (learners.length === 0) throw new InputError('Choose a learner.');
  if (learners.some(isClassic) && features.length === 0)
    throw new InputError('A classic learner needs a kind of feature.');
}

export class Experiment {
  /** The label of each of the plan's test rows. */
  readonly truth: number[];

  constructor(
    readonly dataset: Dataset,
    readonly plan: SplitPlan,
    private readonly backend: LabBackend,
  ) {
    this.truth = plan.test.map((row) => dataset.labels[row]);
  }

  /** How many times each of the recipe's learners is fitted. */
  fitCount({ learners, combination }: Recipe): number {
    const rounds = this.plan.rounds.length;
    return (rounds > 1 ? rounds + 1 : 1) * (learners.length > 1 && combination === 'stack' ? STACKING_FOLDS + 1 : 1);
  }

  async train(recipe: Recipe, task: LabTask & { wantsInsight?: boolean } = {}): Promise<TrainingResult> {
    assertValidRecipe(recipe);
    const began = performance.now();
    const encodings = usesFeature(recipe, 'bert') ? await this.bertEncodings(task) : undefined;
    const encodingSeconds = (performance.now() - began) / 1000;
    task.signal?.throwIfAborted();
    const totalFits = this.fitCount(recipe) * recipe.learners.length;
    let begunFits = 0;
    const dataset = { ...this.dataset, encodings };
    const job = { recipe, dataset, plan: this.plan, wantsInsight: task.wantsInsight ?? false };
    const result = await this.backend.train(job, ({ learner, share, loss }) => {
      if (share === 0) begunFits++;
      task.onProgress?.({ activity: learner, share: (begunFits - 1 + share) / totalFits, loss });
    });
    return { ...result, seconds: result.seconds + encodingSeconds };
  }

  /** Predicts the test rows with a model that is already trained. `score` gives a probability for each class of a text. */
  async predictWith(
    name: string,
    score: (texts: string[]) => Promise<Float32Array>,
    task: LabTask = {},
  ): Promise<Float32Array> {
    const texts = this.plan.test.map((row) => this.dataset.texts[row]);
    const scoreBlock = (block: string[]): Promise<Float32Array> => explainLoadFailure(name, score(block));
    return renormalise(
      await this.inBlocks(texts, this.dataset.classes.length, scoreBlock, `Testing ${name}`, task),
      this.dataset.classes,
    );
  }

  /** Predicts the largest class of the training rows for every test row. */
  majorityBaseline(): Float32Array {
    const { labels, classes } = this.dataset;
    return oneHot(
      this.plan.rounds.flatMap(({ train, test }) => {
        const sizes = classSizes(
          Uint8Array.from(train, (row) => labels[row]),
          classes,
        );
        return test.map(() => sizes.indexOf(Math.max(...sizes)));
      }),
      classes.length,
    );
  }

  report(probabilities: Float32Array): TestReport {
    const { classes } = this.dataset;
    const confusion = confusionOf(answersOf(probabilities, classes.length), this.truth, classes.length);
    const curves = classes
      .map((name, c) => (name === null ? undefined : rocOf(probabilities, this.truth, c)))
      .map((curve) => (Number.isFinite(curve?.area) ? curve : undefined));
    return { ...figuresOf(confusion), confusion, curves };
  }

  /** The encodings stay on the data set, so that later recipes and other splits reuse them. */
  private async bertEncodings(task: LabTask): Promise<Float32Array[]> {
    const { dataset, backend } = this;
    const encode = (texts: string[]): Promise<Float32Array> => explainLoadFailure('BERT', backend.bertEncodings(texts));
    dataset.encodings ??= splitEncodings(
      await this.inBlocks(dataset.texts, ENCODING_SIZE, encode, 'BERT is reading the posts', task),
    );
    return dataset.encodings;
  }

  /** `compute` gives `width` numbers for each text of a block. */
  private async inBlocks(
    texts: string[],
    width: number,
    compute: (block: string[]) => Promise<Float32Array>,
    activity: string,
    { onProgress, signal }: LabTask,
  ): Promise<Float32Array> {
    const { blockSize, concurrency } = this.backend;
    const results = new Float32Array(texts.length * width);
    let next = 0;
    async function takeBlocks(): Promise<void> {
      for (let start = next; start < texts.length; start = next) {
        signal?.throwIfAborted();
        onProgress?.({ activity, share: start / texts.length });
        next += blockSize;
        results.set(await compute(texts.slice(start, start + blockSize)), start * width);
      }
    }
    await Promise.all(Array.from({ length: concurrency }, takeBlocks));
    return results;
  }
}
