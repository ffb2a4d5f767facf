import { type ReactNode, useCallback } from 'react';
import { describeCoverage, describeStrays } from '../../core/drift/coverage';
import { engine } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { changeSelection, useZone } from '../stores/view';
import { Button } from '../widgets/Button';

/** Says what the data lacks. It shows nothing where there is nothing to say. */
export default function CoveragePanel(): ReactNode {
  const zone = useZone();
  const coverage = useQuery(
    useCallback(() => engine.queries.drift.coverage(zone), [zone]),
    true,
    'posts',
  );
  if (!coverage) return null;
  const sentences = describeCoverage({ ...coverage, strays: [] }, zone);
  if (sentences.length + coverage.strays.length === 0) return null;
  return (
    <section className="coverage" aria-label="What the data covers">
      <ul>
        {sentences.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
        {coverage.strays.map((strays) => (
          <li key={strays.side}>
            {describeStrays(strays, zone)} Such posts count in the shares, and lie off the chart.{' '}
            <Button
              className="link"
              run={() => changeSelection({ period: { start: strays.start, end: strays.end }, classFilter: undefined })}
            >
              Show the {strays.side === 'before' ? 'earlier' : 'later'} posts
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
