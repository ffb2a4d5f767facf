/** What the posts are about: the page's themes, from the input to the records that are given back. */
import { InputError } from '../basics/errors';
import { FilteredView } from '../drift/filtered-view';
import { type EstimateRecord, estimateRecord } from '../drift/records';
import { summariseThemes, type ThemesSummary } from '../drift/theme-summary';
import { SENTIMENT } from '../questions/sentiment';
import { readable } from '../table/select';
import type { PostTable } from '../table/table';
import { MAX_THEMES, TOO_FEW_POSTS } from '../themes/definition';
import type { Host } from './host';
import type { PostInput, ThemesOptions } from './options';
import { PostReader } from './reading';
import { answerTable } from './scoring';
import { PostChoice } from './search';
import { addThemes, withThemesIfNeeded } from './theme-question';

/** `measure`, `low` and `high` are its net sentiment. */
export interface ThemeRecord extends EstimateRecord {
  name: string;
  words: string[];
  n: number;
  /** Of the posts that have a theme. */
  share: number;
  /** Typical posts. */
  examples: string[];
}

/** The fields of `moodline themes --format json`. */
export interface ThemesResult {
  /** The largest first. Empty where there are too few posts. */
  themes: ThemeRecord[];
  /** The posts that have no theme, because they have no words or are in a language that no model reads. */
  unassigned: number;
}

export const themeRecords = (table: PostTable, { themes }: ThemesSummary): ThemeRecord[] =>
  themes
    .filter(({ posts }) => posts > 0)
    .map(({ name, words, posts, share, net, typicalRows }) => ({
      name,
      words,
      n: posts,
      share: share.value,
      ...estimateRecord(net),
      examples: typicalRows.map((row) => readable(table.text(row))),
    }));

function countOf(host: Host, given: ThemesOptions['count']): number | undefined {
  const count = given === undefined ? undefined : Number(given);
  if (count === undefined || (Number.isInteger(count) && count >= 2 && count <= MAX_THEMES)) return count;
  throw new InputError(`${host.spell('count')} takes a whole number from 2 to ${MAX_THEMES}; not "${given}".`);
}

/** With a search, the themes are those of the posts that match it. */
export async function analyseThemes(host: Host, input: PostInput, options: ThemesOptions): Promise<ThemesResult> {
  const count = countOf(host, options.count);
  const reader = new PostReader(host, input, options);
  const posts = await reader.table();
  const { table } = posts;
  await withThemesIfNeeded(host, posts, SENTIMENT, options);
  const choice = new PostChoice(host, posts, options);
  await answerTable(host, posts, SENTIMENT, options, { inputSize: reader.size });
  await choice.answer(SENTIMENT.id);
  const filter = { question: SENTIMENT.id, ...choice.filter };
  const view = new FilteredView({ table });
  // The rows are fixed now, since a search by theme would mean another thing once the themes within it are found.
  const rows = view.rows(filter);
  const hasThemes = await addThemes(host, posts, options, { rows, count });
  const summary = hasThemes && summariseThemes(view, filter, { rows });
  if (!summary) {
    options.onWarning?.(TOO_FEW_POSTS);
    return { themes: [], unassigned: rows.length };
  }
  const themes = themeRecords(table, summary);
  if (count !== undefined && themes.length < count) options.onWarning?.(`the posts fill only ${themes.length} themes.`);
  return { themes, unassigned: summary.unassigned };
}
