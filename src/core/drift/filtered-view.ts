import type { Rows } from '../basics/identifiers';
import { keepRows } from '../basics/lists';
import { memoize } from '../basics/memoize';
import { queryOfFilter } from '../query/parse';
import { questionsIn } from '../query/query';
import { answerColumn } from '../table/answer-groups';
import {
  type ExcludedPosts,
  type Exclusion,
  findExcludedPosts,
  hasHiddenClasses,
  NO_EXCLUSIONS,
} from '../table/exclusion';
import { queryFieldsOf } from '../table/search';
import { compileFilter, type Filter, rowsAbout } from '../table/select';
import type { PostTable } from '../table/table';
import { tally } from '../table/tally';
import { type Change, correctChanges, findChanges } from './changes';
import type { CorrectionSource } from './corrector';
import { type Coverage, coverageOf } from './coverage';
import { withLanguageShift } from './language-mix';
import { type Measure, measureOf } from './measure';
import { placed } from './placed';
import { independentPostsOf, type Sample, type Series, sampleOf, seriesOf } from './series';
import { findSpikes, type Spike } from './spikes';
import { type Summary, summarise } from './summary';
import { Timeline } from './timeline';

/** Two filters with the same key match the same rows. */
const matchKey = ({ search, where, addedQueries = [] }: Filter): string =>
  JSON.stringify([search, where, addedQueries]);

/** Two filters with the same key give the same series. */
export const filterKey = (filter: Filter): string =>
  JSON.stringify([filter.question, filter.measuredClass, Boolean(filter.hidesDuplicates), matchKey(filter)]);

/** A table as filters see it. Each answer is kept until the posts or the labels change. */
export class FilteredView {
  /** While a file is replayed, the place that it has reached. */
  until?: number;
  private readonly known = {
    timeline: memoize<Timeline>(),
    // The list of groups asks with a filter of its own.
    matched: memoize<() => Rows>(2),
    excluded: memoize<ExcludedPosts | undefined>(),
    included: memoize<Rows>(2),
    withoutDuplicates: memoize<Rows>(2),
    reached: memoize<Rows>(4),
    listed: memoize<Rows>(4),
    commonest: memoize<number>(2),
    series: memoize<Series>(2),
    summary: memoize<Summary>(2),
    changes: memoize<Change[]>(),
    spikes: memoize<Spike[]>(),
    coverage: memoize<Coverage>(),
  };

  /** With `spotChecks`, every figure is corrected once enough posts have been checked. */
  constructor(
    private readonly holder: { table: PostTable; live?: object; exclusions?: readonly Exclusion[] },
    private readonly spotChecks?: CorrectionSource,
  ) {}

  get table(): PostTable {
    return this.holder.table;
  }

  get timeline(): Timeline {
    const { table, live } = this.holder;
    return this.known.timeline([table, table.postsVersion], () => new Timeline(table, live !== undefined));
  }

  /** Of all the table's posts, whatever the filter. */
  coverage(zone: string): Coverage {
    const { timeline } = this;
    return this.known.coverage([timeline, zone], () => coverageOf(timeline, zone));
  }

  /**
   * Where no class is chosen among several, the commonest is measured. A live stream keeps to the first, since its alerts
   * must follow one figure.
   */
  measure({ question: id, measuredClass }: Filter): Measure {
    const { question } = this.table.labels(id);
    const hasChoice = !question.net && question.classes.length > 2 && !this.holder.live;
    return measureOf(question, measuredClass ?? (hasChoice ? this.commonestClass(id) : undefined));
  }

  /** Among all the posts that count, so that a search does not change what is measured. */
  private commonestClass(id: string): number {
    const { table, excluded } = this;
    const labels = table.labels(id);
    return this.known.commonest([labels, table.postsVersion, table.labelsVersion, excluded], () => {
      const rows = excluded ? keepRows(table.rows, (row) => !excluded.isExcluded[row]) : table.rows;
      const sizes = tally(labels, rows).classes.map((size, at) => (at === labels.question.noneClass ? -1 : size));
      return sizes.indexOf(Math.max(...sizes));
    });
  }

  /** The posts that no filter matches, because a person took them out of every figure. */
  get excluded(): ExcludedPosts | undefined {
    const { table, exclusions = NO_EXCLUSIONS } = this.holder;
    const depends = [table, table.postsVersion, exclusions, hasHiddenClasses(table) && table.labelsVersion];
    return this.known.excluded(depends, () => findExcludedPosts(table, exclusions));
  }

  /** Wherever a replay stands. */
  matchingRows(filter: Filter): Rows {
    const { table } = this.holder;
    const depends = [table, table.postsVersion, table.questions, matchKey(filter)];
    const all = this.known.matched(depends, () => compileFilter(table, filter))();
    const { excluded } = this;
    const matched = excluded
      ? this.known.included([all, excluded], () => keepRows(all, (row) => !excluded.isExcluded[row]))
      : all;
    return filter.hidesDuplicates
      ? this.known.withoutDuplicates([this.timeline, matched], () => this.timeline.withoutDuplicates(matched))
      : matched;
  }

  /** During a replay, only those that it has reached. */
  rows(filter: Filter): Rows {
    const { until } = this;
    const rows = this.matchingRows(filter);
    if (until === undefined) return rows;
    const { timeline } = this;
    return this.known.reached([timeline, rows, until], () => keepRows(rows, (row) => timeline.placeOf(row) < until));
  }

  /** The rows that the list of posts shows for the filter, and so those that a group's size must count. */
  listedRows(filter: Filter): Rows {
    const { table } = this;
    const labels = table.labels(filter.question);
    const rows = this.rows(filter);
    return this.known.listed([labels, rows, table.labelsVersion], () => rowsAbout(labels, rows));
  }

  checkedPosts(question: string): number {
    return this.spotChecks?.checkedPosts(question) ?? 0;
  }

  waitingChecks(question: string): number {
    return this.spotChecks?.waitingChecks?.(question) ?? 0;
  }

  /** Whether the filter's posts depend on the very labels that it measures. */
  isChosenByLabel(filter: Filter): boolean {
    const columns = filter.where.map(({ column }) => column);
    const { table } = this;
    const tested = [
      ...table.questions.map(({ id }) => id).filter((id) => columns.includes(answerColumn(id))),
      ...questionsIn(queryOfFilter(filter, queryFieldsOf(table))),
    ];
    return tested.some((id) => id === filter.question || table.questionsReadBy(id).includes(filter.question));
  }

  /**
   * The same sample or series, with its summaries and windows corrected where there is a spot-check. Posts that were chosen
   * by their label are not: the checked ones among them were chosen by people's answers, and so are no random sample.
   */
  corrected<Posts extends Sample>(sample: Posts, filter: Filter): Posts {
    const corrector = this.spotChecks?.corrector(filter.question);
    return corrector && !this.isChosenByLabel(filter) ? { ...sample, corrector } : sample;
  }

  series(filter: Filter, byText = false): Series {
    const { table } = this.holder;
    const rows = this.rows(filter);
    const differs = byText && table.pictures.size > 0;
    return this.known.series([rows, table.labelsVersion, filterKey(filter), differs], () =>
      this.corrected(seriesOf(this.timeline, rows, this.measure(filter), differs), filter),
    );
  }

  /** Of all the filter's posts, whether they have a time or not. */
  summary(filter: Filter): Summary {
    const { timeline, table } = this;
    const rows = this.rows(filter);
    return this.known.summary([rows, table.labelsVersion, filterKey(filter)], () => {
      if (timeline.undated.length === 0) return summarise(this.series(filter));
      const sample = sampleOf(timeline, timeline.inOrderWithUndated(rows), this.measure(filter));
      return summarise(this.corrected(sample, filter));
    });
  }

  /** On text scores: fused labels are less often neutral, so more posts with pictures could pass for a change. */
  changes(filter: Filter): Change[] {
    const series = this.series(filter, true);
    return this.known.changes([series], () => {
      const posts = independentPostsOf(series);
      const changes = findChanges(posts, series.axis, this.timeline.gaps).map((change) =>
        withLanguageShift(this.holder.table, series, change),
      );
      return series.corrector ? correctChanges(changes, posts, series.corrector) : changes;
    });
  }

  /** In the number of posts, whether they have a label or not. Posts with no times have none. */
  spikes(filter: Filter): Spike[] {
    const { timeline, until = Infinity } = this;
    const rows = this.rows(filter);
    return this.known.spikes([timeline, rows], () => {
      const { axis, bulk, gaps } = timeline;
      if (axis === 'rows' || !bulk) return [];
      return findSpikes(placed(timeline, timeline.inOrder(rows)), { ...bulk, end: Math.min(bulk.end, until) }, gaps);
    });
  }
}
