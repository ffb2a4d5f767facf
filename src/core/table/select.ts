/** Narrows the table to a list of its rows, in order. */

import { decodeHTMLStrict } from 'entities/decode';
import type { Row, Rows } from '../basics/identifiers';
import { keepRows, rowsExcept } from '../basics/lists';
import { memoize } from '../basics/memoize';
import { parseNumber } from '../basics/numbers';
import type { Period } from '../basics/time';
import { rangeBeyond } from '../query/fields';
import { keywordsIn } from '../query/keyword-list';
import { anyOfQueries, queryOfFilter } from '../query/parse';
import { questionsIn } from '../query/query';
import { STATUS } from '../questions/resolve';
import { isNamedTarget } from '../questions/targets';
import { answerColumn, answerTest, labelsOfColumn } from './answer-groups';
import { rowsInRange, rowsWithCell, separatorOfColumn } from './cells';
import { KEYWORDS_COLUMN } from './columns';
import type { Labels } from './labels';
import { queryFieldsOf, Search } from './search';
import type { PostTable } from './table';

/** The first two compare the text, and the others numbers. */
export const TESTS = ['=', '!=', '>', '<', '>=', '<='] as const;

export interface Condition {
  /** A column's name, or a question's `answerColumn`. */
  column: string;
  test: (typeof TESTS)[number];
  value: string;
}

/** What the shares, the chart and the list of posts are about. */
export interface Filter {
  /** The id of the question whose labels are counted. */
  question: string;
  /** The class whose share is followed. Without it, the question's net figure is, or else its first class. */
  measuredClass?: number;
  /** In the query language. One that cannot be read matches no post. */
  search: string;
  /** A post must match these too. A click on a keyword group or on an entry of a top list adds one. */
  addedQueries?: string[];
  where: Condition[];
  /** Leaves out copies and bot-like accounts. `FilteredView` applies it. */
  hidesDuplicates?: boolean;
}

/** The posts that have a class, by its index, or that have none for one of these reasons. */
export type ClassFilter = number | 'unanswered' | 'irrelevant';

/** What narrows the list of posts further. */
export interface Selection {
  classFilter?: ClassFilter;
  /** On the chart's axis, or the posts that have no place on it. */
  period?: Period | 'undated';
  /** The spot-checked posts in one cell of the confusion matrix. */
  checked?: [row: number, column: number];
}

/** X's APIs write `&amp;`. An export keeps that; a reader should not see it. */
export const readable: (text: string) => string = decodeHTMLStrict;

function rowsMeeting(table: PostTable, rows: Rows, { column, test, value }: Condition): Rows {
  if (test === '=' || test === '!=') {
    const labels = labelsOfColumn(table, column);
    const equal = labels
      ? keepRows(rows, answerTest(labels, value))
      : rowsWithCell(table, rows, { column }, (cell) => cell === value, value.length);
    if (test === '=') return equal;
    // A post that waits may yet get this class, so it is left out, as it is by a query's `NOT`.
    return rowsExcept(labels ? rowsExcept(rows, labels.rowsWithStatus(rows, STATUS.waiting)) : rows, equal);
  }
  // Only a limit such as `1.200` needs to know how the column writes its numbers.
  const limit = parseNumber(value, /[.,]/.test(value) ? separatorOfColumn(table, column) : '.');
  return rowsInRange(table, rows, { column }, rangeBeyond(test, limit));
}

/** The ids of the questions whose answers a view's search, its added queries or its keyword groups test. */
export function questionsSearched(
  table: PostTable,
  view: Filter & { groupBy: string; crossBy: string; keywords: string },
): string[] {
  const { search, addedQueries = [], groupBy, crossBy, keywords } = view;
  const sources = [
    search,
    ...addedQueries,
    ...([groupBy, crossBy].includes(KEYWORDS_COLUMN) ? keywordsIn(keywords) : []),
  ];
  return questionsIn(anyOfQueries(sources, queryFieldsOf(table)));
}

/** Gives the filter's rows under the labels of the moment. It reads each text once, so it holds until `postsVersion` changes. */
export function compileFilter(table: PostTable, filter: Pick<Filter, 'search' | 'addedQueries' | 'where'>): () => Rows {
  const query = queryOfFilter(filter, queryFieldsOf(table));
  const meetingAll = (conditions: Condition[], all: Rows): Rows =>
    conditions.reduce((left, condition) => rowsMeeting(table, left, condition), all);
  const onAnswers = filter.where.filter(({ column }) => table.questions.some(({ id }) => answerColumn(id) === column));
  const onCells = filter.where.filter((condition) => !onAnswers.includes(condition));
  const rows = meetingAll(onCells, table.rows);
  const search = new Search(table, [query]);
  if (questionsIn(query).length + onAnswers.length === 0) return constant(search.rows(query, rows));
  const known = memoize<Rows>();
  return () => known([table.labelsVersion], () => search.rows(query, meetingAll(onAnswers, rows)));
}

/** Holds the rows and nothing else, so that the search's memory is let go. */
const constant = (rows: Rows) => (): Rows => rows;

export const filterRows = (table: PostTable, filter: Pick<Filter, 'search' | 'addedQueries' | 'where'>): Rows =>
  compileFilter(table, filter)();

/** Most posts do not mention a target, and none of its figures or lists counts those. Any other question is about all rows. */
export const rowsAbout = (labels: Labels, rows: Rows): Rows =>
  isNamedTarget(labels.question.id) ? labels.rowsWithStatus(rows, STATUS.answered) : rows;

export function selectRows(
  labels: Labels,
  rows: Rows,
  { classFilter, period }: Selection,
  placeOf: (row: Row) => number,
): Rows {
  const inClass =
    classFilter === undefined
      ? rowsAbout(labels, rows)
      : typeof classFilter === 'string'
        ? labels.rowsWithStatus(rows, STATUS[classFilter])
        : labels.rowsWithClass(rows, classFilter);
  if (!period) return inClass;
  return keepRows(
    inClass,
    period === 'undated'
      ? (row) => Number.isNaN(placeOf(row))
      : (row) => placeOf(row) >= period.start && placeOf(row) < period.end,
  );
}
