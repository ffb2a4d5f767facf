/** A stream over a project, from its start until it stops: a replay of the project's posts, or a live source. */
import type { Clock } from '../basics/clock';
import { describeError, InputError } from '../basics/errors';
import type { Period } from '../basics/time';
import type { FilteredView } from '../drift/filtered-view';
import type { Routing } from '../ensemble/routing';
import { warmUp } from '../ensemble/scoring-service';
import type { LiveRecord, Project } from '../project/project';
import type { Encoders } from '../questions/encoders';
import type { Alerts } from './alerts';
import { Intake } from './intake';
import type { Learning } from './learning';
import type { Follow } from './live-source';
import { WindowLearning } from './window-learning';

const TICK_MILLISECONDS = 200;
/** Even with a backlog, the page's queries get this long between two steps. */
const MIN_PAUSE_MILLISECONDS = 20;

export interface Replay {
  span: Period;
  /** The place on the chart's axis that it has reached. */
  until: number;
  /** How far along the axis it moves in one second. */
  speed: number;
  isPaused: boolean;
}

export interface StreamState {
  replay?: Replay;
  /** `trouble` says why no posts are coming just now. */
  live?: { backlog: number; trouble?: string };
  isLearning: boolean;
}

export interface StreamHost {
  project: Project;
  filtered: FilteredView;
  learning: Learning;
  alerts: Alerts;
  clock: Clock;
  routing: Routing;
  encoders: Encoders;
  /** Whether nothing else is working on the project's table, so that it may be replaced. */
  isTableFree(): boolean;
  /** `needsSaving` is whether the change is one that the project stores. */
  onChange(needsSaving: boolean): void;
  onFailure(message: string): void;
}

export class Stream {
  private readonly stopping = new AbortController();
  private readonly windowLearning: WindowLearning;
  private replayed?: Replay;
  private intake?: Intake;

  constructor(private readonly host: StreamHost) {
    const { project, filtered, learning, routing } = host;
    this.windowLearning = new WindowLearning(project, filtered, learning, routing.teach);
  }

  get state(): StreamState {
    const { intake } = this;
    return {
      replay: this.replayed,
      live: intake && { backlog: intake.backlog, trouble: intake.troubleMessage },
      isLearning: this.windowLearning.isBusy,
    };
  }

  replay(speed: number): this {
    const { filtered, clock } = this.host;
    const { span: whole, bulk: span } = filtered.timeline;
    if (!whole || !span) throw new InputError('There are no posts to replay.');
    const replay: Replay = { span, until: span.start, speed, isPaused: false };
    this.replayed = replay;
    let last = clock.now();
    void this.run(async () => {
      const seconds = (clock.now() - last) / 1000;
      last = clock.now();
      if (!replay.isPaused) replay.until = Math.min(span.end, replay.until + replay.speed * seconds);
      // Posts that are dated long after the rest come in with the last of the rest.
      const until = replay.until < span.end ? replay.until : whole.end;
      const hasMoved = filtered.until !== until;
      filtered.until = until;
      return hasMoved;
    });
    return this;
  }

  steer(change: Partial<Pick<Replay, 'speed' | 'isPaused'>>): void {
    Object.assign(this.replayed ?? {}, change);
  }

  follow(record: LiveRecord, follow: Follow): this {
    const { project, routing, encoders } = this.host;
    const { signal } = this.stopping;
    const intake = new Intake(project, record, (text) => this.windowLearning.learner.forget(text));
    this.intake = intake;
    warmUp(routing, routing.stages[routing.stages.length - 1].model);
    let shown = '';
    void this.run(async () => {
      if (this.host.isTableFree()) intake.tidy();
      await intake.step(routing, encoders, signal);
      const before = shown;
      shown = JSON.stringify([{ ...record, cursor: undefined }, this.state.live, project.table.size]);
      return shown !== before;
    });
    follow(record.request, intake, signal, record.cursor).catch((error: unknown) => this.fail(error));
    return this;
  }

  stop(): void {
    this.stopping.abort();
    this.host.filtered.until = undefined;
    this.intake?.finish();
  }

  private fail(error: unknown): void {
    if (!this.stopping.signal.aborted) this.host.onFailure(describeError(error));
  }

  /** `advance` brings in the next posts, and says whether anything has changed. */
  private async run(advance: () => Promise<boolean>): Promise<void> {
    const { clock } = this.host;
    const { signal } = this.stopping;
    while (!signal.aborted) {
      const began = clock.now();
      await advance()
        .then((hasChanged) => signal.aborted || this.review(hasChanged))
        .catch((error: unknown) => this.fail(error));
      const taken = clock.now() - began;
      const rest = this.intake?.backlog ? 0 : TICK_MILLISECONDS - taken;
      // A replay of a large file leaves the page's queries twice as much time as it takes itself.
      await clock.pause(
        this.replayed ? Math.max(TICK_MILLISECONDS, 2 * taken) : Math.max(MIN_PAUSE_MILLISECONDS, rest),
        signal,
      );
    }
  }

  /** Watches for a change, and starts a retraining if a window has closed. */
  private review(hasChanged: boolean): void {
    const { host, windowLearning } = this;
    const { filtered, project } = host;
    const { signal } = this.stopping;
    if (hasChanged) {
      if (host.alerts.watch(filtered, project.view)) windowLearning.hasDrifted = true;
      host.onChange(this.intake !== undefined);
    }
    const { span } = filtered.timeline;
    if (!span || windowLearning.isBusy) return;
    const retraining = windowLearning.advance(span, filtered.until ?? span.end, signal);
    const hasBegun = windowLearning.isBusy;
    if (hasBegun) host.onChange(false);
    retraining.then(
      () => hasBegun && !signal.aborted && host.onChange(true),
      (error: unknown) => this.fail(error),
    );
  }
}
