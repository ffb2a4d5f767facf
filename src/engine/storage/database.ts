/** Projects in IndexedDB. Every write is one transaction, so a crash or a full disk leaves the last whole state. */
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { InputError } from '../../core/basics/errors';
import type { Project } from '../../core/project/project';
import { FORMAT } from '../../core/project/schema';
import { type ProjectHead, restore } from '../../core/project/stored';
import { Displaced, type ProjectUpdate, type StoredState } from '../../core/session/project-store';
import { restoreHistory } from '../../core/session/stored-history';

interface Listing extends ProjectHead {
  id: string;
  updated: number;
  /** New with every save and every opening. A tab may write only over the stamp that it last saw. */
  stamp: string;
  /** Missing in format 1. */
  stepIds?: number[];
}

/** What is read from the parts is unknown until `restore` has checked it. */
interface Schema extends DBSchema {
  projects: { key: string; value: Listing };
  sources: { key: string; value: unknown };
  chunks: { key: [string, number]; value: unknown };
  /** Each chunk's results. */
  scores: { key: [string, number]; value: unknown };
  pictures: { key: [string, string]; value: Blob };
  embeddings: { key: [string, number]; value: unknown };
  steps: { key: [string, number]; value: unknown };
  /** The lab's, by name. */
  models: { key: string; value: Blob };
}

const PARTS = ['chunks', 'scores', 'pictures', 'embeddings', 'steps'] as const;
const STORES = ['projects', 'sources', ...PARTS] as const;
type Writing = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

export type ProjectSummary = Pick<Listing, 'id' | 'name' | 'posts' | 'updated'>;

/** `crypto.randomUUID` needs HTTPS, which a classroom's server may lack. */
export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    opening = undefined;
  };
  opening ??= openDB<Schema>('moodline', 3, {
    // A project of format 1 stays as it is until it is opened and saved.
    upgrade(opened) {
      for (const name of [...STORES, 'models'] as const)
        if (!opened.objectStoreNames.contains(name))
          opened.createObjectStore(name, name === 'projects' ? { keyPath: 'id' } : {});
    },
    // A newer release, in another tab, wants to upgrade it.
    blocking() {
      void opening?.then((open) => open.close());
      forget();
    },
    terminated: forget,
  });
  opening.catch(forget);
  return opening;
}

/** `work` may await only the transaction's own requests. */
async function write<T>(work: (transaction: Writing) => Promise<T>): Promise<T> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  transaction.done.catch(() => {});
  try {
    const result = await work(transaction);
    await transaction.done;
    return result;
  } catch (error) {
    // Throws if the failure has ended the transaction already.
    await Promise.resolve()
      .then(() => transaction.abort())
      .catch(() => {});
    throw transaction.error ?? error;
  }
}

const partsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

/** See `ProjectStore`. */
export function saveUpdate(id: string, seen: string | undefined, update: ProjectUpdate): Promise<string> {
  const { head, sources, stepIds } = update;
  return write(async (transaction) => {
    const listed = await transaction.objectStore('projects').get(id);
    if (listed?.stamp !== seen) throw new Displaced(listed ? 'another tab' : 'deletion');
    const parts = { ...update, scores: update.results };
    const droppedChunks = Array.from({ length: (listed?.chunks ?? 0) - head.chunks }, (_, at) => head.chunks + at);
    const without = <Key>(old: Key[] = [], kept: Set<Key>): Key[] => old.filter((key) => !kept.has(key));
    const dropped = {
      chunks: droppedChunks,
      scores: droppedChunks,
      pictures: without(listed?.pictures, new Set(head.pictures)),
      embeddings: [],
      steps: without(listed?.stepIds, new Set(stepIds)),
    };
    for (const name of PARTS) {
      const store = transaction.objectStore(name);
      for (const key of dropped[name]) await store.delete([id, key] as [string, number]);
      // One at a time, so that the browser never holds a second copy of a whole table.
      for (const [key, part] of parts[name]) await store.put(part, [id, key] as [string, number]);
    }
    if (sources) await transaction.objectStore('sources').put(sources, id);
    const stamp = newId();
    const name = listed?.name ?? head.name;
    await transaction.objectStore('projects').put({ ...head, id, stamp, stepIds, name, updated: Date.now() });
    return stamp;
  });
}

/** Takes the project over from any other tab. A disk too full for that must not keep the user from exporting it. */
export async function loadProject(
  id: string,
  onPosts: (posts: number) => void,
): Promise<StoredState & { project: Project; isFormat1: boolean }> {
  await amend(id, { stamp: newId() }).catch(() => {});
  const reading = (await database()).transaction(STORES);
  const head = await reading.objectStore('projects').get(id);
  if (!head) throw new InputError('it is not in this browser. It may have been deleted.');
  const steps = restoreHistory(await reading.objectStore('steps').getAll(partsOf(id)));
  const project = await restore(
    {
      head,
      sources: () => reading.objectStore('sources').get(id),
      async part(index) {
        const [chunk, results] = await Promise.all([
          reading.objectStore('chunks').get([id, index]),
          reading.objectStore('scores').get([id, index]),
        ]);
        return { chunk, results };
      },
      picture: (name) => reading.objectStore('pictures').get([id, name]),
      embeddings: () => reading.objectStore('embeddings').getAll(partsOf(id)),
    },
    onPosts,
  );
  const isMigrated = head.format !== FORMAT || head.chunks !== project.table.posts.chunks.length;
  return { project, steps, stamp: head.stamp, isMigrated, isFormat1: head.format !== FORMAT };
}

export function amend(id: string, change: Partial<Pick<Listing, 'name' | 'stamp'>>): Promise<void> {
  return write(async (transaction) => {
    const listed = await transaction.objectStore('projects').get(id);
    if (listed) await transaction.objectStore('projects').put({ ...listed, ...change });
  });
}

export function deleteProject(id: string): Promise<void> {
  return write(async (transaction) => {
    for (const store of ['projects', 'sources'] as const) await transaction.objectStore(store).delete(id);
    for (const store of PARTS) await transaction.objectStore(store).delete(partsOf(id));
  });
}

/** The latest first. */
export async function listProjects(): Promise<ProjectSummary[]> {
  const all = await (await database()).getAll('projects');
  return all
    .map(({ id, name, posts, updated }) => ({ id, name, posts, updated }))
    .sort((a, b) => b.updated - a.updated);
}
