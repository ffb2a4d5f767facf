import { type ReactNode, useCallback, useState } from 'react';
import { counted } from '../../core/basics/format';
import type { Handle } from '../../core/basics/identifiers';
import { MAX_QUOTES } from '../../core/report/settings';
import { engine } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { useFigureView } from '../stores/view';
import { Blurrable } from '../widgets/Blurrable';
import { Button } from '../widgets/Button';
import { Dialog } from '../widgets/Dialog';
import { OrderButtons } from './OrderButtons';
import type { ReportEditing } from './use-report';

interface PickerProps {
  quoted: Handle[];
  hidesNames: boolean;
  onPick(handle: Handle): void;
}

function QuotePicker({ quoted, hidesNames, onPick }: PickerProps): ReactNode {
  const view = useFigureView();
  const [search, setSearch] = useState('');
  const offered = useQuery(
    useCallback(() => engine.queries.report.quotes(view, search, hidesNames), [view, search, hidesNames]),
  )?.filter(({ handle }) => !quoted.includes(handle));
  return (
    <>
      <input
        type="search"
        aria-label="Search for a quote"
        placeholder="Search these posts"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      {offered?.length === 0 && <p className="quiet">No other post matches.</p>}
      <ul className="report-list" aria-label="Typical posts">
        {offered?.map(({ handle, text, label, colour }) => (
          <li key={handle}>
            <Blurrable post={{ handle, text }}>
              <Button className="report-quote" style={{ borderLeftColor: colour }} run={() => onPick(handle)}>
                <bdi>{text}</bdi> <span className="quiet">{label}</span>
              </Button>
            </Blurrable>
          </li>
        ))}
      </ul>
    </>
  );
}

/** Picks, orders and swaps the posts that are quoted. */
export function QuoteList({ content, settings, change }: ReportEditing): ReactNode {
  /** The place that the picker fills. */
  const [picking, setPicking] = useState<number>();
  const shown = content.quotes.map(({ handle }) => handle);
  // These come back when their posts are in view again.
  const absent = settings.quotes ? content.absentQuotes : [];
  const setQuotes = (handles: Handle[]): void => change({ ...settings, quotes: [...handles, ...absent] });
  function pick(handle: Handle): void {
    setQuotes(shown.toSpliced(picking as number, 1, handle));
    setPicking(undefined);
  }
  return (
    <section className="panel" aria-label="Quotes">
      <h2>Quotes</h2>
      <ol className="report-list">
        {content.quotes.map(({ handle, text, colour }, at) => (
          <li key={handle}>
            <p className="report-quote" dir="auto" style={{ borderLeftColor: colour }}>
              <Blurrable post={{ handle, text }}>{text}</Blurrable>
            </p>
            <Button aria-label={`Swap quote ${at + 1}`} run={() => setPicking(at)}>
              Swap
            </Button>
            <OrderButtons items={shown} at={at} name={`quote ${at + 1}`} onChange={setQuotes} />
          </li>
        ))}
      </ol>
      {absent.length > 0 && (
        <p className="warning">Left out: {counted(absent.length, 'chosen quote')}, not among the posts in view.</p>
      )}
      <p className="field">
        <Button disabled={shown.length >= MAX_QUOTES} run={() => setPicking(shown.length)}>
          + Add a quote
        </Button>
        {settings.quotes && (
          <Button className="link" run={() => change({ ...settings, quotes: undefined })}>
            Let Moodline choose
          </Button>
        )}
      </p>
      {picking !== undefined && (
        <Dialog title="Choose a quote" onClose={() => setPicking(undefined)}>
          <QuotePicker quoted={shown} hidesNames={settings.hidesNames} onPick={pick} />
        </Dialog>
      )}
    </section>
  );
}
