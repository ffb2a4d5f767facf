import { Fragment, type ReactNode } from 'react';
import { highlightsIn } from '../../core/query/match-text';
import type { Query } from '../../core/query/query';
import './query.css';

/** A first match further in than this would fall outside a row's two lines, so the text starts shortly before it. */
const VISIBLE = { characters: 70, before: 30 };

/** At most `max` characters of a text, with the query's matches marked. */
export function Highlighted({ text, query, max }: { text: string; query: Query; max: number }): ReactNode {
  const all = highlightsIn(query, text);
  const isHidden = all.length > 0 && all[0].end > VISIBLE.characters && all[0].start > VISIBLE.before;
  const earliest = isHidden ? Math.min(all[0].start - VISIBLE.before, text.length - VISIBLE.characters) : 0;
  const start = isHidden ? earliest + text.slice(earliest, all[0].start).search(/(?<=\s)|$/) : 0;
  const spans = all.filter(({ end }) => end <= start + max);
  return (
    <>
      {start > 0 && '… '}
      {spans.map((span, at) => (
        <Fragment key={span.start}>
          {text.slice(spans[at - 1]?.end ?? start, span.start)}
          <mark className="match">{text.slice(span.start, span.end)}</mark>
        </Fragment>
      ))}
      {text.slice(spans.at(-1)?.end ?? start, start + max)}
    </>
  );
}
