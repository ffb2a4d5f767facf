import { lazy, type ReactNode, Suspense, useCallback, useEffect, useMemo, useRef } from 'react';
import { isNamedTarget } from '../../core/questions/targets';
import { isFinished } from '../../core/table/tally';
import { AskPanel } from '../ask/AskPanel';
import { CodebookButton } from '../codebook/CodebookButton';
import { ReachPanel } from '../reach/ReachPanel';
import { Findings } from '../report/Findings';
import { engine, useIsReading, useSession } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { changeView, useFigureView, useFilter, useView, useZone } from '../stores/view';
import { Exclusions } from '../themes/Exclusions';
import { FilterBar } from './FilterBar';
import { GroupsPanel } from './GroupsPanel';
import { Headline } from './Headline';
import { PostDetail } from './PostDetail';
import { PostList } from './PostList';
import { QuestionPicker } from './QuestionPicker';
import { SourcePanel } from './SourcePanel';
import { useIsStacked } from './use-is-stacked';
import '../drift/drift.css';
import './overview.css';
import './workspace.css';

const DriftPanel = lazy(() => import('../drift/DriftPanel'));
const ChangesPanel = lazy(() => import('../drift/ChangesPanel'));
const CoveragePanel = lazy(() => import('../drift/CoveragePanel'));
const TargetsPanel = lazy(() => import('../ask/TargetsPanel'));
const WhyPanel = lazy(() => import('../drift/WhyPanel'));
const ThemeList = lazy(() => import('../themes/ThemeList'));
const StreamBar = lazy(() => import('../streams/StreamBar'));

/** With no times, a chart by count needs a few windows' worth. */
const MIN_UNDATED = 60;

export default function WorkspaceScreen(): ReactNode {
  const view = useFigureView();
  const zoom = useView((looking) => looking.zoom);
  const zone = useZone();
  const openPost = useView((looking) => looking.openPost);
  const why = useView((looking) => looking.why);
  const hasChart = useSession(
    ({ state }) => Boolean(state?.project?.sources.hasTimes) || (state?.project?.sources.posts ?? 0) >= MIN_UNDATED,
  );
  const hasTargets = useSession(({ state }) => state?.project?.asked.some(isNamedTarget));
  const hasStream = useSession(({ state }) => {
    const { stream, streamFailure, live, adaptations } = state?.project ?? {};
    return Boolean(stream || streamFailure || live || adaptations?.sentiment.history.length);
  });
  // The chart waits for the last post, since its index of the posts would be made anew for every batch.
  const isReading = useIsReading();
  const drift = useQuery(
    useCallback(() => engine.queries.drift.chart(view, zoom), [view, zoom]),
    hasChart && !isReading,
  );
  const filter = useFilter();
  const tally = useQuery(useCallback(() => engine.queries.tally(filter), [filter]));
  const isStacked = useIsStacked();
  const axis = drift?.axis ?? (hasChart ? 'time' : 'rows');
  // Adding dated posts to undated ones turns places from rows into times.
  const lastAxis = useRef(drift?.axis);
  useEffect(() => {
    if (lastAxis.current && lastAxis.current !== drift?.axis) {
      useView.setState({ zoom: undefined, period: undefined });
      changeView({ ranges: [] });
    }
    lastAxis.current = drift?.axis;
  }, [drift?.axis]);
  const on = useMemo(() => ({ axis, zone }), [axis, zone]);
  return (
    <>
      <Suspense>{hasStream && <StreamBar on={on} />}</Suspense>
      <div className="toolbar">
        <QuestionPicker />
        <span className="spacer" />
        <Exclusions />
        <FilterBar />
      </div>
      <main className={`overview ${hasChart ? '' : 'timeless'} ${isStacked ? 'stacked' : ''}`}>
        <h1 className="visually-hidden">Overview</h1>
        <div className="figures-column">
          <div className="answer">
            <Headline />
            <Findings />
            <Suspense>{!isReading && <CoveragePanel />}</Suspense>
          </div>
          {hasChart && (
            <section className="panel drift" aria-label="Drift">
              <Suspense>
                {drift ? (
                  <DriftPanel drift={drift} />
                ) : (
                  <p className="empty">The chart follows once every post is read.</p>
                )}
              </Suspense>
            </section>
          )}
          <Suspense>{hasTargets && <TargetsPanel />}</Suspense>
          <AskPanel>
            <CodebookButton />
          </AskPanel>
          <div className="breakdowns">
            <Suspense>
              <ThemeList />
            </Suspense>
            <GroupsPanel />
            <ReachPanel />
            <Suspense>{drift && <ChangesPanel drift={drift} isProvisional={!tally || !isFinished(tally)} />}</Suspense>
          </div>
        </div>
        <div className="side">
          <div className="side-panels">
            {why && (
              <div className="sheet">
                <Suspense>
                  <WhyPanel on={on} />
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
      </main>
    </>
  );
}
