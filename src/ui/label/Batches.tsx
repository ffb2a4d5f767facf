import { type ReactNode, useState, useTransition } from 'react';
import { counted } from '../../core/basics/format';
import { describeFilter } from '../../core/table/filter-wording';
import { download } from '../download';
import { engine, showError, useProject } from '../stores/session';
import { useFilter } from '../stores/view';
import { Button } from '../widgets/Button';
import { Choice } from '../widgets/Choice';

const SIZES = [10, 20, 50, 100, 200, 500, 1000].map((size) => [size, counted(size, 'post')] as const);

/** Hands out a new batch, and saves earlier ones again. */
export function Batches(): ReactNode {
  const filter = useFilter();
  const batches = useProject()?.labelling.batches.filter(({ question }) => question === filter.question) ?? [];
  const [size, setSize] = useState(50);
  const [isDrawing, start] = useTransition();
  const saveBatch = (number: number): Promise<void> =>
    download(`-batch-${number}.moodline`, engine.labeller.batchFile(filter.question, number));
  const handOut = (): void => start(() => engine.labeller.drawBatch(filter, size).then(saveBatch, showError));
  return (
    <>
      <p className="quiet">
        Hand out a batch file. Each person drops it on Moodline, labels it and exports their labels; then merge those
        files here.
      </p>
      <div className="field">
        <Choice label={`A random batch${describeFilter(filter)} of`} value={size} options={SIZES} onChange={setSize} />
        {/* A double click must not draw two batches. */}
        <button type="button" disabled={isDrawing} onClick={({ detail }) => detail < 2 && handOut()}>
          Hand out
        </button>
      </div>
      {batches.map(({ number, handles }) => (
        <p key={number}>
          Batch {number}: {counted(handles.length, 'post')}.{' '}
          <Button className="link" aria-label={`Save batch ${number} again`} run={() => saveBatch(number)}>
            Save again
          </Button>
        </p>
      ))}
    </>
  );
}
