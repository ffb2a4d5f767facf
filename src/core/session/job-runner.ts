/** Scores a project's sentiment, one job at a time, and estimates the time left. */
import type { Clock } from '../basics/clock';
import { describeError, InputError } from '../basics/errors';
import type { Row } from '../basics/identifiers';
import { TimeLeft } from '../basics/time-left';
import { type Progress, runJob } from '../ensemble/job';
import type { Routing } from '../ensemble/routing';
import type { Project } from '../project/project';

/** Longer than this, and the user is offered a sample instead. */
const LONG_SECONDS = 600;
const SAMPLE_SECONDS = 120;
/** Texts in one call: about a second of one worker's time. */
const BLOCK = { builtIn: 192, other: 16 };

/** Of sentiment. */
export type JobState =
  | { phase: 'idle' }
  | { phase: Progress['phase']; share: number; secondsLeft?: number; offeredSample?: number }
  /** `sample` is set where a random sample was refined. */
  | { phase: 'stopped'; sample?: { size: number; changed: number } }
  | { phase: 'failed'; error: string };

export class JobRunner {
  state: JobState = { phase: 'idle' };
  private running?: AbortController;

  constructor(
    private readonly project: Project,
    private readonly clock: Clock,
    private readonly onChange: (isUrgent: boolean) => void,
    /** A job has run to its end, or has failed. */
    private readonly onEnd: () => void,
  ) {}

  get isRunning(): boolean {
    return this.running?.signal.aborted === false;
  }

  /** Scores sentiment. `sample` limits how many posts are refined, and `start` is the first row that is looked at. */
  async start(routing: Routing, sample?: number, start: Row = 0): Promise<void> {
    this.running?.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    const { table, pictures } = this.project;
    let last: Progress | undefined;
    let timeLeft = new TimeLeft();
    let reports = 0;

    const onProgress = (progress: Progress): void => {
      if (signal.aborted) return;
      const { phase, done, total } = progress;
      const isNewPhase = phase !== last?.phase;
      if (isNewPhase) {
        timeLeft = new TimeLeft(() => this.clock.now());
        reports = 0;
      }
      last = progress;
      // The pace counts from when every worker has answered once, so that loading the models is no part of it.
      const left = reports++ >= routing.lanes ? timeLeft.estimate(done, total) : undefined;
      const isLong = left && phase === 'refining' && !sample && left.seconds > LONG_SECONDS;
      const offeredSample = isLong ? Number((left.perSecond * SAMPLE_SECONDS).toPrecision(1)) : undefined;
      this.state = { phase, share: done / Math.max(1, total), secondsLeft: left?.seconds, offeredSample };
      this.onChange(isNewPhase);
    };

    const outcome = await runJob(table, routing.stages, routing, {
      block: routing.stages.some(({ model }) => model === 'other') ? BLOCK.other : BLOCK.builtIn,
      start,
      sample,
      pictureOf: async (name) => pictures.get(name) ?? Promise.reject(new InputError('it is missing')),
      signal,
      onProgress,
    }).then(
      (): JobState => ({
        phase: 'stopped',
        sample: sample && last ? { size: last.done, changed: last.changed } : undefined,
      }),
      (error: unknown): JobState => ({ phase: 'failed', error: describeError(error) }),
    );
    if (signal.aborted) return;
    this.stop(outcome);
    this.onEnd();
  }

  stop(state: JobState = { phase: 'stopped' }): void {
    this.running?.abort();
    this.state = state;
    this.onChange(true);
  }
}
