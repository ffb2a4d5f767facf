import type { ReactNode } from 'react';
import { describePeriod, describeSpike } from '../../core/drift/wording';
import type { Drift } from '../../engine/client';
import { showPeriod, useView } from '../stores/view';
import { Button } from '../widgets/Button';

/** A spike is compared with a time this many times its length, which has fewer posts an hour. */
const BASELINE_LENGTHS = 6;

/** Short rises in the number of posts. Posts with no times have none, and then it draws nothing. */
export function SpikeList({ drift }: { drift: Drift }): ReactNode {
  if (drift.axis === 'rows') return null;
  return (
    <section className="spikes" aria-label="Spikes in volume">
      <h3>Spikes in volume</h3>
      {drift.spikes.length === 0 && <p className="quiet">No spike was found.</p>}
      {drift.spikes.map((spike, at) => {
        const period = { start: spike.start, end: spike.end };
        const earliest = spike.start - BASELINE_LENGTHS * (spike.end - spike.start);
        const before = { start: Math.max(drift.spikes[at - 1]?.end ?? -Infinity, earliest), end: spike.start };
        return (
          <p key={spike.start}>
            {describeSpike(drift, spike)}{' '}
            <Button
              className="link"
              aria-label={`The posts of ${describePeriod(drift, spike)}`}
              run={() => showPeriod(period)}
            >
              Posts
            </Button>{' '}
            <Button
              className="link"
              aria-label={`Compare spike ${at + 1} with the time before`}
              run={() => useView.setState({ why: [before, period] })}
            >
              What about?
            </Button>
          </p>
        );
      })}
    </section>
  );
}
