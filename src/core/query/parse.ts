/** Reads a query. `NEAR` binds tightest, then `NOT`, then `AND` (or a space), then `OR`. */
import { count } from '../basics/format';
import { type FieldValue, nameKey, type QueryFields, queryOfField } from './fields';
import { EVERY_POST, NO_POST, QUERY_LIMITS, type Query, QueryError, type Span, type Term } from './query';
import { type QueryToken, tokensOf } from './tokens';

export interface ParsedQuery {
  query: Query;
  /** How it was read, where the writer may have meant something else. */
  hints: string[];
}

type FieldToken = QueryToken & { kind: 'field' };

const joined = (kind: 'and' | 'or', parts: Query[]): Query => (parts.length === 1 ? parts[0] : { kind, parts });

/** The terms of a word, a phrase or a choice of them. */
function choicesOf(query: Query): Term[] | undefined {
  if (query.kind === 'term') return [query.term];
  const choices = query.kind === 'or' ? query.parts.map(choicesOf) : [undefined];
  return choices.includes(undefined) ? undefined : (choices as Term[][]).flat();
}

class Parser {
  readonly hints = new Set<string>();
  private at = 0;
  private depth = 0;

  constructor(
    private readonly source: string,
    private readonly tokens: QueryToken[],
  ) {}

  readAll(): Query {
    const query = this.readOr();
    const extra = this.tokens[this.at];
    if (extra) throw new QueryError('This bracket was never opened.', extra);
    return query;
  }

  private textOf({ start, end }: Span): string {
    return this.source.slice(start, end);
  }

  private take<Kind extends QueryToken['kind']>(kind: Kind): (QueryToken & { kind: Kind }) | undefined {
    return this.tokens[this.at]?.kind === kind ? (this.tokens[this.at++] as QueryToken & { kind: Kind }) : undefined;
  }

  /** Inside a field's brackets, every term is a value of that field. */
  private readOr(field?: FieldToken): Query {
    const parts: Query[] = [];
    const readings: string[] = [];
    let isMixed = false;
    do {
      const start = this.tokens[this.at]?.start;
      const required = this.readAnd(field);
      const text = this.textOf({ start, end: this.tokens[this.at - 1].end });
      parts.push(joined('and', required));
      readings.push(required.length > 1 ? `(${text})` : text);
      isMixed ||= required.length > 1;
    } while (this.take('or'));
    if (isMixed && parts.length > 1) this.hints.add(`Read as ${readings.join(' OR ')}. Brackets change that.`);
    return joined('or', parts);
  }

  private readAnd(field?: FieldToken): Query[] {
    const parts = [this.readNot(field)];
    while (this.at < this.tokens.length && !['or', 'close'].includes(this.tokens[this.at].kind)) {
      const typed = this.textOf(this.tokens[this.at - 1]);
      const isImplied = !this.take('and');
      if (isImplied && /^not$/i.test(typed))
        this.hints.add(`“${typed}” is looked for as a word. To leave posts out, write NOT.`);
      if (isImplied && typed.endsWith(','))
        this.hints.add('A post must hold all of these. For any of them, put OR between.');
      parts.push(this.readNot(field));
    }
    return parts;
  }

  private readNot(field?: FieldToken): Query {
    let isNegated = false;
    while (this.take('not')) isNegated = !isNegated;
    const part = this.readNear(field);
    return isNegated ? { kind: 'not', part } : part;
  }

  /** In a chain, each term must be near the next. */
  private readNear(field?: FieldToken): Query {
    let left = this.readOperand(field);
    const pairs: Query[] = [];
    for (let near = this.take('near'); near; near = this.take('near')) {
      const right = this.readOperand(field);
      const before = choicesOf(left);
      const after = choicesOf(right);
      if (!before || !after)
        throw new QueryError('NEAR needs a word, a phrase or a choice such as (bag OR luggage) on each side.', near);
      pairs.push({ kind: 'near', sides: [before, after], distance: near.distance });
      left = right;
    }
    return pairs.length > 0 ? joined('and', pairs) : left;
  }

  private readOperand(outer?: FieldToken): Query {
    const named = this.take('field');
    const field = named ?? outer;
    const open = this.take('open');
    const part = open ? this.readBrackets(open, field) : this.readTerm(field);
    return named?.isNegated ? { kind: 'not', part } : part;
  }

  private readBrackets(open: QueryToken, field?: FieldToken): Query {
    if (++this.depth > QUERY_LIMITS.nesting)
      throw new QueryError(`Brackets can be nested at most ${QUERY_LIMITS.nesting} deep.`, open);
    const query = this.readOr(field);
    if (!this.take('close')) throw new QueryError('This bracket is never closed.', open, true);
    this.depth--;
    return query;
  }

  private readTerm(field?: FieldToken): Query {
    const token = this.take('term');
    if (!token) throw this.missingTermError();
    if (field) return this.readValue(field, token);
    if (token.term.join('') === '') throw new QueryError('There is nothing between these quotes.', token, true);
    return { kind: 'term', term: token.term };
  }

  private readValue({ field, comparator }: FieldToken, value: FieldValue): Query {
    const query = queryOfField(field, comparator, value);
    const typed = value.term.join('*');
    if (query.kind !== 'answer' || !field.question || typed === '*') return query;
    const { classes, classTitles = classes } = field.question;
    const isNamed = (at: number): boolean => [classes[at], classTitles[at]].map(nameKey).includes(nameKey(typed));
    if (!query.classes.every(isNamed))
      this.hints.add(
        `Read ${field.name}:${typed} as ${query.classes.map((at) => `“${classTitles[at]}”`).join(' or ')}.`,
      );
    return query;
  }

  private missingTermError(): QueryError {
    const before = this.tokens[this.at - 1];
    const next = this.tokens[this.at];
    if (before && (!next || next.kind === 'close' || before.kind !== 'open'))
      return new QueryError(
        `“${this.textOf(before).trim()}” needs a ${before.kind === 'field' ? 'value' : 'word'} after it.`,
        before,
        !next,
      );
    if (next.kind === 'close') return new QueryError('This bracket was never opened.', next);
    return new QueryError(
      `“${this.textOf(next)}” needs a word before it. To look for it as a word, put it in quotes.`,
      next,
    );
  }
}

/** Throws a `QueryError`. An empty query matches every post. */
export function parseQuery(source: string, fields: QueryFields): ParsedQuery {
  const { characters, terms } = QUERY_LIMITS;
  if (source.length > characters)
    throw new QueryError(`A query can have at most ${count(characters)} characters.`, {
      start: characters,
      end: source.length,
    });
  const tokens = tokensOf(source, fields);
  const tooMany = tokens.filter(({ kind }) => kind === 'term')[terms];
  if (tooMany) throw new QueryError(`A query can have at most ${terms} words and phrases.`, tooMany);
  if (tokens.length === 0) return { query: EVERY_POST, hints: [] };
  const parser = new Parser(source, tokens);
  return { query: parser.readAll(), hints: [...parser.hints] };
}

/** The error in place of the query, where there is one. */
export function checkQuery(source: string, fields: QueryFields): ParsedQuery | QueryError {
  try {
    return parseQuery(source, fields);
  } catch (error) {
    if (error instanceof QueryError) return error;
    throw error;
  }
}

/** A stored query may name a column or a class that has since gone. It then matches no post, and its box says why. */
export function queryOrNothing(source: string, fields: QueryFields): Query {
  const checked = checkQuery(source, fields);
  return checked instanceof QueryError ? NO_POST : checked.query;
}

export const anyOfQueries = (sources: readonly string[], fields: QueryFields): Query => ({
  kind: 'or',
  parts: sources.map((source) => queryOrNothing(source, fields)),
});

/** A filter's search and its added queries, as one query. */
export const queryOfFilter = (
  { search, addedQueries = [] }: { search: string; addedQueries?: string[] },
  fields: QueryFields,
): Query => ({
  kind: 'and',
  parts: [search, ...addedQueries].map((source) => queryOrNothing(source, fields)),
});

/** Writes any text as a phrase, so that nothing in it is taken for syntax. */
export const quoted = (text: string): string => `"${text.replace(/["“”\\*]/g, '\\$&')}"`;
