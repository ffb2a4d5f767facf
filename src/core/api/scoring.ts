/** Sets up the models that the options ask for, and runs them on a table. */
import { counted, percent } from '../basics/format';
import { EmbeddingCache } from '../ensemble/embedding-cache';
import { type JobOptions, runJob } from '../ensemble/job';
import { MODEL_CHOICES, withoutPreview } from '../ensemble/plan';
import { answerQuestion } from '../ensemble/question-job';
import { type Routing, routeModels } from '../ensemble/routing';
import { warmUp } from '../ensemble/scoring-service';
import { NO_ADAPTATION, withCandidate } from '../learn/adaptation';
import { type AdaptiveModel, correctionOf } from '../learn/adaptive';
import { examplesOf, learnFromLabels } from '../learn/from-labels';
import type { Encoders } from '../questions/encoders';
import type { Question } from '../questions/question';
import { SENTIMENT } from '../questions/sentiment';
import { choiceOf } from './check-options';
import type { Host } from './host';
import type { LabelOptions, ModelOptions, TaskOptions } from './options';
import { loadOtherModelSetting } from './other-model';
import { PostReader, type ReadTable } from './reading';
import { takeLabels } from './take-labels';

/** The most distinct texts in one call to a worker. */
export const SCORING_BLOCK = 1024;
/** In the first pass, the one thread that reads and writes is no faster than this many workers. */
const FIRST_PASS_WORKERS = 3;
/** Below this, a second worker takes longer to warm up than the first pass takes. */
const LIGHT_INPUT_SIZE = 4_000_000;
const PHASE_NAMES = { first: 'Scoring', refining: 'Refining', pictures: 'Reading pictures' };

type ScoringOptions = ModelOptions & LabelOptions & TaskOptions;

/** Lends `work` the encoders on all workers. No worker starts unless an encoder is called. */
export async function withEncoders<Result>(host: Host, work: (encoders: Encoders) => Promise<Result>): Promise<Result> {
  const workers = host.leaseWorkers(Infinity);
  try {
    return await work(new EmbeddingCache().around(workers.encoders));
  } finally {
    workers.release();
  }
}

export async function answerWithProgress(
  { table }: ReadTable,
  question: Question,
  encoders: Encoders,
  { signal, onProgress }: TaskOptions,
): Promise<void> {
  await answerQuestion(table, question.id, {
    encoders,
    signal,
    onProgress: (done, total) => onProgress?.({ activity: question.title, share: done / total }),
  });
}

export class SentimentScoring {
  /** What `learnFrom` taught, if it was an improvement. */
  learnt?: AdaptiveModel;

  constructor(
    private readonly routing: Routing,
    private readonly options: TaskOptions,
  ) {}

  get lanes(): number {
    return this.routing.lanes;
  }

  /** Starts one worker, with the quickest model that it will need. A failure shows when the job runs. */
  async start(): Promise<void> {
    const [{ model }] = withoutPreview(this.routing.stages);
    await this.routing.score(model === 'first' ? model : 'lexicon', []).catch(() => {});
  }

  warmUp(): void {
    warmUp(this.routing, this.routing.stages[this.routing.stages.length - 1].model);
  }

  /** Gives the table what has been learnt. It is called once for each table, before `scoreRows`. */
  adapt({ table }: ReadTable): void {
    table.sentiment.setCorrection(correctionOf(SENTIMENT, this.learnt));
  }

  scoreRows({ table, pictures }: ReadTable, job: Pick<JobOptions, 'start' | 'end' | 'onProgress'>): Promise<void> {
    // Only final labels are shown, so no stage runs for a preview.
    return runJob(table, withoutPreview(this.routing.stages), this.routing, {
      ...job,
      block: SCORING_BLOCK,
      pictureOf: pictures.blobOf,
      signal: this.options.signal,
    });
  }

  scoreTable(posts: ReadTable): Promise<void> {
    this.adapt(posts);
    return this.scoreRows(posts, {
      onProgress: ({ phase, done, total }) =>
        this.options.onProgress?.({ activity: PHASE_NAMES[phase], share: done / Math.max(1, total) }),
    });
  }
}

/** As the page's "Learn from the labels". Undefined where cross-validation finds no gain. */
async function learnFromTable(
  host: Host,
  path: string,
  scoring: SentimentScoring,
  options: ScoringOptions,
): Promise<AdaptiveModel | undefined> {
  const { onWarning, onProgress, signal } = options;
  const posts = await new PostReader(host, { files: path }, { onWarning, onProgress, signal }).table();
  if (!posts.table.sentiment.hasAnnotations) takeLabels(host, posts.table, options);
  await scoring.scoreTable(posts);
  const candidate = learnFromLabels(SENTIMENT, examplesOf(posts.table, SENTIMENT.id), NO_ADAPTATION);
  const model = withCandidate(NO_ADAPTATION, candidate, () => 0).models.at(-1);
  const { before, after } = candidate;
  const figures = `accuracy ${percent(before.accuracy)} → ${percent(after.accuracy)}, macro-F1 ${percent(before.macroF1)} → ${percent(after.macroF1)}`;
  onWarning?.(
    `${model ? 'learnt from' : 'found no gain in, and does not use,'} ${counted(candidate.posts, 'label')} (cross-validated ${figures}).`,
  );
  return model;
}

/** `inputSize` is 0 where it is unknown. `readsLabels` says that the input has labels, which `labelMap` may be meant for. */
export async function withScoring<Result>(
  host: Host,
  options: ScoringOptions,
  { inputSize, readsLabels = false }: { inputSize: number; readsLabels?: boolean },
  work: (scoring: SentimentScoring) => Promise<Result>,
): Promise<Result> {
  const { learnFrom, otherModel } = options;
  const choice = choiceOf(host.spell('model'), options.model ?? 'ensemble', MODEL_CHOICES);
  const firstPassWorkers = inputSize > 0 && inputSize < LIGHT_INPUT_SIZE ? 1 : FIRST_PASS_WORKERS;
  const workers = host.leaseWorkers(choice === 'fast' && otherModel === undefined ? firstPassWorkers : Infinity);
  try {
    const other = await loadOtherModelSetting(host, workers, options, readsLabels || learnFrom !== undefined);
    const scoring = new SentimentScoring(routeModels(workers, { choice, other }), options);
    if (learnFrom !== undefined) scoring.learnt = await learnFromTable(host, learnFrom, scoring, options);
    return await work(scoring);
  } finally {
    workers.release();
  }
}

/** Answers one question for every post of a table, and gives what sentiment has learnt from `learnFrom`. */
export async function answerTable(
  host: Host,
  posts: ReadTable,
  question: Question,
  options: ScoringOptions,
  input: { inputSize: number; readsLabels?: boolean },
): Promise<AdaptiveModel | undefined> {
  const isSentiment = question.id === SENTIMENT.id;
  let learnt: AdaptiveModel | undefined;
  // Another question needs sentiment's job only to read the words in pictures.
  if (isSentiment || posts.table.posts.hasPictures)
    await withScoring(host, options, input, (scoring) => {
      learnt = scoring.learnt;
      return scoring.scoreTable(posts);
    });
  await withEncoders(host, (encoders) => answerWithProgress(posts, question, encoders, options));
  return isSentiment ? learnt : undefined;
}
