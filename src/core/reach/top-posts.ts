/** Orders posts by their likes, their reposts or their author's followers. */
import type { Rows } from '../basics/identifiers';
import type { Timeline } from '../drift/timeline';
import type { ReachKind } from '../query/query';
import { numbersOfRows } from '../table/cells';
import type { PostTable } from '../table/table';

/** The largest count first, and posts with none last. Equal counts keep their order. */
export function sortByReach(table: PostTable, rows: Rows, kind: ReachKind): Rows {
  // A count and a place are packed into one float, because a typed array sorts many times faster with no comparator.
  const places = rows.length + 1;
  const largest = Math.floor(Number.MAX_SAFE_INTEGER / places) - 2;
  const keys = numbersOfRows(table, rows, { reach: kind });
  for (let at = 0; at < keys.length; at++)
    keys[at] = (largest - (keys[at] >= 0 ? Math.min(largest, Math.round(keys[at])) : -1)) * places + at;
  keys.sort();
  const sorted = new Uint32Array(rows.length);
  for (let at = 0; at < keys.length; at++) sorted[at] = rows[keys[at] % places];
  return sorted;
}

/** The first `max` by a count, with one post of each set of copies and, by followers, one of each author. */
export function topPosts({ table, clusters, authors }: Timeline, rows: Rows, kind: ReachKind, max: number): Rows {
  const top: number[] = [];
  const isRepeat = (row: number, earlier: number): boolean =>
    (clusters.ofRow[row] > 0 && clusters.ofRow[row] === clusters.ofRow[earlier]) ||
    (kind === 'followers' && authors[row] > 0 && authors[row] === authors[earlier]);
  for (const row of sortByReach(table, rows, kind)) {
    if (top.length === max) break;
    if (!top.some((earlier) => isRepeat(row, earlier))) top.push(row);
  }
  const counts = numbersOfRows(table, Uint32Array.from(top), { reach: kind });
  return Uint32Array.from(top.filter((_, at) => counts[at] > 0));
}
