/** What the page can do in the lab. The posts and the results stay here, and workers of its own do the training. */
import { proxy, proxyMarker, type Remote } from 'comlink';
import { InputError, withContext } from '../../core/basics/errors';
import { loadOnce } from '../../core/basics/memoize';
import { Pool } from '../../core/basics/pool';
import type { BuiltInModelId } from '../../core/ensemble/members';
import { ColumnNeeded } from '../../core/ingest/contract';
import { isSentiment } from '../../core/lab/dataset';
import type { DriftPuzzle } from '../../core/lab/drift-puzzle';
import type { LabProgress } from '../../core/lab/experiment';
import { DEFAULT_SPLIT } from '../../core/lab/folds';
import { LabHistory, type LabView, type LeaderboardSetup, type OpenLeaderboard } from '../../core/lab/history';
import { datasetOf, type LabCorpus, readLabCorpus } from '../../core/lab/label-sources';
import type { TestedPost } from '../../core/lab/leaderboard';
import type { LearningPoint } from '../../core/lab/learning-curve';
import type { Recipe } from '../../core/lab/recipe';
import { spotCheckedTexts } from '../../core/labels/random-queue';
import { addFiles } from '../../core/project/add-files';
import type { Project } from '../../core/project/project';
import { SENTIMENT } from '../../core/questions/sentiment';
import { PostTable } from '../../core/table/table';
import { type GivenFile, inputOf, nameOf } from '../given-files';
import { modelBytesOf } from '../model-files';
import type { Models } from '../models';
import { spawning } from '../spawn';
import { newId } from '../storage/database';
import type { LabApi } from './lab.worker';
import { assertTabCanHold, assertTabCanTrain } from './limits';
import { addSavedModel, deleteSavedModel, listSavedModels } from './saved-models';
import { labStorage } from './storage';

const BLOCK_SIZE = 64;

/** Posts whose labels the user has to choose before the lab can open them. */
export interface LabelQuestion {
  message: string;
  labelSources: string[];
}

/** There are two workers, so that the live examples answer while a model trains. */
const startWorkers = (): Pool<Remote<LabApi>> =>
  new Pool(
    2,
    spawning<LabApi>(() => new Worker(new URL('./lab.worker.ts', import.meta.url), { type: 'module' })),
  );

async function readTable(files: GivenFile[], signal?: AbortSignal): Promise<PostTable> {
  const table = new PostTable();
  // Times do not matter here, so the order of day and month is never asked for.
  await addFiles({ table, pictures: new Map() }, files.map(inputOf), { dateOrder: 'dmy' }, () => {
    signal?.throwIfAborted();
    assertTabCanHold(nameOf(files), table.size);
  });
  return table;
}

export class Lab {
  readonly [proxyMarker] = true;
  readonly savedModels = listSavedModels;
  readonly saveModel = addSavedModel;
  readonly deleteSavedModel = deleteSavedModel;
  private workers = startWorkers();
  private work = new AbortController();
  private shippedTests = new AbortController();
  private undecided?: LabCorpus;
  private readonly lessonModels = new Map<string, Blob>();

  private readonly history = loadOnce(() =>
    LabHistory.restore(labStorage, {
      concurrency: this.models.lanes,
      blockSize: BLOCK_SIZE,
      bertEncodings: (texts) => this.models.bertEncodings(texts),
      train: (job, onStep) => this.workers.run((api) => api.train(job, proxy(onStep))),
    }),
  );

  constructor(
    private readonly models: Models,
    private readonly currentProject: () => Project | undefined,
  ) {}

  async view(): Promise<LabView> {
    return (await this.history()).view;
  }

  async openFiles(files: GivenFile[]): Promise<LabelQuestion | undefined> {
    return this.openTable(nameOf(files), await readTable(files, this.work.signal));
  }

  async openProject(): Promise<LabelQuestion | undefined> {
    const project = this.currentProject();
    if (!project) return undefined;
    assertTabCanHold(project.name, project.table.size);
    return this.openTable(project.name, project.table);
  }

  /** Answers the last `LabelQuestion`. */
  async chooseLabels(labelSource: string): Promise<void> {
    if (this.undecided) await this.openCorpus(this.undecided, labelSource);
  }

  async openLeaderboard(setup: LeaderboardSetup): Promise<void> {
    await (await this.history()).open(setup).catch((error: unknown) => {
      throw withContext(`Cannot train on ${setup.labelSource}`, error);
    });
  }

  async deleteLeaderboard(setup: LeaderboardSetup): Promise<void> {
    await (await this.history()).delete(setup);
  }

  /** Stops the training, the reading and the tests. Their calls reject, or stay open while a download is stalled. */
  cancel(): void {
    this.work.abort();
    this.work = new AbortController();
    this.shippedTests.abort();
    this.workers.close();
    this.workers = startWorkers();
  }

  /** Resolves to the new model's id. */
  async train(recipe: Recipe, onProgress: (progress: LabProgress) => void): Promise<string> {
    const { signal } = this.work;
    const current = await this.current();
    assertTabCanTrain(recipe, current.leaderboard.experiment);
    const model = await current.leaderboard.train(newId(), recipe, { onProgress, signal });
    await (await this.history()).add(current, model);
    return model.description.id;
  }

  /** Tests the shipped models that the leaderboard lacks, in place of any tests that are under way. */
  async testShipped(ids: BuiltInModelId[], onProgress: (progress: LabProgress) => void): Promise<void> {
    this.shippedTests.abort();
    this.shippedTests = new AbortController();
    const { signal } = this.shippedTests;
    const current = await this.current();
    const { leaderboard } = current;
    if (!isSentiment(leaderboard.experiment.dataset.classes)) return;
    for (const id of ids.filter((id) => !leaderboard.get(id))) {
      const score = async (texts: string[]): Promise<Float32Array> =>
        (await this.models.score(id, texts)).probabilities;
      const model = await leaderboard.testShipped({ id, bytes: modelBytesOf(id) }, score, { onProgress, signal });
      await (await this.history()).add(current, model);
    }
  }

  /** `modelId` is for `classify`. The lesson's models stay off the leaderboard. */
  async learningPoint(sample: GivenFile[], examples: number): Promise<LearningPoint & { modelId: string }> {
    const dataset = datasetOf(await readTable(sample));
    const { point, file } = await this.workers.run((api) => api.learningPoint(dataset, examples));
    const modelId = `lesson ${examples}`;
    this.lessonModels.set(modelId, file);
    return { ...point, modelId };
  }

  async puzzle(round: number): Promise<DriftPuzzle> {
    return (await import('../../core/lab/drift-puzzle')).driftPuzzle(round);
  }

  async postsIn(id: string, label: number, predicted: number): Promise<TestedPost[]> {
    return (await this.current()).leaderboard.postsIn(id, label, predicted);
  }

  async file(id: string): Promise<Blob> {
    const file = this.lessonModels.get(id) ?? (await this.history()).fileOf(id);
    if (!file) throw new InputError('That model has been deleted.');
    return file;
  }

  /** Gives a probability for each class. */
  async classify(id: string, text: string): Promise<number[]> {
    const file = await this.file(id);
    return this.runDespiteCancel((api) => api.classify(id, file, text));
  }

  stages(text: string, steps: Recipe['steps']): ReturnType<LabApi['stages']> {
    return this.runDespiteCancel((api) => api.stages(text, steps));
  }

  /** Cancel stops every worker, so a live example that it cut short runs again in a new one. */
  private runDespiteCancel<T>(task: (api: Remote<LabApi>) => Promise<T>): Promise<T> {
    const { workers } = this;
    return workers
      .run(task)
      .catch((error) => (workers === this.workers ? Promise.reject(error) : this.runDespiteCancel(task)));
  }

  private async current(): Promise<OpenLeaderboard> {
    const { current } = await this.history();
    if (!current) throw new InputError('Choose labelled posts first.');
    return current;
  }

  private async openCorpus(corpus: LabCorpus, labelSource: string): Promise<void> {
    const setup = { corpusId: corpus.id, labelSource, split: DEFAULT_SPLIT };
    await (await this.history()).open(setup, corpus).catch((error: unknown) => {
      throw withContext(`Cannot train on ${corpus.name}`, error);
    });
    this.undecided = undefined;
  }

  /** Where the default labels will not do and the posts have others, it asks which to use. */
  private async openTable(name: string, table: PostTable): Promise<LabelQuestion | undefined> {
    // A file may hold the open project's posts too, as its exports do.
    const project = this.currentProject();
    const { corpus, guess } = readLabCorpus(name, table, project && spotCheckedTexts(project.table, SENTIMENT.id));
    const labelSources = corpus.sources.map((source) => source.name).filter((source) => source !== guess);
    try {
      if (typeof guess !== 'string') throw withContext(`Cannot train on ${name}`, guess);
      await this.openCorpus(corpus, guess);
      return undefined;
    } catch (error) {
      if (labelSources.length === 0 || !(error instanceof InputError)) throw error;
      this.undecided = corpus;
      const message = guess instanceof ColumnNeeded ? `It is not clear where ${name} has its labels.` : error.message;
      return { message, labelSources };
    }
  }
}
