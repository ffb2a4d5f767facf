/**
 * Splits a query into words, phrases, fields, operators and brackets. No parser library is used: `liqe` and `lucene` both
 * refuse a link and `NEAR/3`, and `liqe` also refuses `can't` and `10:30`.
 */
import { type Comparator, type Field, fieldNamed, type QueryFields, unknownFieldError } from './fields';
import { QUERY_LIMITS, QueryError, type Span, type Term } from './query';

export type QueryToken = Span &
  (
    | { kind: 'open' | 'close' | 'and' | 'or' | 'not' }
    | { kind: 'near'; distance: number }
    | { kind: 'term'; term: Term; isQuoted: boolean }
    | { kind: 'field'; field: Field; comparator: Comparator; isNegated: boolean }
  );

const DEFAULT_DISTANCE = 10;
const OPERATORS = new Map<string, 'and' | 'or' | 'not'>([
  ['AND', 'and'],
  ['&&', 'and'],
  ['OR', 'or'],
  ['|', 'or'],
  ['||', 'or'],
  ['NOT', 'not'],
]);

/** Text that is copied from a page often has invisible marks of direction around a handle. They count as spaces. */
const SPACE = '\\s\\u200b\\u200e\\u200f\\u202a-\\u202e\\u2066-\\u2069';
const SPACES = new RegExp(`[${SPACE}]+`, 'y');
const OPENING_QUOTE = /["“”„«「]/y;
const DOUBLE_QUOTED = /["“”„]((?:\\.|[^\\"“”])*)["“”]|«([^»]*)»|「([^」]*)」/sy;
/** An apostrophe opens a phrase only where another one ends a word. */
const SINGLE_QUOTED = /['‘’](\S.*?)['’](?=$|[\s),:])/sy;
const EMOTICON = /[:;=]['’]?-?(?:\(+(?=$|[\s)])|\))/y;
const MINUS = /[-–−](?![\s\-_)])/y;
const PLUS = /\+(?=[\p{L}#@"“(])/uy;
const BARE_WORD = new RegExp(`[^${SPACE}()（）]+`, 'y');
/** As in `bag(s)` and in links. */
const REST_WITH_BRACKETS = /(?:\([^\s()]*\)[^\s()]*)+/y;
const NAME = /[\p{L}\p{N}_][\p{L}\p{M}\p{N}_./-]*|\(file\)/uy;
const COMPARATOR = /(?:[:：] *|\s*)(!=|[<>]=?|==?)|[:：]/y;
const END_PUNCTUATION = /(?<=[\p{L}\p{M}\p{N}*])[,.;:!?…。，、！？]+$/u;

/** A single asterisk beside a letter or a digit is a wildcard. In quotes, a backslash makes the next character plain. */
function termOf(typed: string, isQuoted: boolean): Term {
  const pieces = [''];
  const parts = /\\["“”\\*]|\*{2,}|(?<=[\p{L}\p{M}\p{N}_])\*|\*(?=[\p{L}\p{N}_])|(.)/gsu;
  for (const [part, other] of typed.trim().matchAll(parts)) {
    if (part === '*' && !other) pieces.push('');
    else pieces[pieces.length - 1] += isQuoted && !other && part[0] === '\\' ? part[1] : part;
  }
  return pieces;
}

class Tokenizer {
  readonly tokens: QueryToken[] = [];
  private at = 0;
  private depth = 0;

  constructor(
    private readonly source: string,
    private readonly fields: QueryFields,
  ) {
    for (this.take(SPACES); this.at < source.length; this.take(SPACES)) this.readToken(this.at);
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.source) ?? undefined;
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private get followsField(): boolean {
    return this.tokens.at(-1)?.kind === 'field';
  }

  private readToken(start: number): void {
    if (this.take(EMOTICON)) {
      if (this.depth === 0) this.take(/\)+/y);
      this.addTerm(start, this.source.slice(start, this.at), false);
    } else if (!this.followsField && this.readField(start)) return;
    else if (this.take(/[(（]/y)) this.addBracket('open', start);
    else if (this.take(/[)）]/y)) this.addBracket('close', start);
    else if (!this.followsField && this.take(MINUS)) this.tokens.push({ kind: 'not', start, end: this.at });
    else if (!this.take(PLUS)) this.readTerm(start);
  }

  private addBracket(kind: 'open' | 'close', start: number): void {
    this.depth += kind === 'open' ? 1 : -1;
    this.tokens.push({ kind, start, end: this.at });
  }

  private takeQuoted(): string | undefined {
    return (this.take(DOUBLE_QUOTED) ?? this.take(SINGLE_QUOTED))?.slice(1).join('');
  }

  /** A column's name that has spaces, typed as it is. */
  private takeSpacedName(): string | undefined {
    const rest = this.source.slice(this.at).toLowerCase();
    const name = this.fields.columns.find(
      (column) => column.includes(' ') && rest.startsWith(`${column.toLowerCase()}:`),
    );
    this.at += name?.length ?? 0;
    return name;
  }

  /** Reads a name and its comparator, or nothing where they are just part of a word, as in `10:30` and a link. */
  private readField(start: number): boolean {
    const quoted = this.takeSpacedName() ?? this.takeQuoted()?.replace(/\\(.)/g, '$1');
    const name = quoted ?? this.take(NAME)?.[0];
    const nameSpan = { start, end: this.at };
    const [typed, symbol = ':'] = (name && this.take(COMPARATOR)) || [];
    const rest = this.source.slice(this.at);
    if (name && typed && !rest.startsWith('//')) {
      const isColon = /^[:：]/.test(typed);
      const field = /^\d+$/.test(name) && !quoted ? undefined : fieldNamed(name, quoted !== undefined, this.fields);
      if (field) {
        const comparator = (symbol.endsWith('=') && !/[<>]/.test(symbol) ? '=' : symbol) as Comparator;
        this.tokens.push({ kind: 'field', field, comparator, isNegated: symbol === '!=', start, end: this.at });
        return true;
      }
      const hasValue = /^(?:[\p{L}\p{N}"“'#@*]|\(\S)/u.test(rest) || symbol !== ':';
      if (isColon && hasValue && !/^\d/.test(name)) throw unknownFieldError(name, nameSpan, this.fields);
    }
    this.at = start;
    return false;
  }

  private readTerm(start: number): void {
    const quoted = this.takeQuoted();
    if (quoted !== undefined) {
      this.addTerm(start, quoted, true);
      this.take(/[,.;:!?]+(?=$|\s)/y);
    } else if (this.take(OPENING_QUOTE))
      throw new QueryError('This quote is never closed.', { start, end: this.at }, true);
    else this.readWord(start);
  }

  private readWord(start: number): void {
    const [word] = this.take(BARE_WORD) as RegExpExecArray;
    const span = { start, end: this.at };
    const operator = this.followsField ? undefined : OPERATORS.get(word);
    if (operator) this.tokens.push({ kind: operator, ...span });
    else if (/^(?:NEAR$|[Nn][Ee][Aa][Rr]\/\d|NEAR\/)/.test(word)) this.addNear(word, span);
    else {
      if (!/^(?:or|and|not)$/i.test(word)) this.take(REST_WITH_BRACKETS);
      this.addTerm(start, this.source.slice(start, this.at).replace(END_PUNCTUATION, ''), false);
    }
  }

  private addNear(word: string, span: Span): void {
    const distance = word === 'NEAR' ? DEFAULT_DISTANCE : Number(/^near\/(\d+)$/i.exec(word)?.[1]);
    if (!(distance <= QUERY_LIMITS.distance))
      throw new QueryError(
        `NEAR takes a number of words up to ${QUERY_LIMITS.distance}, as in NEAR/3.`,
        span,
        this.source.trimEnd().endsWith('/'),
      );
    this.tokens.push({ kind: 'near', distance, ...span });
  }

  private addTerm(start: number, typed: string, isQuoted: boolean): void {
    const term = termOf(typed, isQuoted);
    const span = { start, end: this.at };
    if (term.filter(Boolean).length > QUERY_LIMITS.innerWildcards + 1)
      throw new QueryError(
        `A word or phrase can have at most ${QUERY_LIMITS.innerWildcards} wildcards inside it.`,
        span,
      );
    this.tokens.push({ kind: 'term', term, isQuoted, ...span });
  }
}

/** A lower-case `or` or `and` between two terms is the operator, and so is a `not` that follows one. Elsewhere they are words. */
function withLowerCaseOperators(tokens: QueryToken[]): QueryToken[] {
  const result: QueryToken[] = [];
  for (const [at, token] of tokens.entries()) {
    const word = token.kind === 'term' && !token.isQuoted ? token.term.join('*').toLowerCase() : '';
    const before = result.at(-1)?.kind;
    const hasOperand = ['term', 'field', 'open', 'not'].includes(tokens[at + 1]?.kind);
    const joins = (word === 'or' || word === 'and') && (before === 'term' || before === 'close');
    const negates = word === 'not' && (before === 'and' || before === 'or' || tokens[at + 1]?.kind === 'field');
    result.push(hasOperand && (joins || negates) ? { kind: word, start: token.start, end: token.end } : token);
  }
  return result;
}

export const tokensOf = (source: string, fields: QueryFields): QueryToken[] =>
  withLowerCaseOperators(new Tokenizer(source, fields).tokens);
