import { type ReactNode, useCallback } from 'react';
import { count, counted } from '../../core/basics/format';
import { defineMeasure, formatValue, nameMeasure } from '../../core/drift/measure';
import { describeNextCheck, describeRange, formatRange } from '../../core/labels/headline-wording';
import { describeFilter } from '../../core/table/filter-wording';
import { showSpotCheck } from '../stores/screen';
import { engine, useIsReading } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { useFilter } from '../stores/view';
import { Button } from '../widgets/Button';
import { Shares } from './Shares';
import './headline.css';

/** The best estimate for the posts in view, its range, the way to narrow that, and the shares. */
export function Headline(): ReactNode {
  const filter = useFilter();
  const isReading = useIsReading();
  const figures = useQuery(useCallback(() => engine.queries.drift.headline(filter, isReading), [filter, isReading]));
  if (!figures) return <section className="panel headline" aria-label="Headline" aria-busy />;
  const { measure, estimate, tally } = figures;
  const nextCheck = describeNextCheck(figures);
  return (
    <section className="panel headline" aria-label="Headline">
      <div className="headline-title">
        <h2 title={defineMeasure(measure)}>{nameMeasure(measure)}</h2>{' '}
        <span className="quiet">
          of {counted(tally.answered, 'scored post')}
          {describeFilter(filter)}
          {tally.provisional > 0 && `, ${count(tally.provisional)} provisional`}
          {tally.waiting > 0 &&
            `${measure.question.id === 'sentiment' ? '' : ', a sample'}; ${count(tally.waiting)} still waiting`}
        </span>
      </div>
      <p className="headline-figure">
        <strong>{estimate ? formatValue(measure, estimate.value) : '–'}</strong>{' '}
        {estimate && (
          <span>
            <span className="quiet">95% range</span> {formatRange(measure, estimate)}
          </span>
        )}
      </p>
      {estimate && (
        <p className="quiet">
          {describeRange(figures)}{' '}
          {nextCheck && (
            <Button className="link" run={showSpotCheck}>
              {nextCheck}
            </Button>
          )}
        </p>
      )}
      <Shares figures={figures} />
    </section>
  );
}
