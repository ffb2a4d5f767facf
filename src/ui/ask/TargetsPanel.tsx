import { type ReactNode, useCallback } from 'react';
import { count, counted, points } from '../../core/basics/format';
import { describePeriod } from '../../core/drift/wording';
import { describeEstimate } from '../../core/metrics/intervals';
import type { Period, Tally, TargetComparison } from '../../engine/client';
import { engine, useIsReading, useQuestion } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { changeSelection, showQuestion, useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { ScoreBar } from '../widgets/Sentiment';
import { describeSample } from './Answering';
import { TargetsButton } from './TargetsButton';
import { MIN_CHARTED_POSTS, TargetsChart, targetColour } from './TargetsChart';
import './ask.css';

/** Lists exactly the posts that a figure counts. */
function showPosts(target: string, period?: Period): void {
  showQuestion(target);
  changeSelection({ period: period && { start: period.start, end: period.end } });
}

function describeMentions(tally: Tally): string {
  if (tally.answered === 0) return tally.waiting > 0 ? 'waiting' : 'not mentioned';
  return `in ${counted(tally.answered, 'post')}${tally.waiting > 0 ? `, ${describeSample(tally)}` : ''}`;
}

function WindowFigures({ comparison }: { comparison: TargetComparison }): ReactNode {
  const { targets } = comparison;
  return (
    <details>
      <summary>As a table</summary>
      <div className="target-windows" tabIndex={0}>
        <table className="figures" aria-label="Targets by window">
          <thead>
            <tr>
              <th>Window</th>
              {targets.map(({ id, name }) => (
                <th key={id}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {targets[0].windows.map((period, at) => (
              <tr key={period.start}>
                <th scope="row">{describePeriod(comparison, period)}</th>
                {targets.map(({ id, windows }) => {
                  const { estimate, posts } = windows[at];
                  return (
                    <td key={id}>
                      {estimate && (
                        <Button className="link" run={() => showPosts(id, period)}>
                          {describeEstimate(estimate)} in {count(posts)}
                        </Button>
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </details>
  );
}

/** Sentiment toward each named target, side by side and over time. */
export default function TargetsPanel(): ReactNode {
  const view = useView((looking) => looking.view);
  const zoom = useView((looking) => looking.zoom);
  const shownId = useQuestion().id;
  const comparison = useQuery(
    useCallback(() => engine.queries.questions.compareTargets(view, zoom), [view, zoom]),
    !useIsReading(),
  );
  if (!comparison?.targets.length) return null;
  const { targets } = comparison;
  const hasChart =
    targets.some(({ id }) => id === shownId) &&
    targets.some(({ windows }) => windows.filter(({ posts }) => posts >= MIN_CHARTED_POSTS).length > 1);
  return (
    <section className="panel targets" aria-label="Targets">
      <div className="panel-head">
        <h2>Targets side by side</h2>
        <span className="quiet">Net sentiment, with 95% ranges</span>
        <span className="spacer" />
        <TargetsButton>Edit targets…</TargetsButton>
      </div>
      <div>
        {targets.map(({ id, name, tally, shares, net, isCorrected }, at) => (
          <Button key={id} className="target" aria-pressed={id === shownId} run={() => showPosts(id)}>
            <span className="target-name">
              <span style={{ color: targetColour(at) }} aria-hidden>
                ━
              </span>{' '}
              <strong>{name}</strong> <span className="quiet">{describeMentions(tally)}</span>
            </span>{' '}
            {net && (
              <>
                <ScoreBar probabilities={shares.map(({ value }) => value)} />{' '}
                <span>
                  <strong>{points(net.value)}</strong>{' '}
                  <span className="quiet">
                    ({points(net.low)} to {points(net.high)}){isCorrected && ', corrected'}
                  </span>
                </span>
              </>
            )}
          </Button>
        ))}
      </div>
      {hasChart && (
        <>
          <TargetsChart comparison={comparison} onPoint={showPosts} />
          <p className="quiet">
            Windows of {comparison.windowSize}; one with under {MIN_CHARTED_POSTS} mentions has no point. Until a target
            is spot-checked, its ranges leave out the model's own errors.
          </p>
          <WindowFigures comparison={comparison} />
        </>
      )}
    </section>
  );
}
