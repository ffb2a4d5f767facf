/** What the page may ask about who and what drives the posts. */
import { proxyMarker } from 'comlink';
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

export type TopList = TermList | 'authors';

export interface ReachView {
  measure: Measure;
  /** The first is by post. */
  figures: (WeightedFigure & { kind: ReachKind | 'posts' })[];
}

export interface TopListView {
  list: TopList;
  measure: Measure;
  entries: (Omit<TopEntry, 'rows'> & { posts: number; summary: Summary })[];
  /** Set where the entries were chosen from a sample of this many posts. */
  sampledPosts?: number;
}

export class ReachQueries {
  readonly [proxyMarker] = true;
  private readonly entries = memoize<TopEntry[]>();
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
    const rows = this.filtered.rows(filter);
    const top = this.topRows([timeline, rows, kind], () => topPosts(timeline, rows, kind, LISTED));
    const counts = numbersOfRows(timeline.table, top, { reach: kind });
    return Array.from(top, (row, at) => ({ post: postView(timeline.table, row, filter.question), reach: counts[at] }));
  }

  /** An entry has the posts that the filter keeps once the entry's query is added to it. `rankBy` is for authors. */
  list(filter: Filter, list: TopList, rankBy: ReachKind | 'posts'): TopListView {
    const { filtered } = this;
    const { timeline } = filtered;
    const measure = filtered.measure(filter);
    // A filter hides copies last, so each entry keeps its own first copy of a post.
    const rows = filtered.rows({ ...filter, hidesDuplicates: false });
    const found = this.entries([timeline, rows, list, rankBy, filter.hidesDuplicates], () =>
      (list === 'authors' ? topAuthors(timeline, rows, rankBy, LISTED) : topTerms(timeline, rows, list, LISTED)).map(
        (entry) => ({
          ...entry,
          rows: timeline.inOrderWithUndated(
            filter.hidesDuplicates ? timeline.withoutDuplicates(entry.rows) : entry.rows,
          ),
        }),
      ),
    );
    const entries = found
      .filter((entry) => entry.rows.length > 0)
      .map(({ rows: held, ...entry }) => ({
        ...entry,
        posts: held.length,
        summary: summarise(filtered.corrected(sampleOf(timeline, held, measure), filter)),
      }))
      .sort((a, b) => (b.reach ?? b.posts) - (a.reach ?? a.posts));
    const isSampled = list !== 'authors' && rows.length > SAMPLED_POSTS[list];
    return { list, measure, entries, sampledPosts: isSampled ? SAMPLED_POSTS[list] : undefined };
  }
}
