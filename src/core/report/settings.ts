/** What the user has chosen and written for a project's report. It is stored with the project. */
import * as v from 'valibot';
import { wholeNumber } from '../basics/schemas';

export const BLOCK_NAMES = {
  headline: 'Headline',
  findings: 'Findings',
  chart: 'Chart',
  themes: 'Themes',
  groups: 'Ranking of groups',
  changes: 'List of changes',
  quotes: 'Quotes',
  note: 'Your note',
} as const;
export type BlockId = keyof typeof BLOCK_NAMES;
export const BLOCK_IDS = Object.keys(BLOCK_NAMES) as BlockId[];

/** The texts that the user may reword. */
export const WORDS_NAMES = {
  title: 'Title',
  subject: 'Subject',
  level: 'The level',
  change: 'The main change',
  groups: 'The best and worst group',
  complaint: 'The leading complaint',
  note: 'Your note',
} as const;
export type WordsId = keyof typeof WORDS_NAMES;
const WORDS_IDS = Object.keys(WORDS_NAMES) as WordsId[];

export const MAX_QUOTES = 6;

const REWORDING = v.object({
  text: v.string(),
  /** The hash of the figures that stood beside the text when it was written. */
  writtenFor: v.string(),
});

export const REPORT_SCHEMA = v.object({
  /** In the order of the page. */
  blocks: v.array(v.picklist(BLOCK_IDS)),
  words: v.record(v.picklist(WORDS_IDS), v.optional(REWORDING)),
  /** Posts' handles. Without them, typical posts are quoted. */
  quotes: v.optional(v.array(wholeNumber)),
  /** Replaces handles, links and numbers in the posts that are quoted. */
  hidesNames: v.boolean(),
  hasAppendix: v.boolean(),
});

export type ReportSettings = v.InferOutput<typeof REPORT_SCHEMA>;

export const FIRST_REPORT: ReportSettings = {
  blocks: ['headline', 'findings', 'chart', 'themes', 'groups', 'quotes'],
  words: {},
  hidesNames: false,
  hasAppendix: false,
};
