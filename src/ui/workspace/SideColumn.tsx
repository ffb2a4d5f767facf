import { lazy, type ReactNode, Suspense } from 'react';
import type { Axis } from '../../core/drift/wording';
import { useView } from '../stores/view';
import { Exclusions } from '../themes/Exclusions';
import { FilterBar } from './FilterBar';
import { PostDetail } from './PostDetail';
import { PostList } from './PostList';
import { SourcePanel } from './SourcePanel';

const GroupComparison = lazy(() => import('../groups/GroupComparison'));
const ReachPanel = lazy(async () => ({ default: (await import('../reach/ReachPanel')).ReachPanel }));
const WhyPanel = lazy(() => import('../drift/WhyPanel'));

/** Beside the chart: the search and the posts, and whatever has been opened to look closer. */
export function SideColumn({ on }: { on: Axis }): ReactNode {
  const openPost = useView((looking) => looking.openPost);
  const why = useView((looking) => looking.why);
  const sheet = useView((looking) => looking.sheet);
  return (
    <div className={`side ${sheet === 'groups' && !why ? 'wide' : ''}`}>
      <div className="field filters">
        <FilterBar />
        <Exclusions />
      </div>
      <div className="side-panels">
        {(why || sheet) && (
          <div className="sheet">
            <Suspense>
              {why ? <WhyPanel on={on} /> : sheet === 'groups' ? <GroupComparison /> : <ReachPanel />}
            </Suspense>
          </div>
        )}
        <PostList on={on} />
        {openPost !== undefined && (
          <div className="sheet">
            <PostDetail key={openPost} handle={openPost} />
          </div>
        )}
      </div>
      <SourcePanel />
    </div>
  );
}
