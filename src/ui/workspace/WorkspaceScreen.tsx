import { lazy, type ReactNode, Suspense, useCallback, useEffect, useMemo, useRef } from 'react';
import { hasSentimentClasses } from '../../core/questions/question';
import { isNamedTarget } from '../../core/questions/targets';
import { isFinished } from '../../core/table/tally';
import { MIN_THEME_POSTS } from '../../core/themes/definition';
import { AskPanel } from '../ask/AskPanel';
import { QuestionNotes } from '../ask/QuestionNotes';
import { CodebookButton } from '../codebook/CodebookButton';
import { Findings } from '../report/Findings';
import { engine, useIsReading, useQuestion, useSession } from '../stores/session';
import { useQuery, useUrgentQuery } from '../stores/use-query';
import { changeView, openSheet, useFigureView, useFilter, useView, useZone } from '../stores/view';
import { Button } from '../widgets/Button';
import { GroupsPanel } from './GroupsPanel';
import { Headline } from './Headline';
import { SideColumn } from './SideColumn';
import { useIsStacked } from './use-is-stacked';
import '../drift/drift.css';
import './overview.css';
import './workspace.css';

const DriftPanel = lazy(() => import('../drift/DriftPanel'));
const ChangesPanel = lazy(() => import('../drift/ChangesPanel'));
const CoveragePanel = lazy(() => import('../drift/CoveragePanel'));
const TargetsPanel = lazy(() => import('../ask/TargetsPanel'));
const ThemeList = lazy(() => import('../themes/ThemeList'));
const StreamBar = lazy(() => import('../streams/StreamBar'));

/** With no times, a chart by count needs a few windows' worth. */
const MIN_UNDATED = 60;

export default function WorkspaceScreen(): ReactNode {
  const view = useFigureView();
  const zoom = useView((looking) => looking.zoom);
  const zone = useZone();
  const question = useQuestion();
  const isSmall = useSession(({ state }) => (state?.project?.sources.posts ?? 0) < MIN_THEME_POSTS);
  const hasColumns = useSession(({ state }) => (state?.project?.sources.columns.length ?? 0) > 1);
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
  const drift = useUrgentQuery(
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
      <AskPanel>
        {question.codes && <CodebookButton question={question} />}
        <CodebookButton />
        <Button title="Top posts, authors, mentions, hashtags and phrases" run={() => openSheet('reach')}>
          Who drives it?
        </Button>
      </AskPanel>
      <main className={`overview ${hasChart ? '' : 'timeless'} ${isStacked ? 'stacked' : ''}`}>
        <h1 className="visually-hidden">Overview</h1>
        <div className="figures-area">
          <div className="figure-columns">
            <div className="rail">
              <Headline />
              <Suspense>{!isSmall && <ThemeList />}</Suspense>
            </div>
            <div className="centre">
              <QuestionNotes />
              <div className="panel answer">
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
              <Suspense>{hasTargets && hasSentimentClasses(question) && <TargetsPanel />}</Suspense>
              <div className="breakdowns">
                {(!isSmall || hasColumns) && <GroupsPanel />}
                <Suspense>
                  {drift && <ChangesPanel drift={drift} isProvisional={!tally || !isFinished(tally)} />}
                </Suspense>
              </div>
            </div>
          </div>
        </div>
        <SideColumn on={on} />
      </main>
    </>
  );
}
