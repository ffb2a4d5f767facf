/**
 * Keeps each codebook's model in step with people's labels, with no click. The new model and its answers are worked out
 * beside the old ones and take their place at once, so no label waits for them and no chart mixes two models.
 */
import type { Clock } from '../basics/clock';
import { describeError } from '../basics/errors';
import type { Row } from '../basics/identifiers';
import { keepRows, rowsUpTo } from '../basics/lists';
import { projectLabels } from '../codebook/project-labels';
import { codebookOf } from '../definitions/codebook';
import { learnCodebook } from '../definitions/codebook-model';
import { questionOfDefinition } from '../definitions/registry';
import { MAX_EMBEDDINGS } from '../ensemble/embedding-cache';
import { prepareAnswers } from '../ensemble/question-job';
import type { Project } from '../project/project';
import type { Encoders } from '../questions/encoders';
import type { QuestionDefinition } from '../questions/question';
import type { Labels } from '../table/labels';

/** Labels that are given within this time of each other are learnt together. */
const GATHER_MILLISECONDS = 1000;

export interface CodebookLearnerHost {
  project: Project;
  encoders: Encoders;
  clock: Clock;
  redefine(build: () => QuestionDefinition | undefined, onDefined: () => void): Promise<unknown>;
  onChange(): void;
}

/** How a codebook's last learning went. */
export type LearningOutcome = { seconds: number } | { error: string };

export class CodebookLearner {
  /** By question. It holds only what has happened since the project was opened. */
  readonly outcomes = new Map<string, LearningOutcome>();
  private running?: { stopping: AbortController; done: Promise<void> };
  private hurry = new AbortController();
  private hasNews = false;

  constructor(private readonly host: CodebookLearnerHost) {}

  /** Says that labels or codes may have changed. Resolves once every model is up to date, or has failed. */
  notice(isUrgent = false): Promise<void> {
    if (this.learners.length === 0) return Promise.resolve();
    this.hasNews = true;
    if (isUrgent) this.hurry.abort();
    if (!this.running) {
      const stopping = new AbortController();
      this.running = { stopping, done: this.run(stopping.signal) };
    }
    return this.running.done;
  }

  stop(): void {
    this.running?.stopping.abort();
    this.running = undefined;
    this.hurry.abort();
  }

  private get learners(): Labels[] {
    return this.host.project.table.asked.filter(({ question }) => question.model && codebookOf(question));
  }

  private async run(signal: AbortSignal): Promise<void> {
    const { clock, onChange } = this.host;
    let lastMilliseconds = 0;
    do {
      // With very many posts, learning takes at most half of the time.
      await clock.pause(Math.max(GATHER_MILLISECONDS, lastMilliseconds), this.hurry.signal);
      if (signal.aborted) return;
      this.hurry = new AbortController();
      this.hasNews = false;
      const began = clock.now();
      for (const labels of this.learners) {
        const outcome = await this.learn(labels, signal).catch((error: unknown) => ({ error: describeError(error) }));
        if (signal.aborted) return;
        if (!outcome) continue;
        this.outcomes.set(labels.question.id, outcome);
        onChange();
      }
      lastMilliseconds = clock.now() - began;
    } while (this.hasNews);
    this.running = undefined;
  }

  /** Undefined where the model is up to date, or the codebook was changed meanwhile. */
  private async learn(labels: Labels, signal: AbortSignal): Promise<LearningOutcome | undefined> {
    const { project, encoders, clock, redefine } = this.host;
    const { table } = project;
    const codebook = codebookOf(labels.question);
    const isCurrent = (): boolean => !signal.aborted && project.table.asked.includes(labels);
    if (!codebook || !isCurrent()) return undefined;
    const began = clock.now();
    const { rows: taught, labelled, checkedTexts, source } = projectLabels(table, codebook);
    if (source === codebook.model?.source) return undefined;
    async function pause(): Promise<void> {
      await clock.pause(0, signal);
      signal.throwIfAborted();
    }
    const model = await learnCodebook(codebook, labelled, encoders, { checkedTexts, source, pause });
    const definition = { ...codebook, model };

    // These have their embeddings at hand, unless there are more than are kept. The question's job answers the others.
    const isAnswered = (row: Row): boolean =>
      labels.answerRow(row) === row && labels.textProbabilities(row) !== undefined;
    const answered = keepRows(rowsUpTo(table.size), isAnswered);
    const rows = new Set([
      ...(answered.length < MAX_EMBEDDINGS ? answered : []),
      ...taught.map((row) => labels.answerRow(row)),
    ]);
    const giveAnswers = await prepareAnswers(table, questionOfDefinition(definition), [...rows], { encoders, pause });
    let outcome: LearningOutcome | undefined;
    await redefine(
      () => (isCurrent() ? definition : undefined),
      () => {
        giveAnswers();
        outcome = { seconds: (clock.now() - began) / 1000 };
      },
    );
    // Something else has replaced the table or the question, so the labels are looked at again.
    this.hasNews ||= outcome === undefined;
    return outcome;
  }
}
