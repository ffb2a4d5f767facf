/** The one step by which an undo history comes back from storage. */
import * as v from 'valibot';
import {
  ADAPTATION_SCHEMA,
  ANNOTATIONS_SCHEMA,
  BATCHES_SCHEMA,
  CHUNK_SCHEMA,
  COLUMN_MAP_SCHEMA,
  DEFINITION_SCHEMA,
  EXCLUSIONS_SCHEMA,
  MODEL_SCHEMA,
  PICTURE_SCHEMA,
  RESULTS_SCHEMA,
  SOURCE_SCHEMA,
} from '../project/schema';
import { QUEUES } from '../questions/annotation';
import { REPORT_SCHEMA } from '../report/settings';
import type { HistoryStep } from './history';

const question = v.string();
const SOURCES = v.array(v.tuple([v.number(), SOURCE_SCHEMA]));

const CHANGE = v.variant('kind', [
  v.object({
    kind: v.literal('annotations'),
    question,
    handles: v.instance(Float64Array),
    annotations: ANNOTATIONS_SCHEMA,
  }),
  v.object({ kind: v.literal('guideline'), question, guideline: v.optional(v.string()) }),
  v.object({
    kind: v.literal('question'),
    id: question,
    definition: v.optional(DEFINITION_SCHEMA),
    isAsked: v.optional(v.boolean()),
  }),
  v.object({ kind: v.literal('batches'), question, batches: BATCHES_SCHEMA }),
  v.object({ kind: v.literal('exclusions'), exclusions: EXCLUSIONS_SCHEMA }),
  v.object({ kind: v.literal('report'), settings: REPORT_SCHEMA }),
  v.object({ kind: v.literal('column map'), columnMap: COLUMN_MAP_SCHEMA }),
  v.object({ kind: v.literal('picture'), handle: v.number(), analysis: PICTURE_SCHEMA }),
  v.object({ kind: v.literal('learning'), question, ...v.pick(ADAPTATION_SCHEMA, ['models', 'history']).entries }),
  v.object({ kind: v.literal('model'), setting: MODEL_SCHEMA }),
  v.object({ kind: v.literal('reading'), sources: SOURCES }),
  v.object({ kind: v.literal('remove sources'), indexes: v.array(v.number()) }),
  v.object({
    kind: v.literal('restore sources'),
    sources: SOURCES,
    parts: v.array(v.object({ chunk: CHUNK_SCHEMA, results: RESULTS_SCHEMA })),
    pictures: v.array(v.tuple([v.string(), v.blob()])),
  }),
]);

const STEPS = v.array(
  v.object({
    id: v.number(),
    isUndone: v.boolean(),
    title: v.string(),
    changes: v.array(CHANGE),
    queued: v.optional(v.object({ question, queue: v.picklist(QUEUES), handle: v.number(), note: v.string() })),
  }),
);

/** A history that cannot be read is no reason to refuse its project, so that gives an empty one. */
export function restoreHistory(stored: unknown): HistoryStep[] {
  const { success, output } = v.safeParse(STEPS, stored);
  return success ? output : [];
}
