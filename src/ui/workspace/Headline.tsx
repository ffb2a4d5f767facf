import { type ReactNode, useCallback } from 'react';
import { count, counted } from '../../core/basics/format';
import { defineMeasure, formatValue, nameMeasure } from '../../core/drift/measure';
import { describeNextCheck, describeRange, formatRange } from '../../core/labels/headline-wording';
import { titlesOfClasses } from '../../core/questions/question';
import { describeFilter } from '../../core/table/filter-wording';
import { isOnePost } from '../../core/table/tally';
import type { HeadlineFigures } from '../../engine/client';
import { showSpotCheck } from '../stores/screen';
import { engine, useIsReading } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { useFilter } from '../stores/view';
import { Button } from '../widgets/Button';
import { Shares } from './Shares';
import './headline.css';

/** One post has an answer, and no shares or range. */
function OnePost({ figures: { measure, tally } }: { figures: HeadlineFigures }): ReactNode {
  const names = titlesOfClasses(measure.question).filter((_, at) => tally.classes[at] > 0);
  return (
    <section className="panel headline" aria-label="Headline">
      <div className="headline-title">
        <h2>{measure.question.title}</h2>{' '}
        <span className="quiet">of this post{tally.provisional > 0 && ', provisional'}</span>
      </div>
      <p className="headline-figure">
        <strong className="answer-name">{names.join(', ') || 'none of these'}</strong>
      </p>
    </section>
  );
}

/** The best estimate for the posts in view, its range, the way to narrow that, and the shares. */
export function Headline(): ReactNode {
  const filter = useFilter();
  const isReading = useIsReading();
  const figures = useQuery(useCallback(() => engine.queries.drift.headline(filter, isReading), [filter, isReading]));
  if (!figures) return <section className="panel headline" aria-label="Headline" aria-busy />;
  const { measure, estimate, tally } = figures;
  if (isOnePost(tally)) return <OnePost figures={figures} />;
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
            `${measure.question.id === 'sentiment' || tally.answered === 0 ? '' : ', a sample'}; ${count(tally.waiting)} still waiting`}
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
      <Shares key={measure.question.id} figures={figures} />
    </section>
  );
}
