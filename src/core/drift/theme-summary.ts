/** Each theme's volume, tone, trend and typical posts. The page, the command and the report all get them here. */

import type { Row, Rows } from '../basics/identifiers';
import { sum } from '../basics/lists';
import type { Period } from '../basics/time';
import { type Estimate, share } from '../metrics/intervals';
import { SENTIMENT } from '../questions/sentiment';
import type { Filter } from '../table/select';
import { tally } from '../table/tally';
import { THEME_QUESTION, type Theme, themesOf } from '../themes/definition';
import type { FilteredView } from './filtered-view';
import { measureOf } from './measure';
import { sampleOf } from './series';
import { summarise } from './summary';
import type { Timeline } from './timeline';
import { idfAmong, typicalPosts } from './typical-posts';

const TREND_BINS = 24;
const MIN_POSTS_A_BIN = 20;
const TYPICAL_POSTS = 3;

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

function trendOf(timeline: Timeline, rows: Rows, { start, end }: Period, bins: number): number[] {
  const counts = new Array<number>(bins).fill(0);
  for (const row of rows) {
    const bin = Math.floor(((timeline.placeOf(row) - start) / (end - start)) * bins);
    if (bin >= 0 && bin < bins) counts[bin]++;
  }
  return counts;
}

export interface SummaryOptions {
  /** In place of the filter's. */
  rows?: Rows;
  /** How many each theme gets. */
  typicalCount?: number;
}

/** Of the filter's posts, whatever its question. Undefined where the table has no themes. */
export function summariseThemes(
  view: FilteredView,
  filter: Filter,
  { rows: chosen, typicalCount = TYPICAL_POSTS }: SummaryOptions = {},
): ThemesSummary | undefined {
  const { timeline, table } = view;
  const definition = themesOf(table);
  if (!definition) return undefined;
  const labels = table.labels(THEME_QUESTION);
  // A filter hides copies last, so each theme keeps its own first copy of a post.
  const kept = (some: Rows): Rows => (filter.hidesDuplicates && !chosen ? timeline.withoutDuplicates(some) : some);
  const withCopies = timeline.inOrderWithUndated(chosen ?? view.rows({ ...filter, hidesDuplicates: false }));
  const rows = kept(withCopies);
  const lists = definition.themes.map((_, index) => kept(labels.rowsWithClass(withCopies, index)));
  const assigned = sum(lists.map(({ length }) => length));
  const { waiting, unanswered, irrelevant } = tally(labels, rows);
  const span = timeline.axis === 'time' ? timeline.bulk : undefined;
  const bins = Math.max(4, Math.min(TREND_BINS, Math.floor(rows.length / MIN_POSTS_A_BIN)));
  const idf = typicalCount > 0 ? idfAmong(table, rows) : undefined;
  const themes = definition.themes.flatMap((theme, index) => {
    if (theme.isHidden) return [];
    const members = lists[index];
    const sample = sampleOf(timeline, members, measureOf(SENTIMENT));
    const membership = (row: Row): number => (labels.probabilities(row)?.[index] ?? 0) ** 2;
    const value = members.length / (assigned || 1);
    return {
      ...theme,
      index,
      posts: members.length,
      share: waiting > 0 && assigned > 0 ? share(members.length, assigned) : { value, low: value, high: value },
      net: summarise(view.corrected(sample, { ...filter, question: SENTIMENT.id })).estimate,
      trend: span ? trendOf(timeline, members, span, bins) : [],
      typicalRows: idf ? typicalPosts(timeline, members, { idf, membership, confidence: () => 1 }, typicalCount) : [],
    };
  });
  themes.sort((a, b) => b.posts - a.posts);
  return { themes, span, assigned, waiting, unassigned: unanswered + irrelevant };
}
