import { type ReactNode, useEffect, useState } from 'react';
import type { ReachKind } from '../../core/query/query';
import type { Filter, TopList } from '../../engine/client';
import { useQueryFields, useReachKinds } from '../stores/query-fields';
import { useIsReading } from '../stores/session';
import { closeSheet, useFilter } from '../stores/view';
import { Button } from '../widgets/Button';
import { Choice } from '../widgets/Choice';
import { Tabs } from '../widgets/Tabs';
import { ReachFigures } from './ReachFigures';
import { TopEntries, TopPosts } from './TopLists';
import './reach.css';

/** A list takes a pass over every text, which would hold up the search's own answer if it were asked for first. */
const DELAY_MILLISECONDS = 250;

function useDelayedFilter(): Filter {
  const filter = useFilter();
  const [delayed, setDelayed] = useState(filter);
  useEffect(() => {
    const timer = setTimeout(() => setDelayed(filter), DELAY_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [filter]);
  // The earlier question may be gone.
  return delayed.question === filter.question ? delayed : filter;
}

/** Who and what drives the filter's posts. */
export function ReachPanel(): ReactNode {
  const filter = useDelayedFilter();
  const isReading = useIsReading();
  const kinds = useReachKinds();
  const hasAuthors = useQueryFields().found.includes('author');
  const [chosenList, setList] = useState<TopList | 'posts'>();
  const [chosenRank, setRank] = useState<ReachKind | 'posts'>();
  const names = {
    ...(kinds.length > 0 && { posts: 'Posts' }),
    ...(hasAuthors && { authors: 'Authors' }),
    mentions: 'Mentions',
    hashtags: 'Hashtags',
    phrases: 'Phrases',
  };
  const list = chosenList && chosenList in names ? chosenList : kinds.length > 0 ? 'posts' : 'phrases';
  const ranks = list === 'posts' ? kinds : list === 'authors' ? ['posts' as const, ...kinds] : [];
  const rankBy = ranks.find((rank) => rank === chosenRank) ?? ranks[0] ?? 'posts';
  return (
    <section className="panel reach" aria-label="Reach">
      <div className="panel-head">
        <h2>{kinds.length > 0 ? 'Reach' : 'Top lists'}</h2>
        <span className="spacer" />
        {ranks.length > 1 && (
          <Choice label="Top by" value={rankBy} options={ranks.map((rank) => [rank, rank])} onChange={setRank} />
        )}
        <Button run={closeSheet}>Close</Button>
      </div>
      {isReading ? (
        <p className="quiet">The lists follow once every post is read.</p>
      ) : (
        <>
          {kinds.length > 0 && <ReachFigures filter={filter} />}
          <Tabs label="Top lists" names={names} chosen={list} onChoose={setList} />
          {list !== 'posts' && <TopEntries filter={filter} list={list} rankBy={rankBy} />}
          {list === 'posts' && rankBy !== 'posts' && <TopPosts filter={filter} kind={rankBy} />}
        </>
      )}
    </section>
  );
}
