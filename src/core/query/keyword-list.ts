/** Keyword groups and a live stream's keywords are lists of queries, with commas between them. */
import type { QueryFields } from './fields';
import { checkQuery, type ParsedQuery, parseQuery } from './parse';
import { EVERY_POST, QUERY_LIMITS, QueryError } from './query';

/** A comma in quotes or in a number such as 1,000 separates nothing. */
const ENTRY = /(?:["“](?:\\.|[^\\"“”])*["”]|\d,\d{3}(?!\d)|[^,;，、\n])+/g;

export const keywordsIn = (list: string): string[] => [
  ...new Set((list.match(ENTRY) ?? []).map((keyword) => keyword.trim()).filter(Boolean)),
];

/** The query for the posts that match any entry, or every post where there is none. An error's place is in the list. */
export function checkKeywordList(list: string, fields: QueryFields): ParsedQuery | QueryError {
  if (list.length > QUERY_LIMITS.characters) return checkQuery(list, fields);
  for (const { 0: entry, index } of list.matchAll(ENTRY)) {
    const error = checkQuery(entry, fields);
    if (!(error instanceof QueryError)) continue;
    const span = { start: index + error.span.start, end: index + error.span.end };
    return new QueryError(error.message, span, error.isUnfinished && index + entry.length === list.length);
  }
  const entries = keywordsIn(list).map((entry) => parseQuery(entry, fields));
  return {
    query: entries.length === 0 ? EVERY_POST : { kind: 'or', parts: entries.map(({ query }) => query) },
    hints: [...new Set(entries.flatMap(({ hints }) => hints))],
  };
}
