/** Tests one text against a query, and finds what to highlight in it. */
import { firstWhere } from '../basics/search-sorted';
import type { Near, Query, Span, Term } from './query';
import { ENTITY, patternOfTerm, UNSPACED_SCRIPTS, WORD_CHARACTER } from './term-pattern';

/** For `NEAR`. In a script with no spaces, each character counts as a word. */
const WORD = new RegExp(`${ENTITY}|(${WORD_CHARACTER}+(?:['’]${WORD_CHARACTER}+)*|[${UNSPACED_SCRIPTS}])`, 'gu');

const byStart = (a: Span, b: Span): number => a.start - b.start;

const spansOfTerms = (terms: Term[], text: string): Span[] => terms.flatMap((term) => patternOfTerm(term).spans(text));

/** The matches of both sides that have a match of the other side near them. */
export function nearSpans({ sides, distance }: Near, text: string): Span[] {
  const [left, right] = sides.map((terms) => spansOfTerms(terms, text));
  if (left.length === 0 || right.length === 0) return [];
  const wordStarts = [...text.matchAll(WORD)].filter(([, word]) => word).map(({ index }) => index);
  const wordsBefore = (index: number): number => firstWhere(wordStarts.length, (at) => wordStarts[at] >= index);
  const isClose = (from?: number, to?: number): boolean =>
    from !== undefined && to !== undefined && wordsBefore(to) - wordsBefore(from) <= distance;

  function withPartner(spans: Span[], others: Span[]): Span[] {
    const starts = Uint32Array.from(others, ({ start }) => start).sort();
    const ends = Uint32Array.from(others, ({ end }) => end).sort();
    return spans.filter(
      ({ start, end }) =>
        isClose(end, starts[firstWhere(starts.length, (at) => starts[at] >= end)]) ||
        isClose(ends[firstWhere(ends.length, (at) => ends[at] > start) - 1], start),
    );
  }
  return [...withPartner(left, right), ...withPartner(right, left)];
}

/** For a query with no fields, such as a live stream's. */
export function matchesText(query: Query, text: string): boolean {
  switch (query.kind) {
    case 'term':
      return patternOfTerm(query.term).test(text);
    case 'near':
      return nearSpans(query, text).length > 0;
    case 'and':
      return query.parts.every((part) => matchesText(part, text));
    case 'or':
      return query.parts.some((part) => matchesText(part, text));
    case 'not':
      return !matchesText(query.part, text);
    default:
      throw new Error('A query with fields needs a table.');
  }
}

function wantedSpans(query: Query, text: string, isWanted: boolean): Span[] {
  if (query.kind === 'not') return wantedSpans(query.part, text, !isWanted);
  if ('parts' in query) return query.parts.flatMap((part) => wantedSpans(part, text, isWanted));
  if (!isWanted) return [];
  if (query.kind === 'near') return nearSpans(query, text);
  return query.kind === 'term' ? spansOfTerms([query.term], text) : [];
}

/** Where the text holds what the query asks for, and does not exclude. The spans are in order, and do not touch. */
export function highlightsIn(query: Query, text: string): Span[] {
  const joined: Span[] = [];
  for (const span of wantedSpans(query, text, true).sort(byStart)) {
    const last = joined.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else joined.push(span);
  }
  return joined;
}
