/** Splits a filter's posts into groups. A group has the rows that filtering by it gives. */

import type { Rows } from '../basics/identifiers';
import { rowsExcept } from '../basics/lists';
import { memoize } from '../basics/memoize';
import { keywordsIn } from '../query/keyword-list';
import { queryOrNothing } from '../query/parse';
import { questionsIn } from '../query/query';
import { STATUS } from '../questions/resolve';
import { answerColumn, labelsOfColumn } from '../table/answer-groups';
import { cellReader, columnNames, KEYWORDS_COLUMN } from '../table/columns';
import {
  type ChosenGroups,
  type Splitter,
  splitByAnswer,
  splitByKeyword,
  splitByValue,
  ValueIndex,
} from '../table/groups';
import type { Labels } from '../table/labels';
import { queryFieldsOf } from '../table/search';
import type { Filter } from '../table/select';
import { type FilteredView, filterKey } from './filtered-view';
import { type GroupedFilter, narrowToGroup } from './group-filter';
import type { Measure } from './measure';
import { obviousColumn } from './obvious-column';
import { sampleOf } from './series';
import { type Standing, standingWithin } from './standing';
import { type Summary, summarise } from './summary';

const MAX_LISTED = 30;

export interface GroupRows extends Pick<ChosenGroups, 'total' | 'testable'> {
  /** The first keywords, or the largest other groups. The rows of each are in the timeline's order. */
  groups: { value: string; rows: Rows }[];
}

export interface Group {
  value: string;
  /** With a label or not. */
  posts: number;
  summary: Summary;
  /** Its measure against that of all other posts. */
  standing: Standing;
}

export interface Groups extends Omit<GroupRows, 'groups'> {
  /** What the posts are grouped by. It is empty where nothing was chosen and no column is obvious. */
  by: string;
  measure: Measure;
  groups: Group[];
  /** The filter's posts, less those that wait for their group. */
  posts: number;
  /** How many still wait for the answer that decides their group. */
  waiting: number;
  /** Groups by the measured question differ by definition, so they get no `standing`. */
  isTested: boolean;
  /** Of all the filter's posts. */
  overall: Summary;
}

export class Grouping {
  /** A crossing needs two. */
  private readonly indexes = memoize<ValueIndex>(2);
  /** The list of groups, the chart's lines, the share of voice and the findings each ask in their own way. */
  private readonly splits = memoize<GroupRows>(5);
  private readonly obvious = memoize<string>();
  /** The findings ask for the list's groups, and for the themes. */
  private readonly lists = memoize<Groups>(3);

  constructor(readonly filtered: FilteredView) {}

  /** Empty where no column is obvious. */
  get obviousColumn(): string {
    const { timeline } = this.filtered;
    return this.obvious([timeline], () => obviousColumn(timeline.table) ?? '');
  }

  /** What the filter groups by: its own choice while that exists, or else the obvious column. */
  columnOf({ groupBy }: Pick<GroupedFilter, 'groupBy'>): string {
    const { table } = this.filtered.timeline;
    const exists =
      groupBy === KEYWORDS_COLUMN || labelsOfColumn(table, groupBy) || columnNames(table).includes(groupBy);
    return exists ? groupBy : this.obviousColumn;
  }

  /** The groups whose value holds `find`, with their figures. */
  groups(filter: GroupedFilter, find = '', max = MAX_LISTED): Groups {
    const { filtered } = this;
    const key = JSON.stringify([filterKey(filter), this.columnOf(filter), filter.keywords, find, max]);
    return this.lists([filtered.listedRows(filter), filtered.table.labelsVersion, key], () =>
      this.measureGroups(filter, find, max),
    );
  }

  private measureGroups(filter: GroupedFilter, find: string, max: number): Groups {
    const { filtered } = this;
    const by = this.columnOf(filter);
    const measure = filtered.measure(filter);
    const rows = filtered.listedRows(filter);
    const overall = filtered.summary(filter);
    const { groups, ...counts } = this.split(filter, max, find);
    const isTested = by !== answerColumn(measure.question.id);
    const reached = this.withoutWaiting(filter, by, rows);
    const compared =
      reached.length < rows.length ? this.summary(filtered.timeline.inOrderWithUndated(reached), filter) : overall;
    const summarised = groups.map((group): Group => {
      const summary = this.summary(group.rows, narrowToGroup(filter, by, group.value));
      const standing = isTested ? standingWithin(measure, summary, compared, counts.testable) : undefined;
      return { value: group.value, posts: group.rows.length, summary, standing };
    });
    const posts = reached.length;
    return { by, measure, groups: summarised, posts, waiting: rows.length - posts, isTested, overall, ...counts };
  }

  split(filter: GroupedFilter, max: number, find = ''): GroupRows {
    const by = this.columnOf(filter);
    if (by === '') return { groups: [], total: 0, testable: 0 };
    const { timeline } = this.filtered;
    const labelsVersion = this.labelsRead(filter, by).flat().length > 0 && timeline.table.labelsVersion;
    return this.splits(
      [timeline, this.filtered.listedRows(filter), labelsVersion, by, filter.keywords, max, find],
      () => {
        const { values, split, ...counts } = this.choose(filter, by, max, find);
        const groups = split(this.orderedRows(filter)).map((rows, at) => ({
          value: values[at],
          rows: this.kept(filter, rows),
        }));
        if (by !== KEYWORDS_COLUMN) groups.sort((a, b) => b.rows.length - a.rows.length);
        return { groups, ...counts };
      },
    );
  }

  choose(filter: GroupedFilter, by: string, max: number, find = ''): ChosenGroups {
    return this.splitter(filter, by)(this.filtered.listedRows(filter), max, find);
  }

  /** The filter's rows with their copies, in the timeline's order. Groups are split from these, and then `kept`. */
  orderedRows(filter: Filter): Rows {
    return this.filtered.timeline.inOrderWithUndated(this.filtered.listedRows({ ...filter, hidesDuplicates: false }));
  }

  /** A filter hides copies last, so each group keeps its own first copy of a post. */
  kept({ hidesDuplicates }: Filter, rows: Rows): Rows {
    return hidesDuplicates ? this.filtered.timeline.withoutDuplicates(rows) : rows;
  }

  /** A question answers a random sample first. Where every group depends on it, shares are of the rows that it has reached. */
  withoutWaiting(filter: GroupedFilter, by: string, rows: Rows): Rows {
    const [first = [], ...others] = this.labelsRead(filter, by);
    return first
      .filter((labels) => others.every((read) => read.includes(labels)))
      .reduce((left, labels) => rowsExcept(left, labels.rowsWithStatus(left, STATUS.waiting)), rows);
  }

  /** `rows` are in the timeline's order, and are the posts that `filter` chooses. */
  summary(rows: Rows, filter: Filter): Summary {
    const { filtered } = this;
    return summarise(filtered.corrected(sampleOf(filtered.timeline, rows, filtered.measure(filter)), filter));
  }

  /** The labels that decide the groups: one list for each keyword, or else one for all groups. */
  private labelsRead({ keywords }: GroupedFilter, by: string): Labels[][] {
    const { table } = this.filtered.timeline;
    if (by !== KEYWORDS_COLUMN) return [[labelsOfColumn(table, by) ?? []].flat()];
    const fields = queryFieldsOf(table);
    return keywordsIn(keywords).map((keyword) =>
      questionsIn(queryOrNothing(keyword, fields)).map((id) => table.labels(id)),
    );
  }

  splitter({ keywords }: Pick<GroupedFilter, 'keywords'>, by: string): Splitter {
    const { timeline } = this.filtered;
    const { table } = timeline;
    if (by === KEYWORDS_COLUMN) return splitByKeyword(table, keywordsIn(keywords));
    const labels = labelsOfColumn(table, by);
    if (labels) return splitByAnswer(table, labels);
    return splitByValue(this.indexes([timeline, by], () => new ValueIndex(table.size, cellReader(table, by))));
  }
}
