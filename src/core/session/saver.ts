/** Keeps the stored copy of one open project up to date, writing only what has changed. */
import type { Clock } from '../basics/clock';
import type { EmbeddingBlock } from '../ensemble/embedding-cache';
import type { Chunk } from '../posts/chunk';
import type { Project } from '../project/project';
import { headOf } from '../project/stored';
import type { HistoryStep, UndoHistory } from './history';
import { Displaced, type Displacer, type ProjectStore, type ProjectUpdate, type StoredState } from './project-store';

/** A crash costs at most about this much scoring: the wait, in milliseconds, grows with what a save has to write. */
const WAIT = { min: 500, perPost: 1 / 100 };

export interface SaveState {
  /** Some state of the project is in the store. */
  isStored: boolean;
  /** Why the last save failed. */
  failure?: { isFull: boolean; message: string };
  displacedBy?: Displacer;
  /** Set while saving is impossible and this session holds work that the store lacks. */
  unsaved?: { posts: number; steps: number };
}

/** What the store holds. Each part is known by its identity or its version, so no change can go unnoticed. */
interface Snapshot {
  posts: number;
  postsVersion?: number;
  sources: number;
  chunks: readonly Chunk[];
  resultsVersions: readonly number[];
  pictures: ReadonlyMap<string, Blob>;
  embeddings: ReadonlySet<string>;
  steps: readonly HistoryStep[];
}

const stateOfBlock = ({ serial, hashes }: EmbeddingBlock): string => `${serial} ${hashes.length}`;

const NOTHING: Snapshot = {
  posts: 0,
  sources: 0,
  chunks: [],
  resultsVersions: [],
  pictures: new Map(),
  embeddings: new Set(),
  steps: [],
};

export interface SaverHost {
  store: ProjectStore;
  clock: Clock;
  onChange(): void;
}

export class Saver {
  private stamp?: string;
  private stored = NOTHING;
  private failure?: SaveState['failure'];
  private displacedBy?: Displacer;
  private delay?: AbortController;
  private last: Promise<void> = Promise.resolve();
  private waiting?: Promise<void>;
  private isHeld = false;

  constructor(
    readonly id: string,
    private readonly project: Project,
    private readonly history: UndoHistory,
    private readonly host: SaverHost,
    earlier: Partial<StoredState> = {},
  ) {
    this.stamp = earlier.stamp;
    if (earlier.stamp) this.stored = { ...this.snapshot(), ...(earlier.isMigrated && { sources: 0, chunks: [] }) };
  }

  get state(): SaveState {
    const { stored, failure, displacedBy } = this;
    const state = { isStored: this.stamp !== undefined, failure, displacedBy };
    if (!failure && !displacedBy) return state;
    const isDeleted = displacedBy === 'deletion';
    const known = new Set(isDeleted ? [] : stored.steps);
    const posts = Math.max(0, this.project.table.size - (isDeleted ? 0 : stored.posts));
    const steps = this.history.steps.filter((step) => !known.has(step)).length;
    const hasUnsaved = failure !== undefined || posts + steps > 0 || this.history.steps !== stored.steps;
    return { ...state, unsaved: hasUnsaved ? { posts, steps } : undefined };
  }

  /** Nothing is written while `work` runs, so that half of a file or of a step is never stored. */
  async hold<T>(work: () => Promise<T>): Promise<T> {
    await this.last;
    this.isHeld = true;
    try {
      return await work();
    } finally {
      this.isHeld = false;
    }
  }

  /** For results that could be worked out again. After a failure, only `now` tries again. */
  soon(): void {
    if (this.delay || this.failure) return;
    const { table } = this.project;
    const unsavedPosts = (table.size * this.changedResults().length) / Math.max(1, table.posts.chunks.length);
    this.delay = new AbortController();
    const { signal } = this.delay;
    void this.host.clock
      .pause(WAIT.min + unsavedPosts * WAIT.perPost, signal)
      .then(() => (signal.aborted ? undefined : this.now()));
  }

  /** Never rejects: a failure shows in `state`, and what was not written waits for the next try. */
  now(): Promise<void> {
    this.delay?.abort();
    this.delay = undefined;
    this.waiting ??= this.last.then(() => {
      this.waiting = undefined;
      const isEmpty = this.project.table.sources.length === 0;
      return this.isHeld || this.displacedBy || isEmpty ? undefined : this.save();
    });
    this.last = this.waiting;
    return this.last;
  }

  displace(by: Displacer): void {
    this.displacedBy = by;
    this.host.onChange();
  }

  private snapshot(): Snapshot {
    const { table, pictures, embeddings } = this.project;
    return {
      posts: table.size,
      postsVersion: table.postsVersion,
      sources: table.sources.length,
      chunks: [...table.posts.chunks],
      resultsVersions: [...table.resultsVersions],
      pictures: new Map(pictures),
      embeddings: new Set(Array.from(embeddings.blocks.values(), stateOfBlock)),
      steps: this.history.steps,
    };
  }

  private changedResults(): number[] {
    const { posts, resultsVersions } = this.project.table;
    const { chunks, resultsVersions: storedVersions } = this.stored;
    return [...posts.chunks.keys()].filter(
      (index) => posts.chunks[index] !== chunks[index] || resultsVersions[index] !== storedVersions[index],
    );
  }

  private update(): ProjectUpdate {
    const { project, stored } = this;
    const { table } = project;
    const { steps } = this.history;
    const storedSteps = new Set(stored.steps);
    const hasNewSources = table.postsVersion !== stored.postsVersion || table.sources.length !== stored.sources;
    return {
      head: headOf(project),
      sources: hasNewSources ? table.sources.map((source) => ({ ...source })) : undefined,
      chunks: [...table.posts.chunks.entries()].filter(([index, chunk]) => chunk !== stored.chunks[index]),
      results: this.changedResults().map((index) => [index, table.resultsOf(table.rowsOfChunk(index))]),
      pictures: [...project.pictures].filter(([name, picture]) => picture !== stored.pictures.get(name)),
      embeddings: [...project.embeddings.blocks].filter(([, block]) => !stored.embeddings.has(stateOfBlock(block))),
      steps: steps.filter((step) => !storedSteps.has(step)).map((step) => [step.id, step]),
      stepIds: steps.map(({ id }) => id),
    };
  }

  private async save(): Promise<void> {
    const snapshot = this.snapshot();
    const wasStored = this.stamp !== undefined && !this.failure;
    try {
      this.stamp = await this.host.store.save(this.id, this.stamp, this.update());
      this.stored = snapshot;
      this.failure = undefined;
      if (wasStored) return;
    } catch (error) {
      if (error instanceof Displaced) return this.displace(error.by);
      const { name, message } = error as Error;
      this.failure = { isFull: name === 'QuotaExceededError', message: message || name };
    }
    this.host.onChange();
  }
}
