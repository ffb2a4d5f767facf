/** Splits a filter's posts into groups, by a column or by keywords. A group has the rows that filtering by it gives. */
import type { Rows } from '../basics/identifiers';
import { keepRows } from '../basics/lists';
import { memoize } from '../basics/memoize';
import type { Period } from '../basics/time';
import { keywordsIn } from '../query/keyword-list';
import { cellReader, KEYWORDS_COLUMN } from '../table/columns';
import { largestValues, rowsOfValues, ValueIndex } from '../table/groups';
import { rowsWithAnyWord } from '../table/search';
import type { Filter } from '../table/select';
import type { FilteredView } from './filtered-view';
import type { Measure } from './measure';
import { sampleOf } from './series';
import { type Summary, summarise } from './summary';

const MAX_LISTED = 30;

export interface GroupedFilter extends Filter {
  /** A column, `KEYWORDS_COLUMN`, or empty for no groups. */
  groupBy: string;
  /** With commas between them, for groups by keyword. */
  keywords: string;
}

export interface GroupRows {
  /** The first keywords, or the largest groups of a column. The rows of each are in the timeline's order. */
  groups: { value: string; rows: Rows }[];
  /** How many groups there are in all. */
  total: number;
}

export interface Group {
  value: string;
  /** With a label or not. */
  posts: number;
  summary: Summary;
}

export interface Groups {
  measure: Measure;
  groups: Group[];
  total: number;
}

export class Grouping {
  private readonly indexes = memoize<ValueIndex>();
  /** The list of groups and the chart's lines each ask with their own filter. */
  private readonly splits = memoize<GroupRows>(2);

  constructor(private readonly filtered: FilteredView) {}

  /** The groups whose value holds `find`, with their figures. */
  groups(filter: GroupedFilter, find = ''): Groups {
    const { timeline } = this.filtered;
    const measure = this.filtered.measure(filter);
    const { groups, total } = this.split(filter, MAX_LISTED, find);
    const summarised = groups.map(({ value, rows }) => ({
      value,
      posts: rows.length,
      summary: summarise(this.filtered.corrected(sampleOf(timeline, rows, measure))),
    }));
    return { measure, groups: summarised, total };
  }

  split(filter: GroupedFilter, max: number, find = ''): GroupRows {
    const { groupBy, keywords } = filter;
    if (groupBy === '') return { groups: [], total: 0 };
    return this.splits([this.filtered.timeline, this.filtered.rows(filter), groupBy, keywords, max, find], () =>
      groupBy === KEYWORDS_COLUMN ? this.byKeyword(filter, max) : this.byColumn(filter, max, find),
    );
  }

  /** For each list of words, how many posts of the period the filter keeps once that list is one of its `wholeWords`. */
  countWithWords(filter: Filter, { start, end }: Period, wordLists: string[][]): number[] {
    const { timeline } = this.filtered;
    const { table } = timeline;
    const inPeriod = (rows: Rows): Rows =>
      keepRows(rows, (row) => timeline.placeOf(row) >= start && timeline.placeOf(row) < end);
    const rows = this.rowsWithDuplicates(filter);
    // Which copy of a post is kept depends on the posts before the period too.
    const candidates = rowsWithAnyWord(table, filter.hidesDuplicates ? rows : inPeriod(rows), wordLists.flat());
    return wordLists.map((words) => inPeriod(this.kept(filter, rowsWithAnyWord(table, candidates, words))).length);
  }

  private byKeyword(filter: GroupedFilter, max: number): GroupRows {
    const { timeline } = this.filtered;
    const keywords = keywordsIn(filter.keywords);
    const all = this.rowsWithDuplicates(filter);
    const groups = keywords.slice(0, max).map((value) => {
      const rows = this.kept(filter, rowsWithAnyWord(timeline.table, all, [value]));
      return { value, rows: timeline.inOrderWithUndated(rows) };
    });
    return { groups, total: keywords.length };
  }

  private byColumn(filter: GroupedFilter, max: number, find: string): GroupRows {
    const { timeline } = this.filtered;
    const { table } = timeline;
    const index = this.indexes(
      [timeline, filter.groupBy],
      () => new ValueIndex(table.size, cellReader(table, filter.groupBy)),
    );
    const { numbers, total } = largestValues(this.filtered.rows(filter), index, max, find);
    const groups = rowsOfValues(timeline.inOrderWithUndated(this.rowsWithDuplicates(filter)), index, numbers)
      .map((rows, at) => ({ value: index.value(numbers[at]), rows: this.kept(filter, rows) }))
      .sort((a, b) => b.rows.length - a.rows.length);
    return { groups, total };
  }

  private rowsWithDuplicates(filter: Filter): Rows {
    return this.filtered.rows({ ...filter, hidesDuplicates: false });
  }

  /** A filter hides copies last, so each group keeps its own first copy of a post. */
  private kept({ hidesDuplicates }: Filter, rows: Rows): Rows {
    return hidesDuplicates ? this.filtered.timeline.withoutDuplicates(rows) : rows;
  }
}
