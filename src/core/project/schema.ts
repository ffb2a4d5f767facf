/** The shape of stored data in the current format. docs/projects.md describes it. */

import * as v from 'valibot';
import { InputError } from '../basics/errors';
import { numbers, wholeNumber } from '../basics/schemas';
import { CLASSES } from '../basics/sentiment';
import { isZone } from '../basics/zone';
import { MODEL_CHOICES } from '../ensemble/plan';
import { LIMITS } from '../ingest/contract';
import { HEADS } from '../learn/adaptive';
import { PICTURE_KINDS } from '../posts/picture-analysis';
import { ALL_ROLES } from '../posts/source';
import { packStrings } from '../posts/string-column';
import { REACH_KINDS } from '../query/query';
import { QUEUES } from '../questions/annotation';
import { ANSWER_STATE, MAX_PROBABILITY } from '../questions/answers';
import { MAX_MULTI_LABEL_CLASSES } from '../questions/question';
import { FIRST_REPORT, REPORT_SCHEMA } from '../report/settings';
import { TESTS } from '../table/select';
import { FIRST_VIEW } from './view';

export const FORMAT = 2;

/** A project as it lies in a file or a database. Nothing in it has been checked yet. */
export interface StoredProject {
  head: unknown;
  sources(): Promise<unknown>;
  part(index: number): Promise<{ chunk: unknown; results: unknown }>;
  picture(name: string, index: number): Promise<Blob | undefined>;
  embeddings?(): Promise<unknown[]>;
}

export const damagedProject = (what: string): InputError => new InputError(`the project is damaged (${what}).`);

/** `part` names the value in the message for a damaged project. */
export function parseStored<T>(schema: v.GenericSchema<unknown, T>, value: unknown, part: string): T {
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return output;
  const where = [part, v.getDotPath(issues[0])].filter(Boolean).join(', ');
  throw damagedProject(`${where}: ${issues[0].message.slice(0, 120)}`);
}

/** The years 0 to 9999. */
const TIMES = { min: -62_167_219_200_000, max: 253_402_300_799_999 };
const MAX_UINT32 = 2 ** 32 - 1;

const column = v.pipe(v.number(), v.safeInteger(), v.minValue(-1));
const time = v.pipe(v.number(), v.minValue(TIMES.min), v.maxValue(TIMES.max));
const zone = v.pipe(v.string(), v.check(isZone, 'an unknown time zone'));
const answer = v.union([wholeNumber, v.picklist(['irrelevant', 'skipped'])]);

/** Packed, or a JSON list. */
const STRINGS = v.union([
  v.object({ data: v.string(), ends: v.instance(Uint32Array) }),
  v.pipe(
    v.custom<string[]>((list) => Array.isArray(list) && list.every((item) => typeof item === 'string')),
    v.transform((list) => packStrings(list)),
  ),
]);

export const SOURCE_SCHEMA = v.object({
  name: v.string(),
  columns: v.pipe(v.array(v.string()), v.maxLength(LIMITS.columns)),
  roles: v.object({ ...v.entriesFromList(ALL_ROLES, column), title: v.optional(column, -1) }),
  options: v.object({
    columns: v.optional(v.record(v.picklist(ALL_ROLES), v.optional(v.union([v.string(), column])))),
    joinedColumns: v.optional(v.array(v.union([v.string(), column]))),
    whereFound: v.optional(v.boolean()),
    sameTextIsRepeat: v.optional(v.boolean()),
    zone: v.optional(zone),
    dateOrder: v.optional(v.picklist(['dmy', 'mdy'])),
  }),
  assumedZone: v.optional(v.string()),
  unsureRepeats: v.optional(wholeNumber),
  isRemoved: v.optional(v.boolean()),
  isUnrepaired: v.optional(v.boolean()),
  dateOrder: v.optional(v.picklist(['dmy', 'mdy'])),
  ...v.entriesFromList(['strayDates', 'damagedIds', 'notPosts'], v.optional(wholeNumber)),
  ...v.entriesFromList(['rows', 'repeated', 'damagedRows', 'withheld'], wholeNumber),
  damaged: v.array(v.object({ row: wholeNumber, line: wholeNumber, reason: v.string() })),
});

/** A setting that this browser cannot follow is no reason to refuse the posts. */
const VIEW = v.object({
  question: v.fallback(v.string(), FIRST_VIEW.question),
  measuredClass: v.fallback(v.optional(wholeNumber), undefined),
  addedQueries: v.fallback(v.array(v.string()), []),
  where: v.fallback(v.array(v.object({ column: v.string(), test: v.picklist(TESTS), value: v.string() })), []),
  classFilter: v.fallback(v.optional(v.union([wholeNumber, v.picklist(['unanswered', 'irrelevant'])])), undefined),
  sortBy: v.fallback(v.optional(v.picklist(REACH_KINDS)), undefined),
  zone: v.fallback(zone, FIRST_VIEW.zone),
  ...v.entriesFromList(['hidesDuplicates', 'showsLines', 'showsFlips', 'chartsText'], v.fallback(v.boolean(), false)),
  ...v.entriesFromList(['search', 'window', 'step', 'groupBy', 'crossBy', 'keywords'], v.fallback(v.string(), '')),
  ranges: v.fallback(v.array(v.object({ start: time, end: time })), []),
});

export const ADAPTATION_SCHEMA = v.object({
  isOn: v.boolean(),
  head: v.picklist(HEADS),
  vocabulary: v.array(v.string()),
  threshold: v.number(),
  history: v.array(
    v.object({
      at: v.optional(time),
      macroF1: v.optional(v.array(v.number())),
      isAfterDrift: v.boolean(),
      against: v.picklist(['people', 'teacher']),
      baseline: v.optional(v.picklist(['shipped', 'learnt'])),
      outcome: v.picklist(['kept', 'rejected', 'undone']),
      ...v.entriesFromList(['posts', 'heldOut'], wholeNumber),
      ...v.entriesFromList(['before', 'after', 'seconds'], v.number()),
    }),
  ),
  models: v.array(
    v.object({
      head: v.picklist(HEADS),
      features: v.array(v.number()),
      weights: v.array(v.pipe(v.number(), v.finite())),
      seen: v.array(v.tuple([wholeNumber, wholeNumber])),
      taught: v.optional(v.array(v.tuple([wholeNumber, wholeNumber]))),
    }),
  ),
});

/** Its kind checks the rest. */
export const DEFINITION_SCHEMA = v.looseObject({ kind: v.string(), id: v.string() });

const QUESTION = v.pipe(
  v.object({
    id: v.pipe(v.string(), v.regex(/^[a-z][a-z\d_]*$/)),
    title: v.string(),
    classes: v.pipe(v.array(v.string()), v.nonEmpty()),
    isMultiLabel: v.optional(v.boolean()),
    net: v.optional(v.object({ plus: wholeNumber, minus: wholeNumber })),
    guideline: v.string(),
  }),
  v.check(
    ({ classes, isMultiLabel }) => !isMultiLabel || classes.length <= MAX_MULTI_LABEL_CLASSES,
    'too many classes',
  ),
);

export const MODEL_SCHEMA = v.object({
  choice: v.picklist(MODEL_CHOICES),
  other: v.optional(
    v.object({
      name: v.string(),
      hash: v.string(),
      role: v.picklist(['alone', 'last', 'teacher']),
      multilingual: v.boolean(),
      map: v.record(v.string(), v.optional(v.picklist(CLASSES))),
    }),
  ),
});

export const BATCHES_SCHEMA = v.array(
  v.object({ number: wholeNumber, question: v.string(), handles: v.array(wholeNumber) }),
);

export const COLUMN_MAP_SCHEMA = v.optional(v.record(v.string(), v.optional(answer)));

export const EXCLUSIONS_SCHEMA = v.array(v.object({ like: wholeNumber, handles: v.array(wholeNumber) }));

export const HEAD_SCHEMA = v.object({
  format: v.literal(FORMAT),
  name: v.string(),
  posts: v.pipe(wholeNumber, v.maxValue(LIMITS.rows)),
  chunks: wholeNumber,
  questions: v.array(QUESTION),
  definitions: v.optional(v.array(DEFINITION_SCHEMA), []),
  model: MODEL_SCHEMA,
  view: VIEW,
  exclusions: v.optional(EXCLUSIONS_SCHEMA, []),
  labelling: v.object({
    seed: wholeNumber,
    successors: v.optional(v.array(v.tuple([wholeNumber, wholeNumber]))),
    guidelines: v.record(v.string(), v.string()),
    annotators: v.record(v.string(), v.string()),
    batches: BATCHES_SCHEMA,
    isBatch: v.boolean(),
    columnMap: COLUMN_MAP_SCHEMA,
  }),
  report: v.optional(REPORT_SCHEMA, FIRST_REPORT),
  adaptations: v.record(v.string(), ADAPTATION_SCHEMA),
  live: v.optional(
    v.object({
      request: v.object({ network: v.picklist(['bluesky', 'mastodon']), server: v.string(), keywords: v.string() }),
      cursor: v.optional(v.string()),
      sources: v.array(wholeNumber),
      sampleRate: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
      ...v.entriesFromList(['matched', 'lastRow', 'deleted', 'dropped', 'breaks'], wholeNumber),
    }),
  ),
  pictures: v.array(v.string()),
});

export const CHUNK_SCHEMA = v.object({
  source: numbers(Uint32Array, 0, MAX_UINT32),
  row: numbers(Uint32Array, 0, MAX_UINT32),
  time: numbers(Float64Array, TIMES.min, TIMES.max),
  notes: numbers(Uint8Array, 0, 255),
  text: STRINGS,
  id: STRINGS,
  picture: v.optional(STRINGS),
  cells: v.array(v.union([v.picklist(['text', 'id']), STRINGS, v.object({ unlessText: STRINGS })])),
});

export const ANNOTATIONS_SCHEMA = v.object({
  lists: v.array(
    v.array(v.object({ answer, by: v.string(), at: time, queue: v.picklist(QUEUES), note: v.optional(v.string()) })),
  ),
  listOfRow: numbers(Uint32Array, 0, MAX_UINT32),
});

const SENTIMENT_SCORES = v.optional(
  v.pipe(v.array(v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_PROBABILITY))), v.length(CLASSES.length)),
);

export const PICTURE_SCHEMA = v.object({
  kind: v.picklist(PICTURE_KINDS),
  words: v.string(),
  areWordsTyped: v.optional(v.boolean()),
  mayBeTyped: v.optional(v.boolean()),
  time: v.optional(time),
  visualScores: SENTIMENT_SCORES,
  wordScores: SENTIMENT_SCORES,
  fault: v.optional(v.string()),
});

export const RESULTS_SCHEMA = v.object({
  labels: v.array(
    v.object({
      question: v.string(),
      answers: v.object({
        probabilities: numbers(Float32Array, 0, MAX_PROBABILITY),
        notes: numbers(Uint8Array, 0, 255),
        state: numbers(Uint8Array, 0, ANSWER_STATE.final),
        model: numbers(Uint8Array, 0, 255),
        languages: v.optional(numbers(Uint16Array, 0, 65_535)),
        models: v.array(v.object({ model: v.string(), hash: v.string(), name: v.optional(v.string()) })),
      }),
      annotations: ANNOTATIONS_SCHEMA,
    }),
  ),
  pictures: v.array(v.tuple([wholeNumber, PICTURE_SCHEMA])),
  repeats: v.optional(numbers(Uint8Array, 0, 1)),
});
