/** Finds the groups whose posts begin well after the others', which shifts the mix of groups at that time. */
import type { Row } from '../basics/identifiers';
import { evenSample } from '../basics/lists';
import { cellReader } from '../table/columns';
import { groupingColumns } from './obvious-column';
import type { Timeline } from './timeline';

/** Every column is tried on this many posts, and only the groups that seem late there are looked for in all. */
const SAMPLE = 4000;
const MAX_GROUPS = 30;
/** This share of a group's posts may come before its start. */
const EARLY_SHARE = 0.01;
/** A late group is this large, starts after this share of all posts, and at its later rate misses this many. */
const LATE = { minShare: 0.05, minPostsBefore: 0.1, minMissing: 30 };

export interface LateGroup {
  column: string;
  value: string;
  start: number;
  /** How many of its few posts come before `start`. */
  earlierPosts: number;
}

/** By value, the indexes of its rows. Empty for a column with too many values. */
function indexesByValue(rows: Row[], cellOf: (row: Row) => string): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const [index, row] of rows.entries()) {
    const value = cellOf(row);
    const indexes = groups.get(value) ?? [];
    indexes.push(index);
    if (groups.set(value, indexes).size > MAX_GROUPS) return new Map();
  }
  return groups;
}

/** How many of a group's posts come before its start, which follows the last long wait among its first few. */
function postsBeforeStart(indexes: number[]): number {
  const waits = indexes.slice(0, 1 + indexes.length * EARLY_SHARE).map((index, at) => index - (indexes[at - 1] ?? 0));
  const typicalWait = (indexes[indexes.length - 1] - indexes[waits.length - 1]) / indexes.length;
  return Math.max(
    0,
    waits.findLastIndex((wait) => wait > LATE.minMissing * typicalWait),
  );
}

/** `indexes` are a group's posts from its start on, out of `posts`. `others` are those of the groups that start early. */
function startsLate(indexes: number[], posts: number, others: number[]): boolean {
  const [start] = indexes;
  if (start < LATE.minPostsBefore * posts || (start * indexes.length) / (posts - start) < LATE.minMissing) return false;
  // A group that also falls silent later comes and goes, as a passing subject does.
  const longestWait = Math.max(...indexes.map((index, at) => (indexes[at + 1] ?? posts) - index));
  // Groups that only take turns, such as weeks or weekly files, never run beside an early one.
  const firstQuartile = indexes[indexes.length >> 2];
  const median = indexes[indexes.length >> 1];
  return start > 2 * longestWait && others.some((index) => index > firstQuartile && index < median);
}

function lateValues(groups: Map<string, number[]>, posts: number): string[] {
  const large = [...groups]
    .filter(([value, indexes]) => value !== '' && indexes.length >= LATE.minShare * posts)
    .map(([value, indexes]) => ({ value, indexes: indexes.slice(postsBeforeStart(indexes)) }));
  const early = large.flatMap(({ indexes }) => (indexes[0] < LATE.minPostsBefore * posts ? indexes : []));
  return large.filter(({ indexes }) => startsLate(indexes, posts, early)).map(({ value }) => value);
}

/** The earliest first. */
export function findLateGroups(timeline: Timeline): LateGroup[] {
  const { table, order } = timeline;
  const sample = evenSample(order, SAMPLE);
  const found = groupingColumns(table).flatMap((column) => {
    const cellOf = cellReader(table, column);
    return lateValues(indexesByValue(sample, cellOf), sample.length).map((value): LateGroup => {
      const indexes: number[] = [];
      for (let index = 0; index < order.length; index++) if (cellOf(order[index]) === value) indexes.push(index);
      const earlierPosts = postsBeforeStart(indexes);
      return { column, value, start: timeline.placeOf(order[indexes[earlierPosts]]), earlierPosts };
    });
  });
  return found.sort((a, b) => a.start - b.start);
}
