import type { ReactNode } from 'react';
import { describePeriod, describeSpike } from '../../core/drift/wording';
import type { Drift } from '../../engine/client';
import { showPeriod, useView } from '../stores/view';
import { Button } from '../widgets/Button';

/** Short rises in the number of posts. It draws nothing where there are none. */
export function SpikeList({ drift }: { drift: Drift }): ReactNode {
  if (drift.spikes.length === 0) return null;
  return (
    <section className="spikes" aria-label="Spikes in volume">
      <h3>Spikes in volume</h3>
      {drift.spikes.map((spike, at) => {
        const period = { start: spike.start, end: spike.end };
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
              run={() => useView.setState({ why: spike })}
            >
              What about?
            </Button>
          </p>
        );
      })}
    </section>
  );
}
