/** Answers every question but sentiment that a project has asked. They take turns, so that a new one shows figures at once. */
import type { Clock } from '../basics/clock';
import { describeError } from '../basics/errors';
import { answerQuestion } from '../ensemble/question-job';
import type { Project } from '../project/project';
import type { Encoders } from '../questions/encoders';

/** A question that is answered in this thread lets other work through this often. */
const TURN_MILLISECONDS = 30;

/** A question that is not listed has no work under way. */
export type QuestionStates = Record<string, { share: number } | { error: string } | undefined>;

export class QuestionRunner {
  /** It is replaced on every change. */
  states: QuestionStates = {};
  private readonly running = new Map<string, AbortController>();
  /** The user has stopped these, so only `start` goes on with them. */
  private readonly paused = new Set<string>();

  constructor(
    private readonly project: Project,
    private readonly encoders: Encoders,
    private readonly clock: Clock,
    private readonly onChange: (isUrgent: boolean) => void,
  ) {}

  /** Whether the table must not be replaced just now. A background question starts again on the new one. */
  get needsTable(): boolean {
    return this.project.table.asked.some(({ question }) => this.running.has(question.id) && !question.isBackground);
  }

  /** Answers what is left of every question. */
  startAll(): void {
    this.stopAll();
    for (const { question } of this.project.table.asked)
      if (!this.paused.has(question.id)) void this.start(question.id);
  }

  /** Answers what is left of one question. A failure shows in `states`. */
  async start(id: string): Promise<void> {
    this.stop(id);
    this.paused.delete(id);
    const { project, clock, encoders } = this;
    for (const read of project.table.questionsReadBy(id))
      if (!this.running.has(read) && !this.paused.has(read)) void this.start(read);
    if (!project.table.asked.some(({ question }) => question.id === id && question.model)) return;
    const running = new AbortController();
    const { signal } = running;
    this.running.set(id, running);
    const { table } = project;
    let lastTurn = clock.now();
    const onProgress = async (done: number, total: number): Promise<void> => {
      if (project.table !== table) return void this.start(id);
      this.states = { ...this.states, [id]: { share: done / total } };
      this.onChange(false);
      if (clock.now() - lastTurn < TURN_MILLISECONDS) return;
      await clock.pause(0, signal);
      lastTurn = clock.now();
    };
    const failure = await answerQuestion(table, id, { encoders, signal, onProgress }).then(
      () => undefined,
      (error: unknown) => ({ error: describeError(error) }),
    );
    if (signal.aborted) return;
    const hadWork = this.states[id] !== undefined;
    this.stop(id);
    if (failure) this.states = { ...this.states, [id]: failure };
    if (failure || hadWork) this.onChange(true);
  }

  isPaused(id: string): boolean {
    return this.paused.has(id);
  }

  pause(id: string): void {
    this.stop(id);
    this.paused.add(id);
    this.onChange(true);
  }

  stop(id: string): void {
    this.running.get(id)?.abort();
    this.running.delete(id);
    const { [id]: _, ...others } = this.states;
    this.states = others;
  }

  stopAll(): void {
    for (const id of this.running.keys()) this.stop(id);
    this.states = {};
  }
}
