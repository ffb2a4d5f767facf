import { type ReactNode, useCallback } from 'react';
import { count, counted } from '../../core/basics/format';
import { defineMeasure, formatValue } from '../../core/drift/measure';
import type { ReachKind } from '../../core/query/query';
import type { Filter, TopList } from '../../engine/client';
import { engine } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { changeView, showPeriod, useView } from '../stores/view';
import { Blurrable } from '../widgets/Blurrable';
import { Button } from '../widgets/Button';

const SHOWN_CHARACTERS = 300;

/** Such as "1 like" and "20 followers". */
export const describeReach = (reach: number, kind: ReachKind): string => counted(Math.round(reach), kind.slice(0, -1));

export function TopPosts({ filter, kind }: { filter: Filter; kind: ReachKind }): ReactNode {
  const openPost = useView((looking) => looking.openPost);
  const answer = useQuery(
    useCallback(async () => ({ kind, top: await engine.queries.reach.posts(filter, kind) }), [filter, kind]),
  );
  if (answer?.top.length === 0) return <p className="quiet">None of these posts has any {answer.kind}.</p>;
  return (
    <ol className="top-list">
      {answer?.top.map(({ post, reach }) => (
        <li key={post.handle}>
          <Blurrable post={post}>
            <Button aria-pressed={openPost === post.handle} run={() => useView.setState({ openPost: post.handle })}>
              <span className="top-text" dir="auto">
                {post.text.slice(0, SHOWN_CHARACTERS) || <em className="quiet">no text</em>}
              </span>
              <span className="quiet">{describeReach(reach, answer.kind)}</span>
            </Button>
          </Blurrable>
        </li>
      ))}
    </ol>
  );
}

/** Whatever else narrowed the list of posts is dropped, so that it shows exactly the posts that were counted. */
function showPosts(query: string): void {
  showPeriod();
  changeView({ addedQueries: [...new Set([...useView.getState().view.addedQueries, query])] });
}

export function TopEntries({
  filter,
  list,
  rankBy,
}: {
  filter: Filter;
  list: TopList;
  rankBy: ReachKind | 'posts';
}): ReactNode {
  const answer = useQuery(useCallback(() => engine.queries.reach.list(filter, list, rankBy), [filter, list, rankBy]));
  if (answer?.list !== list) return <p className="quiet">Counting…</p>;
  const { measure, entries, sampledPosts } = answer;
  if (entries.length === 0)
    return <p className="quiet">These posts have no {list === 'phrases' ? 'common phrases' : list} to list.</p>;
  return (
    <>
      <ol className="top-list">
        {entries.map(({ name, query, posts, reach, summary: { estimate } }) => (
          <li key={query}>
            <Button run={() => showPosts(query)}>
              <span className="top-text" dir="auto">
                {name.slice(0, SHOWN_CHARACTERS)}
              </span>
              <span className="quiet">
                {reach !== undefined && answer.rankBy !== 'posts' && `${describeReach(reach, answer.rankBy)}, `}
                {counted(posts, 'post')}
              </span>
              {estimate && (
                <span className="top-measure" title={`${defineMeasure(measure)}, with its 95% range`}>
                  {formatValue(measure, estimate.value)}{' '}
                  <small className="quiet">
                    {formatValue(measure, estimate.low)} to {formatValue(measure, estimate.high)}
                  </small>
                </span>
              )}
            </Button>
          </li>
        ))}
      </ol>
      {sampledPosts && (
        <p className="quiet">Chosen from a sample of {count(sampledPosts)} posts, and counted in all.</p>
      )}
    </>
  );
}
