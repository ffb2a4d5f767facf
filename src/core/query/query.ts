/** A query once it has been read: plain data, in which every field is known. docs/queries.md describes the language. */
import { InputError } from '../basics/errors';

export const QUERY_LIMITS = { characters: 2000, terms: 100, nesting: 20, distance: 100, innerWildcards: 2 } as const;

/** A word or a phrase, split at its wildcards: `bag*` is `['bag', '']`. */
export type Term = readonly string[];

export const REACH_KINDS = ['likes', 'reposts', 'followers'] as const;
export type ReachKind = (typeof REACH_KINDS)[number];

/** A column by its name, or by what it holds, whatever each file calls it. */
export type ColumnField = { column: string } | { role: 'author' | 'language' } | { reach: ReachKind };

export interface NumberRange {
  min: number;
  max: number;
  excludesMin?: boolean;
  excludesMax?: boolean;
}

export type CellTest =
  | { kind: 'words'; term: Term }
  | { kind: 'equals'; value: string }
  | { kind: 'filled' }
  | ({ kind: 'range' } & NumberRange);

/** One of the terms on each side, in either order, with at most `distance` words between them. */
export interface Near {
  kind: 'near';
  sides: [Term[], Term[]];
  distance: number;
}

export type Query =
  | { kind: 'term'; term: Term }
  | Near
  | { kind: 'and'; parts: Query[] }
  | { kind: 'or'; parts: Query[] }
  | { kind: 'not'; part: Query }
  | { kind: 'answer'; question: string; classes: number[] }
  | { kind: 'cell'; field: ColumnField; test: CellTest };

export const EVERY_POST: Query = { kind: 'and', parts: [] };
export const NO_POST: Query = { kind: 'or', parts: [] };

/** Part of a text: from `start` up to, not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** Says what is wrong with a query, and where. */
export class QueryError extends InputError {
  constructor(
    reason: string,
    readonly span: Span,
    /** More typing at the end may put it right. */
    readonly isUnfinished = false,
  ) {
    super(reason);
  }
}

const EXCERPT_MARGIN = 30;

/** The reason, and under it the query with carets below the place. */
export function pointAtError(source: string, { message, span: { start, end } }: QueryError): string {
  const from = Math.max(0, start - EXCERPT_MARGIN);
  const to = Math.min(end, start + EXCERPT_MARGIN);
  const before = (from > 0 ? '…' : '') + source.slice(from, start);
  const excerpt = before + source.slice(start, to + EXCERPT_MARGIN) + (to + EXCERPT_MARGIN < source.length ? '…' : '');
  const carets = ' '.repeat(before.length) + '^'.repeat(Math.max(1, to - start));
  return `at character ${[...source.slice(0, start)].length + 1}: ${message}\n  ${excerpt.replace(/\s/g, ' ')}\n  ${carets}`;
}

/** The query and everything in it. */
export function partsOfQuery(query: Query): Query[] {
  const inner = query.kind === 'not' ? [query.part] : 'parts' in query ? query.parts : [];
  return [query, ...inner.flatMap(partsOfQuery)];
}

/** The ids of the questions whose answers the query tests. */
export const questionsIn = (query: Query): string[] => [
  ...new Set(partsOfQuery(query).flatMap((part) => (part.kind === 'answer' ? part.question : []))),
];

/** The words and phrases that the query looks for in a post's text. */
export const termsIn = (query: Query): Term[] =>
  partsOfQuery(query).flatMap((part) =>
    part.kind === 'term' ? [part.term] : part.kind === 'near' ? part.sides.flat() : [],
  );
