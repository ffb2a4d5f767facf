/** A project session with the real models, and a store that keeps clones as the browser's database does. */
import { expect, onTestFinished } from 'vitest';
import { SYSTEM_CLOCK } from '../../src/core/basics/clock';
import type { ScoringWorkers } from '../../src/core/ensemble/routing';
import { resultOf } from '../../src/core/export/results';
import { newProject, type Project } from '../../src/core/project/project';
import { restore } from '../../src/core/project/stored';
import type { LiveSource, Sink } from '../../src/core/session/live-source';
import { ProjectSession, type SessionHost } from '../../src/core/session/project-session';
import { Displaced, type ProjectStore, type ProjectUpdate } from '../../src/core/session/project-store';
import { restoreHistory } from '../../src/core/session/stored-history';
import { isFinished, tally } from '../../src/core/table/tally';
import { fileOf } from './posts';
import { scoringHere } from './scoring';

export class MemoryStore implements ProjectStore {
  isFull = false;
  readonly updates: ProjectUpdate[] = [];
  private readonly records = new Map<string, unknown>();
  private readonly stamps = new Map<string, string>();

  async save(id: string, stamp: string | undefined, given: ProjectUpdate) {
    if (this.stamps.get(id) !== stamp) throw new Displaced('another tab');
    if (this.isFull) throw new DOMException('full', 'QuotaExceededError');
    const update = structuredClone(given);
    this.updates.push(update);
    for (const name of ['head', 'sources', 'stepIds'] as const)
      if (update[name]) this.records.set(`${id} ${name}`, update[name]);
    for (const name of ['chunks', 'results', 'pictures', 'embeddings', 'steps'] as const)
      for (const [key, part] of update[name]) this.records.set(`${id} ${name} ${key}`, part);
    return this.restamp(id);
  }

  async load(id: string, questions?: Project['table']['questions']) {
    const get = (key: string) => structuredClone(this.records.get(`${id} ${key}`));
    const stored = {
      head: get('head'),
      sources: async () => get('sources'),
      part: async (index: number) => ({ chunk: get(`chunks ${index}`), results: get(`results ${index}`) }),
      picture: async (name: string) => get(`pictures ${name}`) as Blob,
      embeddings: async () =>
        [...this.records]
          .filter(([key]) => key.startsWith(`${id} embeddings`))
          .map(([, block]) => structuredClone(block)),
    };
    const steps = restoreHistory((get('stepIds') as number[]).map((step) => get(`steps ${step}`)));
    return { project: await restore(stored, undefined, questions), steps, stamp: this.restamp(id), isMigrated: false };
  }

  private restamp(id: string) {
    this.stamps.set(id, `${Math.random()}`);
    return this.stamps.get(id) as string;
  }
}

const scoring = scoringHere();

export function sessionFixture(parts: Partial<SessionHost> = {}) {
  const store = new MemoryStore();
  const followed: { sink: Sink; signal: AbortSignal; cursor?: string }[] = [];
  const source: LiveSource = {
    check: async () => {},
    follow: async (_, sink, signal, cursor) => void followed.push({ sink, signal, cursor }),
  };
  const workers: ScoringWorkers = { ...scoring, otherModel: () => undefined, ...parts.workers };
  const liveSources = { bluesky: source, mastodon: source };
  const host: SessionHost = { store, liveSources, clock: SYSTEM_CLOCK, onChange() {}, ...parts, workers };

  function start(project: Project, stored?: Awaited<ReturnType<MemoryStore['load']>>) {
    const session = new ProjectSession('id', project, host, stored);
    onTestFinished(() => session.close());
    return session;
  }

  return {
    store,
    followed,
    start,
    async open(content: string, project: Partial<Project> = {}) {
      const session = start(newProject('test', { model: { choice: 'fast' }, ...project }));
      await add(session, 'first.csv', content);
      return session;
    },
    /** As a reload or another tab does, with no warning to the session that had it. */
    async reopen(questions?: Project['table']['questions']) {
      const stored = await store.load('id', questions);
      const session = start(stored.project, stored);
      await session.start();
      return session;
    },
  };
}

export async function settled(session: ProjectSession) {
  const isDone = () =>
    session.project.table.asked.every((labels) => isFinished(tally(labels, session.project.table.rows)));
  await expect.poll(() => isDone() && session.state.job.phase === 'stopped', { interval: 5 }).toBe(true);
  await session.save();
}

export async function add(session: ProjectSession, name: string, content: string | Uint8Array, options = {}) {
  await session.addFiles([fileOf(name, content)], options, () => {});
  await settled(session);
}

export const resultsOf = ({ project: { table } }: ProjectSession) =>
  Array.from(table.rows, (row) => resultOf(table, row));
