/** Small operations on lists that many parts share. */
import type { Row, Rows } from './identifiers';

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number => sum(values) / values.length;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

let counting = new Uint32Array();

/** The rows from 0 up to `size`. The list is shared between callers, so it must not be changed. */
export function rowsUpTo(size: number): Rows {
  if (counting.length < size) {
    counting = new Uint32Array(Math.ceil(size * 1.5));
    for (let row = 0; row < counting.length; row++) counting[row] = row;
  }
  return counting.subarray(0, size);
}

/** Several times faster than a typed array's own `filter`. */
export function keepRows(rows: Rows, isKept: (row: Row) => boolean): Rows {
  const kept = new Uint32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (isKept(rows[i])) kept[count++] = rows[i];
  return kept.subarray(0, count);
}

/** `rows` less `taken`, which are some of them in the same order. */
export function rowsExcept(rows: Rows, taken: Rows): Rows {
  if (taken.length === 0) return rows;
  const kept = new Uint32Array(rows.length - taken.length);
  for (let i = 0, next = 0; i < rows.length; i++)
    if (next < taken.length && rows[i] === taken[next]) next++;
    else kept[i - next] = rows[i];
  return kept;
}

/** At most `max` of the items, from all over. The golden ratio keeps them out of step with any pattern in the list. */
export function evenSample<Item>(items: ArrayLike<Item>, max: number): Item[] {
  if (items.length <= max) return Array.from(items);
  return Array.from({ length: max }, (_, at) => {
    const from = Math.floor((at * items.length) / max);
    const to = Math.floor(((at + 1) * items.length) / max);
    return items[from + Math.floor(((at * 0.618_034) % 1) * (to - from))];
  });
}

/** At most `max` places of values above 0, the largest first and equal ones in order. Only contenders are put to `isWanted`. */
export function indexesOfLargest(
  values: ArrayLike<number>,
  max: number,
  isWanted: (index: number) => boolean,
): number[] {
  const top: number[] = [];
  for (let at = 0; at < values.length; at++) {
    if (values[at] <= (top.length === max ? values[top[max - 1]] : 0) || !isWanted(at)) continue;
    top.splice(top.findLastIndex((other) => values[other] >= values[at]) + 1, 0, at);
    top.length = Math.min(max, top.length);
  }
  return top;
}

/** Keeps the order of the items, and of the keys as they first occur. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export type NumberArray = Int8Array | Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** The array itself if it holds `length` numbers, or else a longer copy with room to spare. */
export function withRoomFor<T extends NumberArray>(array: T, length: number): T {
  if (array.length >= length) return array;
  const grown = new (array.constructor as new (length: number) => T)(Math.ceil(length * 1.5));
  grown.set(array);
  return grown;
}
