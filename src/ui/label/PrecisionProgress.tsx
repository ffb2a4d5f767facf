import { type ReactNode, useCallback, useState } from 'react';
import { count, counted } from '../../core/basics/format';
import { MIN_CHECKED } from '../../core/labels/share-estimator';
import { labelsNeeded } from '../../core/metrics/intervals';
import type { QuestionInfo } from '../../core/questions/question';
import { recall, remember } from '../stores/remembered';
import { engine } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { Choice } from '../widgets/Choice';
import { nameAccuracy } from './SpotCheckPanel';

const PRECISIONS = [10, 5, 3, 2, 1].map((points) => [points / 100, `±${counted(points, 'point')}`] as const);
const USUAL_PRECISION = 0.05;

/** How far the spot-check has come toward the precision that the user wants. */
export function PrecisionProgress({ question }: { question: QuestionInfo }): ReactNode {
  const check = useQuery(useCallback(() => engine.queries.labels.spotCheck(question.id), [question.id]));
  const [precision, setPrecision] = useState(
    () => PRECISIONS.find(([value]) => `${value}` === recall('precision'))?.[0] ?? USUAL_PRECISION,
  );
  function choosePrecision(chosen: number): void {
    setPrecision(chosen);
    remember('precision', `${chosen}`);
  }
  if (!check) return null;
  const { labels, audit, corrected } = check;
  const forShares = corrected
    ? labelsNeeded(corrected.shares, labels, corrected.posts, precision)
    : MIN_CHECKED - (audit?.checked ?? 0);
  const forAccuracy = audit && corrected ? labelsNeeded([audit.accuracy], labels, corrected.posts, precision) : 0;
  return (
    <div className="precision field">
      <progress aria-label="Toward the wanted precision" value={labels} max={Math.max(1, labels + forShares)} />
      <p className="spacer">
        {!corrected && `${counted(forShares, 'more label')} will give corrected shares.`}
        {corrected && forShares === 0 && <strong>The shares are that sure. </strong>}
        {corrected && forShares > 0 && (
          <>
            About <strong>{count(forShares)}</strong> more labels for the shares.{' '}
          </>
        )}
        {forAccuracy > 0 && `The ${nameAccuracy(question).toLowerCase()} needs about ${count(forAccuracy)} more.`}
      </p>
      <Choice label="To be sure within" value={precision} options={PRECISIONS} onChange={choosePrecision} />
    </div>
  );
}
