/** What the page may ask about who and what drives the posts. */

import { proxyMarker } from 'comlink';
import { SYSTEM_CLOCK } from '../core/basics/clock';
import type { Rows } from '../core/basics/identifiers';
import { memoize } from '../core/basics/memoize';
import type { FilteredView } from '../core/drift/filtered-view';
import type { Measure } from '../core/drift/measure';
import { sampleOf } from '../core/drift/series';
import { type Summary, summarise } from '../core/drift/summary';
import type { ReachKind } from '../core/query/query';
import { SAMPLED_POSTS, type TermList, type TopEntry, topAuthors, topTerms } from '../core/reach/top-lists';
import { topPosts } from '../core/reach/top-posts';
import { type WeightedFigure, weightedFigure } from '../core/reach/weighted';
import { numbersOfRows } from '../core/table/cells';
import { reachKindsOf } from '../core/table/reach-columns';
import type { Filter } from '../core/table/select';
import { type PostView, postView } from './post-view';

const LISTED = 10;

const pause = (): Promise<void> => SYSTEM_CLOCK.pause(0, new AbortController().signal);

export type TopList = TermList | 'authors';

export interface ReachView {
  measure: Measure;
  /** The first is by post. */
  figures: (WeightedFigure & { kind: ReachKind | 'posts' })[];
}

export interface TopListView {
  list: TopList;
  rankBy: ReachKind | 'posts';
  measure: Measure;
  entries: (Omit<TopEntry, 'rows'> & { posts: number; summary: Summary })[];
  /** Set where the entries were chosen from a sample of this many posts. */
  sampledPosts?: number;
}

export class ReachQueries {
  readonly [proxyMarker] = true;
  private readonly entries = memoize<Promise<TopEntry[]>>();
  private readonly topRows = memoize<Rows>();

  constructor(private readonly filtered: FilteredView) {}

  figures(filter: Filter): ReachView {
    const { filtered } = this;
    const { timeline } = filtered;
    const measure = filtered.measure(filter);
    const sample = sampleOf(timeline, timeline.inOrderWithUndated(filtered.rows(filter)), measure);
    const kinds = ['posts' as const, ...reachKindsOf(timeline.table)];
    return { measure, figures: kinds.map((kind) => ({ kind, ...weightedFigure(timeline, sample, kind) })) };
  }

  posts(filter: Filter, kind: ReachKind): { post: PostView; reach: number }[] {
    const { timeline } = this.filtered;
    const rows = this.filtered.listedRows(filter);
    const top = this.topRows([timeline, rows, kind], () => topPosts(timeline, rows, kind, LISTED));
    const counts = numbersOfRows(timeline.table, top, { reach: kind });
    return Array.from(top, (row, at) => ({ post: postView(timeline.table, row, filter.question), reach: counts[at] }));
  }

  /** An entry has the posts that the filter keeps once the entry's query is added to it. `rankBy` is for authors. */
  async list(filter: Filter, list: TopList, rankBy: ReachKind | 'posts'): Promise<TopListView | undefined> {
    const { filtered } = this;
    const { timeline } = filtered;
    // A filter hides copies last, so each entry keeps its own first copy of a post.
    const rows = filtered.listedRows({ ...filter, hidesDuplicates: false });
    const found = await this.entries([timeline, rows, list, rankBy, filter.hidesDuplicates], async () => {
      const top =
        list === 'authors'
          ? topAuthors(timeline, rows, rankBy, LISTED)
          : await topTerms(timeline, rows, list, LISTED, pause);
      const kept = (held: Rows): Rows => (filter.hidesDuplicates ? timeline.withoutDuplicates(held) : held);
      return top.map((entry) => ({ ...entry, rows: timeline.inOrderWithUndated(kept(entry.rows)) }));
    });
    // The question may have been removed meanwhile, and then the page asks again.
    if (![timeline.table, filtered.table].every(({ questions }) => questions.some(({ id }) => id === filter.question)))
      return undefined;
    const measure = filtered.measure(filter);
    const summaryOf = (held: Rows): Summary => {
      const sample = sampleOf(timeline, held, measure);
      return summarise(timeline.table === filtered.table ? filtered.corrected(sample, filter) : sample);
    };
    const entries = found
      .filter((entry) => entry.rows.length > 0)
      .map(({ rows: held, ...entry }) => ({
        ...entry,
        posts: held.length,
        summary: summaryOf(held),
      }))
      .sort((a, b) => (b.reach ?? b.posts) - (a.reach ?? a.posts));
    const isSampled = list !== 'authors' && rows.length > SAMPLED_POSTS[list];
    return { list, rankBy, measure, entries, sampledPosts: isSampled ? SAMPLED_POSTS[list] : undefined };
  }
}
