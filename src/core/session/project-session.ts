/**
 * One open project, with everything that works on it: its job, its stream, its saver, its learning and its undo history.
 * Callers say what they want; only this class stops, changes, restarts and saves, and it does one change at a time.
 */

import type { Clock } from '../basics/clock';
import { InputError } from '../basics/errors';
import { counted } from '../basics/format';
import { rowsUpTo } from '../basics/lists';
import { FilteredView } from '../drift/filtered-view';
import { hasEnglishWorkLeft, hasWorkLeft } from '../ensemble/job';
import { type ModelSetting, scoresAlike } from '../ensemble/model-setting';
import { type Routing, routeModels, type ScoringWorkers } from '../ensemble/routing';
import { warmUp } from '../ensemble/scoring-service';
import type { Input } from '../ingest/contract';
import { takeLabelColumn } from '../labels/column';
import { SpotChecks } from '../labels/spot-checks';
import type { AdaptationSettings } from '../learn/adaptation';
import type { ReadOptions } from '../posts/source';
import { addFiles } from '../project/add-files';
import type { Labelling, Project } from '../project/project';
import { type View, viewFitting } from '../project/view';
import type { Queue } from '../questions/annotation';
import type { Encoders } from '../questions/encoders';
import type { QuestionDefinition } from '../questions/question';
import { SENTIMENT } from '../questions/sentiment';
import { tableOfRows } from '../table/copy';
import { questionsSearched } from '../table/select';
import { Alerts } from './alerts';
import { applyChanges, type ProjectChange, Relabelled, replacesTable } from './changes';
import { CodebookLearner, type LearningOutcome } from './codebook-learner';
import { type Edit, type HistoryStep, type QueueStep, UndoHistory } from './history';
import { JobRunner, type JobState } from './job-runner';
import { Learning } from './learning';
import type { LiveSource, Network } from './live-source';
import { MultilingualGate, reopenQuestions, reopenSentiment } from './multilingual-gate';
import type { Displacer, ProjectStore, StoredState } from './project-store';
import { QuestionRunner, type QuestionStates } from './question-runner';
import { Saver, type SaveState } from './saver';
import { type Replay, Stream, type StreamState } from './stream';

export interface SessionHost {
  workers: ScoringWorkers;
  store: ProjectStore;
  liveSources: Record<Network, LiveSource>;
  clock: Clock;
  /** An urgent change should be shown at once; others may be gathered. */
  onChange(isUrgent: boolean): void;
}

export interface SessionState {
  job: JobState;
  /** Of the other questions. */
  answering: QuestionStates;
  /** By question. */
  codebookLearning: Record<string, LearningOutcome | undefined>;
  stream?: StreamState;
  /** Why the last stream ended, if the user did not end it. */
  streamFailure?: string;
  save: SaveState;
  /** The titles of the next steps. */
  undo?: string;
  redo?: string;
  /** Other models than the project's gave its scores, so scoring any more posts means scoring all of them again. */
  needsRescoring: boolean;
}

/** Hears how many posts have been read so far, and may throw to cancel. */
type OnPosts = (posts: number) => unknown;

export class ProjectSession {
  readonly spotChecks: SpotChecks;
  readonly filtered: FilteredView;
  /** Their embeddings are kept with the project. */
  readonly encoders: Encoders;
  readonly alerts = new Alerts();
  readonly codebooks: CodebookLearner;
  private readonly history: UndoHistory;
  private readonly learning: Learning;
  private readonly saver: Saver;
  private readonly runner: JobRunner;
  private readonly questions: QuestionRunner;
  private readonly multilingual: MultilingualGate;
  private stream?: Stream;
  private streamFailure?: string;
  private lastTurn: Promise<unknown> = Promise.resolve();
  private turns = 0;
  private saving?: Promise<void>;
  private isClosed = false;

  /** Nothing runs until `start`, `addFiles` or `follow` is called. */
  constructor(
    readonly id: string,
    readonly project: Project,
    private readonly host: SessionHost,
    earlier?: Partial<StoredState>,
  ) {
    const { store, clock } = host;
    this.spotChecks = new SpotChecks(project);
    this.filtered = new FilteredView(project, this.spotChecks);
    this.history = new UndoHistory(earlier?.steps);
    this.learning = new Learning(project, clock);
    this.saver = new Saver(id, project, this.history, { store, clock, onChange: () => this.onSaveState() }, earlier);
    this.multilingual = new MultilingualGate(project, host.workers, () => this.answerOtherLanguages());
    this.encoders = project.embeddings.around(this.multilingual.around(host.workers.encoders));
    const onResults = (isUrgent: boolean): void => {
      if (isUrgent && !this.runner.isRunning) void this.saver.now();
      else this.saver.soon();
      host.onChange(isUrgent);
    };
    this.questions = new QuestionRunner(project, this.encoders, clock, onResults);
    this.codebooks = new CodebookLearner({
      project,
      clock,
      encoders: this.encoders,
      redefine: (build, onDefined) => this.redefine(build, onDefined),
      onChange: () => host.onChange(true),
    });
    this.runner = new JobRunner(project, clock, onResults, () => this.onScored());
  }

  get state(): SessionState {
    return {
      job: this.runner.state,
      answering: this.questions.states,
      codebookLearning: Object.fromEntries(this.codebooks.outcomes),
      stream: this.stream?.state,
      streamFailure: this.streamFailure,
      save: this.saver.state,
      undo: this.history.nextUndo?.title,
      redo: this.history.nextRedo?.title,
      needsRescoring: this.needsRescoring,
    };
  }

  /** Whether posts are being read or scored, or a change is being made. */
  get isBusy(): boolean {
    return this.runner.isRunning || this.turns > 0;
  }

  get routing(): Routing {
    return routeModels(this.host.workers, this.project.model, this.multilingual.allows);
  }

  /** Ends once people's latest edits are stored. A label must not show before that, or a reload could lose it. */
  get whenSaved(): Promise<void> | undefined {
    return this.saving;
  }

  /** Scores whatever is left, and saves. A closed session may be started again. */
  start(): Promise<boolean> {
    this.isClosed = false;
    this.continueScoring();
    return this.save();
  }

  /** Resolves to whether everything is stored. */
  async save(): Promise<boolean> {
    this.saving = this.saver.now();
    await this.saving;
    this.host.onChange(true);
    return !this.saver.state.unsaved;
  }

  async close(): Promise<void> {
    await this.lastTurn;
    this.isClosed = true;
    this.halt();
    await this.saver.now();
  }

  displace(by: Displacer): void {
    this.saver.displace(by);
  }

  /** A session for the same work under a new id, for when the stored project can no longer be written. */
  copyAs(id: string, name: string): ProjectSession {
    return new ProjectSession(id, { ...this.project, name }, this.host, { steps: this.history.steps });
  }

  setView(view: View): void {
    const isNewQuestion = view.question !== this.project.view.question;
    const searched = questionsSearched(this.project.table, this.project.view);
    this.project.view = viewFitting(view, this.project.table.questions);
    const { question } = this.project.view;
    // Looking at a question that was stopped does not start it again.
    if (isNewQuestion && !this.questions.isPaused(question)) this.ask(question);
    for (const id of questionsSearched(this.project.table, view))
      if (!searched.includes(id) && !this.questions.isPaused(id)) this.ask(id);
    if (!this.saver.state.failure) void this.saver.now();
  }

  /** Starts to answer a question, or tries again after a failure. */
  ask(question: string): void {
    if (!this.isWritable) return;
    this.project.table.labels(question);
    void this.questions.start(question);
    this.host.onChange(true);
  }

  /** The answers so far stay, as a random sample. */
  stopAnswering(question: string): void {
    this.questions.pause(question);
  }

  /**
   * Adds or replaces a question with no step in the undo history, for what a model works out with no click. The classes
   * must keep their indexes. `build` runs when its turn comes, and `onDefined` before the question's job starts again.
   */
  async redefine(build: () => QuestionDefinition | undefined, onDefined = (): void => {}): Promise<boolean> {
    await this.inTurn(async () => {
      const definition = build();
      if (definition) await this.apply([{ kind: 'question', id: definition.id, definition }], onDefined);
    });
    return this.save();
  }

  /** Whether people's labels, a batch or a saved query name the question's classes, so that `redefine` must keep those. */
  areClassesInUse(question: string): boolean {
    const { table, labelling } = this.project;
    return (
      labelling.batches.some((batch) => batch.question === question) ||
      table.labels(question).hasAnnotations ||
      this.history.holdsLabels(question) ||
      table.questions.some(({ id }) => table.questionsReadBy(id).includes(question))
    );
  }

  /** For what only adds to a project and so needs no undo, such as a new batch or an annotator's name. */
  async amendLabelling(amend: (labelling: Labelling) => Partial<Labelling>): Promise<boolean> {
    await this.inTurn(() => {
      this.project.labelling = { ...this.project.labelling, ...amend(this.project.labelling) };
    });
    return this.save();
  }

  /** Makes an undoable edit. `build` runs when the edit's turn comes. Resolves to whether everything is stored. */
  async edit(build: () => Edit | undefined | Promise<Edit | undefined>, onPosts?: OnPosts): Promise<boolean> {
    await this.inTurn(async () => {
      const edit = await build();
      if (edit) await this.apply(edit.changes, (reverse) => this.history.record(edit, reverse), onPosts);
    });
    return this.save();
  }

  undo(onPosts?: OnPosts): Promise<HistoryStep | undefined> {
    return this.flip(() => this.history.nextUndo, onPosts);
  }

  redo(onPosts?: OnPosts): Promise<HistoryStep | undefined> {
    return this.flip(() => this.history.nextRedo, onPosts);
  }

  /** Takes back the latest answer in a queue, though other steps may have come since. */
  undoInQueue(question: string, queue: Queue): Promise<HistoryStep | undefined> {
    return this.flip(() => this.history.lastInQueue(question, queue));
  }

  answersInQueue(question: string, queue: Queue): QueueStep[] {
    return this.history.inQueue(question, queue);
  }

  canUndoInQueue(question: string, queue: Queue): boolean {
    return this.history.lastInQueue(question, queue) !== undefined;
  }

  /** Shows and scores rows as they come. A failure puts back what was there. Resolves to a note for each file that was passed over. */
  addFiles(files: Input[], options: ReadOptions, onPosts: OnPosts): Promise<string[]> {
    return this.inTurn(() => this.exclusively(() => this.read(files, options, onPosts)));
  }

  removeSource(index: number): Promise<boolean> {
    return this.edit(() => {
      const { posts, sources, size } = this.project.table;
      if (sources[index].isRemoved) return undefined;
      const { start, end } = posts.rowsOfSource(index);
      if (end - start === size) throw new InputError('That is the only file with posts. Delete the project instead.');
      return { title: `removing ${sources[index].name}`, changes: [{ kind: 'remove sources', indexes: [index] }] };
    });
  }

  cancelScoring(): void {
    this.runner.stop();
  }

  /** `sample` limits how many posts are refined. */
  async resumeScoring(sample?: number): Promise<void> {
    if (this.needsRescoring) await this.rescore();
    await this.inTurn(() => void this.runner.start(this.routing, sample));
  }

  /** Fetches the multilingual model, and scores the posts that are not English. Every other score stays as it is. */
  async scoreOtherLanguages(): Promise<void> {
    await this.multilingual.open();
    await this.inTurn(() => this.answerOtherLanguages());
  }

  /** What has been learnt corrects the old model's scores, so it is set aside with them; undoing brings it back. */
  setModel(setting: ModelSetting): Promise<boolean> {
    return this.edit(() => {
      const unlearning = scoresAlike(this.project.model, setting)
        ? undefined
        : this.learning.goBack(SENTIMENT.id, true);
      return { title: 'the change of model', changes: [{ kind: 'model', setting }, ...(unlearning?.changes ?? [])] };
    });
  }

  learnFromLabels(question: string): Promise<boolean> {
    return this.edit(() => {
      if (this.runner.isRunning) throw new InputError('Wait until scoring is done, or cancel it.');
      return this.learning.fromLabels(question);
    });
  }

  /** Goes back to the learning before or, with `all`, to none. */
  unlearn(question: string, all: boolean): Promise<boolean> {
    return this.edit(() => this.learning.goBack(question, all));
  }

  async configureAdaptation(settings: Partial<AdaptationSettings>): Promise<void> {
    await this.inTurn(() => this.learning.configure(SENTIMENT.id, settings));
    if (settings.isOn) warmUp(this.routing, 'last');
    await this.save();
  }

  replay(speed: number): Promise<void> {
    return this.inTurn(() => this.startStream((stream) => stream.replay(speed)));
  }

  steerReplay(change: Partial<Pick<Replay, 'speed' | 'isPaused'>>): void {
    this.stream?.steer(change);
    this.host.onChange(true);
  }

  /** Starts the project's live stream, or goes on with it. */
  async follow(): Promise<void> {
    if (this.needsRescoring) await this.rescore();
    await this.inTurn(() => this.startLive());
  }

  stopStream(): void {
    this.endStream();
    this.continueScoring();
  }

  dismissAlert(id: number): void {
    this.alerts.dismiss(id);
    this.host.onChange(true);
  }

  private get isWritable(): boolean {
    return !this.isClosed && !this.saver.state.displacedBy;
  }

  private get needsRescoring(): boolean {
    return !this.routing.canExtend(this.project.table.sentiment.models);
  }

  /** Posts in other languages can be scored beside the scores of an earlier release's English models. */
  private get wouldMixModels(): boolean {
    if (!this.needsRescoring) return false;
    const { table } = this.project;
    const multilingual = table.sentiment.models.filter(({ model }) => model === 'multilingual');
    return hasEnglishWorkLeft(table) || !this.routing.canExtend(multilingual);
  }

  private answerOtherLanguages(): void {
    if (!this.isWritable) return;
    const { table } = this.project;
    reopenQuestions(table);
    const isScored = this.routing.stages[0].foreignModel === 'multilingual' && !this.wouldMixModels;
    if (isScored && reopenSentiment(table)) this.continueScoring();
    else this.questions.startAll();
  }

  /** Runs `work` once every earlier change has ended. */
  private inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    this.turns++;
    const result = this.lastTurn.then(() => {
      if (!this.isWritable) throw new InputError('This tab can no longer change the project.');
      return work();
    });
    this.lastTurn = result.catch(() => {}).then(() => this.turns--);
    return result;
  }

  private async flip(find: () => HistoryStep | undefined, onPosts?: OnPosts): Promise<HistoryStep | undefined> {
    const step = await this.inTurn(async () => {
      const found = find();
      if (found) await this.apply(found.changes, (reverse) => this.history.flip(found, reverse), onPosts);
      return found;
    });
    await this.save();
    return step;
  }

  /** `record` puts the changes that undo these into the history, before anything is restarted or saved. */
  private async apply(
    changes: readonly ProjectChange[],
    record: (reverse: ProjectChange[]) => void,
    onPosts: OnPosts = () => {},
  ): Promise<void> {
    const applyAll = (): Promise<void> => applyChanges(this.project, changes, onPosts).then(record);
    if (changes.some(replacesTable)) return this.exclusively(applyAll);
    const { postsVersion } = this.project.table;
    const redefined = changes.flatMap((change) => (change.kind === 'question' ? change.id : []));
    for (const id of redefined) this.questions.stop(id);
    await applyAll().finally(() => {
      for (const id of redefined) void this.questions.start(id);
    });
    void this.codebooks.notice(redefined.length > 0);
    // A post whose text has changed waits to be scored.
    if (this.project.table.postsVersion !== postsVersion) this.continueScoring();
  }

  /**
   * For work that changes which posts there are, or what scores them. The job, the stream and the saver stop for it, so
   * that half of it is never stored. A live stream goes on afterwards; a replay ends.
   */
  private async exclusively<T>(work: () => Promise<T>): Promise<T> {
    const wasLive = this.stream?.state.live !== undefined;
    this.halt();
    try {
      return await this.saver.hold(work);
    } finally {
      this.continueScoring();
      const isLiveSourceKept = !this.project.table.sources[this.project.live?.sources.at(-1) ?? -1]?.isRemoved;
      if (wasLive && isLiveSourceKept && this.isWritable && !this.needsRescoring) this.startLive();
    }
  }

  private async read(files: Input[], options: ReadOptions, onPosts: OnPosts): Promise<string[]> {
    const { project, runner } = this;
    const { table } = project;
    const { size } = table;
    const sources = [...table.sources];
    let scoredTo = size;
    const onBatch = (): void => {
      if (!runner.isRunning && !this.needsRescoring) {
        void runner.start(this.routing, 0, scoredTo);
        scoredTo = table.size;
      }
      onPosts(table.size - size);
    };
    const relabelled = new Relabelled();
    try {
      const notes = await addFiles(project, files, options, onBatch, relabelled.note);
      if (project.labelling.columnMap) takeLabelColumn(table, project.labelling.columnMap);
      const indexes = [...table.sources.keys()].slice(sources.length);
      const title = `adding ${indexes.length > 1 ? counted(indexes.length, 'file') : table.sources[indexes[0]].name}`;
      const reverse: ProjectChange[] = [{ kind: 'remove sources', indexes }, ...relabelled.reverse];
      if (sources.length > 0) this.history.record({ title, changes: [] }, reverse);
      return notes;
    } catch (error) {
      if (table.sources.length > sources.length) project.table = tableOfRows(table, rowsUpTo(size), sources);
      throw error;
    }
  }

  private async rescore(): Promise<void> {
    await this.unlearn(SENTIMENT.id, true);
    await this.inTurn(() => this.exclusively(async () => this.project.table.sentiment.clearAnswers()));
  }

  /** Scores what is left, unless that would throw scores away. */
  private continueScoring(): void {
    if (!this.isWritable) return;
    const { table, view } = this.project;
    if (!hasWorkLeft(table) || this.wouldMixModels) this.runner.stop();
    else void this.runner.start(this.routing);
    for (const id of [view.question, ...questionsSearched(table, view)]) table.labels(id);
    this.questions.startAll();
    void this.codebooks.notice();
  }

  private onScored(): void {
    // Pictures may have given posts new texts.
    if (this.project.table.pictures.size > 0) this.questions.startAll();
    // Labelled posts may have gained words, or a model that reads their language.
    void this.codebooks.notice();
  }

  private startLive(): void {
    const { live } = this.project;
    if (!live) throw new InputError('This project has no live stream.');
    this.startStream((stream) => stream.follow(live, this.host.liveSources[live.request.network].follow));
  }

  private startStream(begin: (stream: Stream) => Stream): void {
    if (this.stream) this.stopStream();
    const { project, filtered, learning, alerts, routing } = this;
    alerts.restart();
    this.streamFailure = undefined;
    this.stream = begin(
      new Stream({
        project,
        filtered,
        learning,
        alerts,
        routing,
        encoders: this.encoders,
        clock: this.host.clock,
        isTableFree: () => !this.isBusy && !this.questions.needsTable,
        onChange: (needsSaving) => {
          if (needsSaving) this.saver.soon();
          this.host.onChange(true);
        },
        onFailure: (message) => {
          this.streamFailure = message;
          this.stopStream();
        },
      }),
    );
    this.host.onChange(true);
  }

  private endStream(): void {
    this.stream?.stop();
    this.stream = undefined;
  }

  private halt(): void {
    this.endStream();
    this.questions.stopAll();
    this.codebooks.stop();
    this.runner.stop();
  }

  private onSaveState(): void {
    if (this.saver.state.displacedBy) this.halt();
    this.host.onChange(true);
  }
}
