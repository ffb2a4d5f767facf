import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { createPortal } from 'react-dom';
import { renderAppendix, renderFirstSheet, renderReport } from '../../core/report/render';
import { PAGE_RULE } from '../../core/report/style';
import { wordsInUse, wordsOf } from '../../core/report/words';
import { download } from '../download';
import { useIsBlurring } from '../stores/blurring';
import { Button } from '../widgets/Button';
import { BlockList } from './BlockList';
import { QuoteList } from './QuoteList';
import { Sheets } from './Sheets';
import { type ReportEditing, useReport } from './use-report';
import { fieldIdOf, WordFields } from './WordFields';
import './report.css';

const SWITCHES = {
  hasAppendix: 'Add an appendix, with the methods and tables',
  hidesNames: 'Hide handles, links and phone numbers in quotes',
} as const;

const editWords = (id: string): void => document.getElementById(fieldIdOf(id))?.focus();

function ReportEditor(editing: ReportEditing): ReactNode {
  const { content, settings, change } = editing;
  const firstSheet = useMemo(() => renderFirstSheet(content, settings), [content, settings]);
  const appendix = useMemo(() => renderAppendix(content), [content]);
  const [isTooLong, setTooLong] = useState(false);
  const checkLength = useCallback((root: ShadowRoot) => {
    const { height, minHeight } = getComputedStyle(root.querySelector('.first') as Element);
    setTooLong(Number.parseFloat(height) > Number.parseFloat(minHeight) + 1);
  }, []);
  const isBlurring = useIsBlurring();
  const stale = wordsInUse(content, settings).find((id) => wordsOf(content, settings, id).isStale);
  const save = (): Promise<void> =>
    download('-report.html', Promise.resolve(new Blob([renderReport(content, settings)], { type: 'text/html' })));
  return (
    <>
      <div className="report-controls">
        <section className="panel" aria-label="Save">
          <div className="panel-head">
            <h1>Report</h1>
            <span className="spacer" />
            <Button run={() => window.print()}>Print or PDF</Button>
            <Button className="primary" run={save}>
              Save as HTML
            </Button>
          </div>
          <p className="quiet">It covers the posts that the Overview shows. Your changes are kept with the project.</p>
          {stale && (
            <p className="warning">
              The figures have changed under your words, and the report says so.{' '}
              <Button className="link" run={() => editWords(stale)}>
                Review them
              </Button>
            </p>
          )}
          {isBlurring && <p className="quiet">Quotes are blurred here, and not in what you save or print.</p>}
          {isTooLong && <p className="warning">This no longer fits one page. Shorten the words, or remove a block.</p>}
          {(Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).map((name) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={settings[name]}
                onChange={({ target }) => change({ ...settings, [name]: target.checked })}
              />{' '}
              {SWITCHES[name]}
            </label>
          ))}
        </section>
        <WordFields {...editing} />
        <BlockList {...editing} />
        {settings.blocks.includes('quotes') && <QuoteList {...editing} />}
      </div>
      <section className="report-preview" aria-label="Preview" tabIndex={0}>
        <Sheets className="first-sheet" markup={firstSheet} isBlurring={isBlurring} onWords={editWords} />
        {appendix && <Sheets className="later-sheets" markup={appendix} isBlurring={isBlurring} />}
      </section>
      {createPortal(
        <div className="report-print" aria-hidden>
          <style>{PAGE_RULE}</style>
          <Sheets className="first-sheet" markup={firstSheet} onShown={checkLength} />
          {appendix && <Sheets className="later-sheets" markup={appendix} />}
        </div>,
        document.body,
      )}
    </>
  );
}

/** A preview of the one-page report, with the means to reword, arrange, save and print it. */
export function ReportScreen(): ReactNode {
  const editing = useReport();
  return (
    <main className="report-screen">
      {editing ? <ReportEditor {...editing} /> : <p className="empty">The report follows once every post is read.</p>}
    </main>
  );
}
