/** What a session needs of the place where projects are kept. */
import type { EmbeddingBlock } from '../ensemble/embedding-cache';
import type { Chunk } from '../posts/chunk';
import type { Source } from '../posts/source';
import type { ProjectHead } from '../project/stored';
import type { RowResults } from '../table/table';
import type { HistoryStep } from './history';

/** What has changed since the last save. Chunks past `head.chunks`, and pictures and steps that are not listed, are gone. */
export interface ProjectUpdate {
  head: ProjectHead;
  sources?: Source[];
  chunks: [index: number, chunk: Chunk][];
  results: [index: number, results: RowResults][];
  pictures: [name: string, picture: Blob][];
  embeddings: [slot: number, block: EmbeddingBlock][];
  steps: [id: number, step: HistoryStep][];
  /** Of every step that is to be kept. */
  stepIds: number[];
}

export type Displacer = 'another tab' | 'deletion';

/** The project is no longer this session's to write. */
export class Displaced extends Error {
  constructor(readonly by: Displacer) {
    super(`The project was taken by ${by}.`);
  }
}

export interface ProjectStore {
  /**
   * Writes all of the update or none, and resolves to a new stamp. `stamp` is the last one, or undefined for a new
   * project. Where the store holds another, it rejects with `Displaced`.
   */
  save(id: string, stamp: string | undefined, update: ProjectUpdate): Promise<string>;
}

/** What comes back from the store beside the project itself. */
export interface StoredState {
  steps: readonly HistoryStep[];
  stamp: string;
  /** It is stored in an older format, so the next save must write all of it. */
  isMigrated: boolean;
}
