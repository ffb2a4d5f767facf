/** Each theme's volume, tone, trend and typical posts. The page, the command and the report all get them here. */

import type { Row, Rows } from '../basics/identifiers';
import { evenSample, keepRows } from '../basics/lists';
import type { Period } from '../basics/time';
import { type Estimate, share } from '../metrics/intervals';
import { SENTIMENT } from '../questions/sentiment';
import type { Labels } from '../table/labels';
import type { Filter } from '../table/select';
import { tally } from '../table/tally';
import { plainText } from '../text/embedding-text';
import { THEME_QUESTION, type Theme, themesOf } from '../themes/definition';
import { quotedPart } from '../themes/sample';
import type { FilteredView } from './filtered-view';
import { measureOf } from './measure';
import { sampleOf } from './series';
import { summarise } from './summary';
import type { Timeline } from './timeline';

const TREND_BINS = 24;
const MIN_POSTS_A_BIN = 20;
const TYPICAL_POSTS = 3;
/** Typical posts are the likeliest of at most so many. */
const TYPICAL_CANDIDATES = 3000;
/** A shorter post shows little of what a theme is about. */
const MIN_TYPICAL_WORDS = 6;

export interface ThemeSummary extends Theme {
  /** Its class in the question `theme`. */
  index: number;
  posts: number;
  /** Of the posts that have a theme. Its range is that of a sample while some still wait. */
  share: Estimate;
  /** Net sentiment. Undefined where none of its posts is scored. */
  net?: Estimate;
  /** Its posts in each of some equal parts of `span`. Empty where the posts have no times. */
  trend: number[];
  typicalRows: Row[];
}

export interface ThemesSummary {
  /** The largest first. Hidden ones are not among them. */
  themes: ThemeSummary[];
  span?: Period;
  /** How many posts have a theme, have yet to get one, and get none. */
  assigned: number;
  waiting: number;
  unassigned: number;
}

/** Those of `rows` that are most surely of `theme`, with no two alike. */
export function typicalRowsOf(
  { table, clusters }: Timeline,
  labels: Labels,
  theme: number,
  rows: Rows,
  count = TYPICAL_POSTS,
): Row[] {
  const ranked = evenSample(rows, TYPICAL_CANDIDATES)
    .map((row) => ({ row, probability: labels.probabilities(row)?.[theme] ?? 0 }))
    .sort((a, b) => b.probability - a.probability || (table.text(a.row) < table.text(b.row) ? -1 : 1));
  const seen = new Set<number | string>();
  const long: Row[] = [];
  const short: Row[] = [];
  for (const { row } of ranked) {
    if (long.length === count || short.length > count * 20) break;
    const text = table.text(row);
    const keys = [clusters.ofRow[row] || text, quotedPart(text)];
    if (keys.some((key) => seen.has(key))) continue;
    for (const key of keys) seen.add(key);
    (plainText(text).trim().split(/\s+/).length >= MIN_TYPICAL_WORDS ? long : short).push(row);
  }
  return [...long, ...short].slice(0, count);
}

function trendOf(timeline: Timeline, rows: Rows, { start, end }: Period, bins: number): number[] {
  const counts = new Array<number>(bins).fill(0);
  for (const row of rows) {
    const bin = Math.floor(((timeline.placeOf(row) - start) / (end - start)) * bins);
    if (bin >= 0 && bin < bins) counts[bin]++;
  }
  return counts;
}

/** Of the filter's posts, whatever its question, or else of `chosen`. Undefined where the table has no themes. */
export function summariseThemes(
  view: FilteredView,
  filter: Filter,
  chosen = view.rows(filter),
): ThemesSummary | undefined {
  const { timeline, table } = view;
  const definition = themesOf(table);
  if (!definition) return undefined;
  const labels = table.labels(THEME_QUESTION);
  const rows = timeline.inOrderWithUndated(chosen);
  const { answered, waiting, unanswered, irrelevant } = tally(labels, rows);
  const span = timeline.axis === 'time' ? timeline.bulk : undefined;
  const bins = Math.max(4, Math.min(TREND_BINS, Math.floor(rows.length / MIN_POSTS_A_BIN)));
  const themes = definition.themes.flatMap((theme, index) => {
    if (theme.isHidden) return [];
    const members = keepRows(rows, (row) => labels.label(row) === index);
    const sample = sampleOf(timeline, members, measureOf(SENTIMENT));
    const value = members.length / (answered || 1);
    return {
      ...theme,
      index,
      posts: members.length,
      share: waiting > 0 && answered > 0 ? share(members.length, answered) : { value, low: value, high: value },
      net: summarise(view.corrected(sample, { ...filter, question: SENTIMENT.id })).estimate,
      trend: span ? trendOf(timeline, members, span, bins) : [],
      typicalRows: typicalRowsOf(timeline, labels, index, members),
    };
  });
  themes.sort((a, b) => b.posts - a.posts);
  return { themes, span, assigned: answered, waiting, unassigned: unanswered + irrelevant };
}
