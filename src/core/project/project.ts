import type { Handle } from '../basics/identifiers';
import { EmbeddingCache } from '../ensemble/embedding-cache';
import type { ModelSetting } from '../ensemble/model-setting';
import type { ColumnMap } from '../labels/column';
import type { Successor } from '../labels/random-queue';
import type { Adaptation } from '../learn/adaptation';
import { FIRST_REPORT, type ReportSettings } from '../report/settings';
import { type Exclusion, NO_EXCLUSIONS } from '../table/exclusion';
import { PostTable } from '../table/table';
import { FIRST_VIEW, type View } from './view';

/** Posts that were handed out for several people to label. */
export interface LabellingBatch {
  /** From 1, in the order in which they were drawn. */
  number: number;
  question: string;
  handles: Handle[];
}

/** It is replaced as a whole, and never changed. */
export interface Labelling {
  /** Of the spot-check's order. */
  seed: number;
  /** They keep the spot-check's sample whole when a file is removed. */
  successors?: Successor[];
  /** By question, where the user has changed the question's own. */
  guidelines: Record<string, string>;
  /** The name to show for each annotator's id. An id that is missing here is shown as it is. */
  annotators: Record<string, string>;
  batches: LabellingBatch[];
  /** The project is itself a batch that someone handed out. */
  isBatch: boolean;
  /** Set while the file's own label column is taken as people's labels of sentiment. */
  columnMap?: ColumnMap;
}

export const FIRST_LABELLING: Labelling = { seed: 1, guidelines: {}, annotators: {}, batches: [], isBatch: false };

/** What became of the posts of a live stream, over all the times that it ran. */
export interface LiveRecord {
  request: { network: 'bluesky' | 'mastodon'; server: string; keywords: string };
  /** Where the source is to go on from. */
  cursor?: string;
  /** The indexes of the sources that hold its posts. New posts go to the last. */
  sources: number[];
  /** Posts that matched the keywords. */
  matched: number;
  /** The share of them that is kept. It is under 1 only after a flood, and then holds for the whole time. */
  sampleRate: number;
  /** The last number that was given to a post. */
  lastRow: number;
  /** By their authors. */
  deleted: number;
  /** The oldest, to keep the project's size within bounds. */
  dropped: number;
  /** Times at which posts may have been missed. */
  breaks: number;
}

/** Everything that is saved, in the browser or in a project file. */
export interface Project {
  name: string;
  table: PostTable;
  /** By the names that posts give them. */
  pictures: Map<string, Blob>;
  /** It is kept in the browser's database, and left out of a project file. */
  embeddings: EmbeddingCache;
  model: ModelSetting;
  view: View;
  /** These posts count in no figure. */
  exclusions: readonly Exclusion[];
  labelling: Labelling;
  report: ReportSettings;
  /** By question: what has been learnt from labels. */
  adaptations: Record<string, Adaptation>;
  live?: LiveRecord;
}

export function newProject(name: string, parts: Partial<Project> = {}): Project {
  return {
    name,
    table: new PostTable(),
    pictures: new Map(),
    embeddings: new EmbeddingCache(),
    model: { choice: 'ensemble' },
    view: FIRST_VIEW,
    exclusions: NO_EXCLUSIONS,
    labelling: FIRST_LABELLING,
    report: FIRST_REPORT,
    adaptations: {},
    ...parts,
  };
}
