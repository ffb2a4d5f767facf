/** Tests and reads one column of many rows, in tight loops over its packed cells. */

import type { Row, Rows } from '../basics/identifiers';
import { keepRows } from '../basics/lists';
import { memoize } from '../basics/memoize';
import { type DecimalSeparator, decimalSeparatorOf, parseNumber } from '../basics/numbers';
import { columnOf } from '../posts/chunk';
import { type StringColumn, stringAt } from '../posts/string-column';
import type { ColumnField, NumberRange } from '../query/query';
import { cellReader, FILE_COLUMN } from './columns';
import { type ReachColumn, reachColumns } from './reach-columns';
import type { PostTable } from './table';

const MAX_EXACT_DIGITS = 15;
const ZERO = 0x30;

/** Neighbours in a list of rows that have one chunk and one source: from index `from` up to `to`. */
export interface RowRun {
  chunk: number;
  source: number;
  /** The chunk's first row. */
  first: Row;
  from: number;
  to: number;
}

export function* runsOfRows({ posts }: PostTable, rows: Rows): Generator<RowRun> {
  for (let from = 0; from < rows.length; ) {
    const chunk = posts.chunkIndex(rows[from]);
    const first = posts.starts[chunk];
    const sources = posts.chunks[chunk].source;
    const source = sources[rows[from] - first];
    const to = endOfRun(rows, from, first, sources, source);
    yield { chunk, source, first, from, to };
    from = to;
  }
}

function endOfRun(rows: Rows, from: number, first: Row, sources: Uint32Array, source: number): number {
  const end = first + sources.length;
  let to = from;
  while (to < rows.length && rows[to] >= first && rows[to] < end && sources[rows[to] - first] === source) to++;
  return to;
}

/** By source, where the field's cells are. */
function placesOf(table: PostTable, field: ColumnField): ReachColumn[][] {
  if ('reach' in field) return reachColumns(table, field.reach);
  return table.sources.map(({ columns, roles }) => [
    { column: 'role' in field ? roles[field.role] : columns.indexOf(field.column) },
  ]);
}

const packedCells = ({ posts }: PostTable, { chunk }: RowRun, place?: ReachColumn): StringColumn | undefined =>
  place && place.column >= 0 ? columnOf(posts.chunks[chunk], place.column) : undefined;

/** A file without the column has empty cells. A `length` saves looking at the cells of any other length. */
export function rowsWithCell(
  table: PostTable,
  rows: Rows,
  field: ColumnField,
  test: (cell: string) => boolean,
  length?: number,
): Rows {
  if ('column' in field && field.column === FILE_COLUMN) {
    const passes = table.sources.map(({ name }) => test(name));
    return keepRows(rows, (row) => passes[table.posts.sourceIndex(row)]);
  }
  const places = placesOf(table, field);
  const kept = new Uint32Array(rows.length);
  let count = 0;
  for (const run of runsOfRows(table, rows)) {
    const cells = packedCells(table, run, places[run.source][0]);
    if (cells) count = keepCells(cells, rows, run, test, length ?? -1, kept, count);
    else if (test('')) for (let at = run.from; at < run.to; at++) kept[count++] = rows[at];
  }
  return kept.subarray(0, count);
}

function keepCells(
  { data, ends }: StringColumn,
  rows: Rows,
  { first, from, to }: RowRun,
  test: (cell: string) => boolean,
  length: number,
  kept: Uint32Array,
  alreadyKept: number,
): number {
  let count = alreadyKept;
  for (let at = from; at < to; at++) {
    const place = rows[at] - first;
    const start = place === 0 ? 0 : ends[place - 1];
    if ((length < 0 || ends[place] - start === length) && test(data.slice(start, ends[place])))
      kept[count++] = rows[at];
  }
  return count;
}

/** NaN unless the cell is a short run of digits. */
function digitsAt({ data, ends }: StringColumn, place: number): number {
  const start = place === 0 ? 0 : ends[place - 1];
  const end = ends[place];
  let value = end > start && end - start <= MAX_EXACT_DIGITS ? 0 : Number.NaN;
  for (let at = start; at < end && value >= 0; at++) {
    const digit = data.charCodeAt(at) - ZERO;
    value = digit >= 0 && digit <= 9 ? value * 10 + digit : Number.NaN;
  }
  return value;
}

const separators = memoize<DecimalSeparator>(8);

export const separatorOfColumn = (table: PostTable, column: string): DecimalSeparator =>
  separators([table.postsVersion, column], () => decimalSeparatorOf(table.size, cellReader(table, column)));

/** A count is a whole number, so `1.234` and `1,234` are both thousands, and `1.2K` and `1,2K` are both 1,200. */
const countIn = (cell: string): number => parseNumber(cell, /\d\.\d{3}$/.test(cell) ? ',' : '.');

/** For each of `rows`, its number, or NaN where it has none. */
export function numbersOfRows(table: PostTable, rows: Rows, field: ColumnField): Float64Array {
  const places = placesOf(table, field);
  const numbers = new Float64Array(rows.length).fill(Number.NaN);
  let separator: DecimalSeparator | undefined;
  function parse(cell: string, nested?: RegExp): number {
    if (nested) return Number(nested.exec(cell)?.[1]);
    if (cell === '' || !('column' in field)) return countIn(cell);
    separator ??= separatorOfColumn(table, field.column);
    return parseNumber(cell, separator);
  }
  for (const run of runsOfRows(table, rows))
    for (const place of places[run.source]) {
      const cells = packedCells(table, run, place);
      for (let at = run.from; cells && at < run.to; at++) {
        const digits = digitsAt(cells, rows[at] - run.first);
        const value = digits >= 0 ? digits : parse(stringAt(cells, rows[at] - run.first), place.nested);
        if (value > numbers[at] || Number.isNaN(numbers[at])) numbers[at] = value;
      }
    }
  return numbers;
}

export function rowsInRange(table: PostTable, rows: Rows, field: ColumnField, range: NumberRange): Rows {
  const { min, max, excludesMin = false, excludesMax = false } = range;
  const numbers = numbersOfRows(table, rows, field);
  const kept = new Uint32Array(rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    const value = numbers[at];
    if ((excludesMin ? value > min : value >= min) && (excludesMax ? value < max : value <= max))
      kept[count++] = rows[at];
  }
  return kept.subarray(0, count);
}
