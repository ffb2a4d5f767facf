import { type ReactNode, useCallback } from 'react';
import { count, counted } from '../../core/basics/format';
import { formatValue, lowestValueOf, nameMeasure } from '../../core/drift/measure';
import type { Filter } from '../../engine/client';
import { engine } from '../stores/session';
import { useQuery } from '../stores/use-query';

/** The measure by post, beside the same measure with each post counted by its likes, reposts or followers. */
export function ReachFigures({ filter }: { filter: Filter }): ReactNode {
  const answer = useQuery(useCallback(() => engine.queries.reach.figures(filter), [filter]));
  if (!answer?.figures[0].estimate) return null;
  const { measure, figures } = answer;
  const lowest = lowestValueOf(measure);
  const place = (value: number): number => (100 * (value - lowest)) / (1 - lowest);
  return (
    <table className="reach-figures">
      <caption>
        {nameMeasure(measure)} <span className="quiet">as labelled; the 95% ranges leave out the model’s error</span>
      </caption>
      <tbody>
        {figures.map(({ kind, estimate, total, effectiveSampleSize }) => (
          <tr key={kind}>
            <th scope="row">By {kind === 'posts' ? 'post' : kind}</th>
            {estimate ? (
              <>
                <td>
                  <strong>{formatValue(measure, estimate.value)}</strong>{' '}
                  <small className="quiet">
                    {formatValue(measure, estimate.low)} to {formatValue(measure, estimate.high)}
                  </small>
                </td>
                <td className="reach-range" aria-hidden>
                  <span style={{ left: `${place(estimate.low)}%`, right: `${100 - place(estimate.high)}%` }} />
                  <i style={{ left: `${place(estimate.value)}%` }} />
                </td>
                <td
                  className="quiet"
                  title={`${count(Math.round(total))} ${kind} in all. The range is that of so many independent posts of equal weight.`}
                >
                  <small>as sure as {counted(Math.round(effectiveSampleSize), 'post')}</small>
                </td>
              </>
            ) : (
              <td colSpan={3} className="quiet">
                These posts have none.
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
