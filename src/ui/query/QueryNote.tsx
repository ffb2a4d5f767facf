import type { ReactNode } from 'react';
import type { ParsedQuery } from '../../core/query/parse';
import { QueryError } from '../../core/query/query';
import './query.css';

const EXCERPT_MARGIN = 24;

interface Props {
  source: string;
  checked: ParsedQuery | QueryError;
  /** Follows an error, to say what is shown meanwhile. */
  consequence?: string;
}

/** What is wrong with a query and where, or else how it was read if that may surprise. */
export function QueryNote({ source, checked, consequence }: Props): ReactNode {
  if (!(checked instanceof QueryError))
    return checked.hints.length > 0 && <p className="query-note quiet">{checked.hints.join(' ')}</p>;
  const { start } = checked.span;
  const end = Math.min(checked.span.end, start + EXCERPT_MARGIN * 2);
  const from = Math.max(0, start - EXCERPT_MARGIN);
  return (
    <p className={`query-note ${checked.isUnfinished ? 'quiet' : 'warning'}`}>
      <code>
        {from > 0 && '…'}
        {source.slice(from, start)}
        <mark>{source.slice(start, end)}</mark>
        {source.slice(end, end + EXCERPT_MARGIN)}
        {end + EXCERPT_MARGIN < source.length && '…'}
      </code>{' '}
      {checked.message} {consequence}
    </p>
  );
}
