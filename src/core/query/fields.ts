/** The names that may stand before a colon, and what a value after each means. */
import { stemmer } from 'stemmer';
import { parseNumber } from '../basics/numbers';
import type { Question } from '../questions/question';
import {
  type CellTest,
  type ColumnField,
  type NumberRange,
  type Query,
  QueryError,
  REACH_KINDS,
  type ReachKind,
  type Span,
  type Term,
} from './query';
import { patternOfTerm } from './term-pattern';

type QuestionField = Pick<Question, 'id' | 'title' | 'classes' | 'classTitles' | 'classKeywords'>;

/** What a project offers a query. It is plain data, so the page checks a query as it is typed. */
export interface QueryFields {
  questions: readonly QuestionField[];
  columns: readonly string[];
  /** What some file has a column for, under whatever name. */
  found: readonly (ReachKind | 'author' | 'language')[];
}

export const NO_FIELDS: QueryFields = { questions: [], columns: [], found: [] };

/** A name may stand for a question and for a column. Then a value that is none of the classes is looked for in the column. */
export interface Field {
  name: string;
  question?: QuestionField;
  column?: ColumnField;
}

export type Comparator = ':' | '=' | '>' | '>=' | '<' | '<=';

export interface FieldValue extends Span {
  term: Term;
}

const OTHER_NAMES = new Map([
  ['from', 'author'],
  ['lang', 'language'],
  ['retweets', 'reposts'],
  ['themes', 'theme'],
]);
const LISTED = { fields: 6, classes: 30 };
/** Longer numbers, such as ids, lose digits as floats. */
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/;

/** Names that differ only in case, accents, spaces or punctuation have the same key. */
export const nameKey = (name: string): string =>
  name
    .normalize('NFD')
    .toLowerCase()
    .replace(/[\u0300-\u036f\p{P}\s]/gu, '') || name;

const listOfNames = (names: readonly string[], max: number): string =>
  names
    .slice(0, max)
    .map((name) => (name.includes(',') ? `“${name}”` : name))
    .join(', ') + (names.length > max ? ` and ${names.length - max} more` : '');

/** A name in quotes is a column first. Any other is first a question, or what the column holds. */
export function fieldNamed(name: string, isQuoted: boolean, fields: QueryFields): Field | undefined {
  const key = nameKey(name);
  const column = fields.columns.includes(name) ? name : fields.columns.find((known) => nameKey(known) === key);
  if (isQuoted && column !== undefined) return { name, column: { column } };
  const question =
    fields.questions.find(({ id }) => nameKey(id) === key) ??
    fields.questions.find(({ title }) => nameKey(title) === key);
  const found = fields.found.find((known) => known === (OTHER_NAMES.get(key) ?? key));
  if (found)
    return { name, question, column: found === 'author' || found === 'language' ? { role: found } : { reach: found } };
  if (column !== undefined) return { name, question, column: { column } };
  const asked = question ?? fields.questions.find(({ id }) => id === OTHER_NAMES.get(key));
  return asked && { name, question: asked };
}

/** The share of pairs of neighbouring letters that two names have in common (Dice's coefficient). */
function likeness(a: string, b: string): number {
  const pairsOf = (key: string): Set<string> => new Set(Array.from(key.slice(1), (_, at) => key.slice(at, at + 2)));
  const first = pairsOf(nameKey(a));
  const second = pairsOf(nameKey(b));
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size) || 0;
}

function whyUnknown(name: string, fields: QueryFields): string {
  const key = OTHER_NAMES.get(nameKey(name)) ?? nameKey(name);
  const names = [...new Set([...fields.questions.map(({ id }) => id), ...fields.found, ...fields.columns])];
  const advice = 'To look for it as a word, use quotes.';
  if (names.length === 0) return `Only the words of a post can be tested here. ${advice}`;
  if (REACH_KINDS.some((kind) => kind === key)) return `No column of ${key} was found in these posts.`;
  if (key === 'theme') return 'No themes have been found in these posts yet.';
  names.sort((a, b) => likeness(b, name) - likeness(a, name));
  return `There is no column or question “${name}”, but there are ${listOfNames(names, LISTED.fields)}. ${advice}`;
}

export const unknownFieldError = (name: string, span: Span, fields: QueryFields): QueryError =>
  new QueryError(whyUnknown(name, fields), span);

const stemsOf = (text: string): string[] => (text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).map((word) => stemmer(word));

/**
 * The class of that name. A theme has a long name, so failing that it is every class whose name holds those words, in any
 * form, and then the class that has them earliest among its key words.
 */
function classesNamed(question: QuestionField, term: Term, comparator: Comparator): number[] {
  const { classes, classTitles = classes, classKeywords = [] } = question;
  const where = (test: (name: string) => boolean): number[] =>
    [...classes.keys()].filter((at) => test(classes[at]) || test(classTitles[at]));
  const typed = term.join('*');
  if (classes.includes(typed)) return [classes.indexOf(typed)];
  if (typed === '*') return [...classes.keys()];
  if (typed === '') return [];
  const same = term.length === 1 ? where((name) => nameKey(name) === nameKey(typed)) : [];
  if (same.length > 0 || comparator === '=') return same;
  const stems = term.length === 1 ? stemsOf(typed) : [];
  const holdsWords = (name: string): boolean =>
    patternOfTerm(term).test(name) || (stems.length > 0 && stems.every((stem) => stemsOf(name).includes(stem)));
  const named = where(holdsWords);
  const ranks = classKeywords.map((keywords) => keywords.findIndex(holdsWords));
  const best = Math.min(...ranks.filter((rank) => rank >= 0));
  return named.length > 0 || best === Infinity ? named : [ranks.indexOf(best)];
}

export const rangeBeyond = (comparator: '>' | '>=' | '<' | '<=', limit: number): NumberRange =>
  comparator[0] === '>'
    ? { min: limit, max: Infinity, excludesMin: comparator === '>' }
    : { min: -Infinity, max: limit, excludesMax: comparator === '<' };

function rangeOf(comparator: Comparator, typed: string): NumberRange | undefined {
  const [from, to = from, ...extra] = typed.split('..');
  const min = parseNumber(from);
  const max = parseNumber(to);
  if (Number.isNaN(min + max) || extra.length > 0) return undefined;
  if (comparator === ':' || comparator === '=') return { min: Math.min(min, max), max: Math.max(min, max) };
  return from === typed ? rangeBeyond(comparator, min) : undefined;
}

function cellTest({ name }: Field, column: ColumnField, comparator: Comparator, value: FieldValue): CellTest {
  const { term } = value;
  const typed = term.join('*');
  if (typed === '*' && comparator === ':') return { kind: 'filled' };
  const range = rangeOf(comparator, typed);
  const needsNumber = /[<>]/.test(comparator) || 'reach' in column;
  const isNumber = 'column' in column && comparator === ':' && (PLAIN_NUMBER.test(typed) || typed.includes('..'));
  if (range && (needsNumber || isNumber)) return { kind: 'range', ...range };
  if (needsNumber) throw new QueryError(`${name} needs a number here, such as 10, 1.2K or 10..20.`, value);
  // `author:bob` must not find "bob-smith".
  const isWhole =
    comparator === '=' || typed === '' || ('role' in column && column.role === 'author' && term.length === 1);
  return isWhole ? { kind: 'equals', value: typed } : { kind: 'words', term };
}

export function queryOfField(field: Field, comparator: Comparator, value: FieldValue): Query {
  const { question, column } = field;
  const classes = question && !/[<>]/.test(comparator) ? classesNamed(question, value.term, comparator) : [];
  if (question && classes.length > 0) return { kind: 'answer', question: question.id, classes };
  if (column && !(question && 'column' in column && comparator === ':' && !PLAIN_NUMBER.test(value.term.join('*'))))
    return { kind: 'cell', field: column, test: cellTest(field, column, comparator, value) };
  const toColumn = column && 'column' in column ? ` For your own column, write "${column.column}": in quotes.` : '';
  throw new QueryError(
    `${question?.title} has no answer “${value.term.join('*')}”. Its answers are: ${listOfNames(question?.classes ?? [], LISTED.classes)}.${toColumn}`,
    value,
  );
}
