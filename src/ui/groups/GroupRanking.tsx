import { type CSSProperties, type ReactNode, useCallback } from 'react';
import { counted } from '../../core/basics/format';
import { bestAndWorst, describeRanked, nameGroup, rankGroups } from '../../core/drift/group-ranking';
import { formatEstimate, formatValue, nameMeasure } from '../../core/drift/measure';
import type { Groups } from '../../engine/client';
import { engine, useIsReading } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { useFigureView } from '../stores/view';
import { Button } from '../widgets/Button';
import { areChosen, describeWaiting, toggleGroups } from './choices';
import { STANDING_LEGEND, StandingMark } from './StandingMark';
import './groups.css';

/** Of a longer ranking, this many are shown at each end. */
const SHOWN_AT_AN_END = 4;

/** The view's groups, by the obvious column unless the user has chosen another. */
export function useGroups(): Groups | undefined {
  const view = useFigureView();
  return useQuery(
    useCallback(() => engine.queries.groups.list(view), [view]),
    !useIsReading(),
  );
}

/** The groups from best to worst, each as a dot on its range. `otherwise` shows where there are not two to rank. */
export function GroupRanking({ otherwise }: { otherwise: ReactNode }): ReactNode {
  const view = useFigureView();
  const groups = useGroups();
  const finding = groups?.isTested && bestAndWorst(groups);
  if (!groups) return null;
  if (!finding) return otherwise;
  const { by, measure, overall, total, waiting } = groups;
  const ranked = rankGroups(groups);
  const shown = ranked.filter((_, at) => at < SHOWN_AT_AN_END || at >= ranked.length - SHOWN_AT_AN_END);
  const average = overall.estimate?.value ?? 0;
  const min = Math.min(average, ...shown.map(({ summary }) => summary.estimate.low));
  const max = Math.max(average, ...shown.map(({ summary }) => summary.estimate.high));
  const place = (value: number): string => `${(100 * (value - min)) / (max - min)}%`;
  return (
    <section className="group-ranking" aria-label="Ranking">
      <div style={{ '--average': place(average) } as CSSProperties}>
        {shown.map(({ value, posts, standing, summary: { estimate } }) => (
          <Button
            key={value}
            aria-pressed={areChosen(view, [[by, value]])}
            title={`${nameGroup(value)}, ${counted(posts, 'post')}: ${formatEstimate(measure, estimate)}`}
            run={() => toggleGroups([[by, value]])}
          >
            <span className="name" dir="auto">
              {nameGroup(value)}
            </span>
            <span
              className="range-plot"
              role="img"
              aria-label={`from ${formatValue(measure, estimate.low)} to ${formatValue(measure, estimate.high)}`}
              style={
                {
                  '--low': place(estimate.low),
                  '--value': place(estimate.value),
                  '--high': place(estimate.high),
                } as CSSProperties
              }
            />
            <strong>
              <StandingMark standing={standing} /> {formatValue(measure, estimate.value)}
            </strong>
          </Button>
        ))}
      </div>
      <p className="quiet">
        {nameMeasure(measure)}, 95% range; the line is all posts.{' '}
        {shown.some(({ standing }) => standing) && STANDING_LEGEND}{' '}
        {total > shown.length && `Shown: ${describeRanked(groups, SHOWN_AT_AN_END)}.`}{' '}
        {waiting > 0 && describeWaiting(waiting)}
      </p>
    </section>
  );
}
