/** Splits rows into groups: by the values of a column, by the classes of a question, or by keywords. */

import { Fingerprints } from '../basics/hashing';
import type { Rows } from '../basics/identifiers';
import { indexesOfLargest, keepRows } from '../basics/lists';
import { queryOrNothing } from '../query/parse';
import { NO_LABEL } from '../questions/question';
import { STATUS } from '../questions/resolve';
import { answerTest } from './answer-groups';
import type { Labels } from './labels';
import { queryFieldsOf, rowsOfQueries } from './search';
import type { PostTable } from './table';
import { tally } from './tally';

/** A smaller group is never tested against the rest, so it does not count as a comparison. */
export const MIN_TESTED_POSTS = 5;

/** Numbers the different values of a column from 0. */
export class ValueIndex {
  readonly ofRow: Uint32Array;
  /** Where each value first stands. */
  private readonly firstRows: number[] = [];

  constructor(
    size: number,
    private readonly cellOf: (row: number) => string,
  ) {
    const numbers = new Fingerprints(size / 2);
    this.ofRow = new Uint32Array(size);
    for (let row = 0; row < size; row++) {
      const number = numbers.first(this.firstRows.length, cellOf(row));
      if (number === this.firstRows.length) this.firstRows.push(row);
      this.ofRow[row] = number;
    }
  }

  get size(): number {
    return this.firstRows.length;
  }

  value(number: number): string {
    return this.cellOf(this.firstRows[number]);
  }
}

/** The groups that were chosen among some rows. */
export interface ChosenGroups {
  values: string[];
  /** How many groups match, chosen or not. */
  total: number;
  /** How many groups are large enough to be tested, whether they match or not. */
  testable: number;
  /** For each value, those of any rows that belong to it, in their order. */
  split(rows: Rows): Rows[];
}

/** Chooses at most `max` groups of `rows` whose name holds `find`, in any letter case. */
export type Splitter = (rows: Rows, max: number, find: string) => ChosenGroups;

/** `posts` has the size of each numbered group. The chosen `numbers` have the largest first. */
function largestGroups(
  posts: ArrayLike<number>,
  nameOf: (number: number) => string,
  max: number,
  find: string,
): Pick<ChosenGroups, 'values' | 'total' | 'testable'> & { numbers: number[] } {
  const part = find.toLowerCase();
  const isFound = (number: number): boolean => !part || nameOf(number).toLowerCase().includes(part);
  let total = 0;
  let testable = 0;
  for (let number = 0; number < posts.length; number++) {
    if (posts[number] >= MIN_TESTED_POSTS) testable++;
    if (posts[number] > 0 && isFound(number)) total++;
  }
  const numbers = indexesOfLargest(posts, max, isFound);
  return { numbers, values: numbers.map(nameOf), total, testable };
}

type Numbering = Pick<ValueIndex, 'ofRow' | 'size'>;

function countByNumber(rows: Rows, { ofRow, size }: Numbering): Uint32Array {
  const posts = new Uint32Array(size);
  for (let i = 0; i < rows.length; i++) posts[ofRow[rows[i]]]++;
  return posts;
}

/** For each of the values with these numbers, its rows, in the order of `rows`. */
export function rowsOfValues(rows: Rows, index: Numbering, numbers: number[]): Rows[] {
  const { ofRow } = index;
  const posts = countByNumber(rows, index);
  // The groups lie end to end in one list. This holds each value's next place in it, plus one, or 0 if it is not chosen.
  const next = new Uint32Array(index.size);
  let size = 0;
  for (const number of numbers) {
    next[number] = size + 1;
    size += posts[number];
  }
  const grouped = new Uint32Array(size);
  for (let i = 0; i < rows.length; i++) {
    const number = ofRow[rows[i]];
    if (next[number] > 0) grouped[next[number]++ - 1] = rows[i];
  }
  return numbers.map((number) => grouped.subarray(next[number] - 1 - posts[number], next[number] - 1));
}

export const splitByValue =
  (index: ValueIndex): Splitter =>
  (rows, max, find) => {
    const { numbers, ...chosen } = largestGroups(countByNumber(rows, index), (at) => index.value(at), max, find);
    return { ...chosen, split: (all) => rowsOfValues(all, index, numbers) };
  };

/** Numbers each row by its class. The next number is for the posts that got none, and the last for those that wait. */
function answerIndex(labels: Labels, size: number): Numbering {
  const { length } = labels.question.classes;
  const ofRow = new Uint32Array(size);
  for (let row = 0; row < size; row++) {
    const label = labels.label(row);
    ofRow[row] = label === NO_LABEL ? length + Number(labels.status(row) === STATUS.waiting) : label;
  }
  return { ofRow, size: length + 2 };
}

/** The posts that got no class are a group too, with an empty name. */
export function splitByAnswer(table: PostTable, labels: Labels): Splitter {
  const { classes, isMultiLabel } = labels.question;
  const index = isMultiLabel ? undefined : answerIndex(labels, table.size);
  return (rows, max, find) => {
    const posts = index
      ? countByNumber(rows, index).subarray(0, -1)
      : [...tally(labels, rows).classes, keepRows(rows, answerTest(labels, '')).length];
    const { numbers, ...chosen } = largestGroups(posts, (at) => classes[at] ?? '', max, find);
    const split = (all: Rows): Rows[] =>
      index
        ? rowsOfValues(all, index, numbers)
        : chosen.values.map((value) => keepRows(all, answerTest(labels, value)));
    return { ...chosen, split };
  };
}

/** Keeps the order in which the keywords were typed, and those that match nothing. */
export const splitByKeyword =
  (table: PostTable, keywords: string[]): Splitter =>
  (_rows, max) => {
    const values = keywords.slice(0, max);
    const queries = values.map((value) => queryOrNothing(value, queryFieldsOf(table)));
    const split = (all: Rows): Rows[] => rowsOfQueries(table, all, queries);
    return { values, total: keywords.length, testable: keywords.length, split };
  };
