import type { Time } from '../basics/identifiers';
import { joinStrings, packStrings, type StringColumn, stringAt } from './string-column';

export interface NewPost {
  /** Its number in its file. */
  row: number;
  cells: readonly string[];
  text: string;
  id: string;
  time: Time;
  notes: number;
  /** Names the post's picture, if it has one. */
  picture?: string;
  /** The sentiment that a person gave it, according to an export of ours. */
  personLabel?: number | 'irrelevant';
}

/** The cells that the texts came from, where a few were repaired. An empty entry stands for the post's text. */
interface NearlyText {
  unlessText: StringColumn;
}

/** What was read for some consecutive posts. It is never changed, and is stored as it is. */
export interface Chunk {
  /** Each post's index in the list of sources. */
  source: Uint32Array;
  row: Uint32Array;
  time: Float64Array;
  notes: Uint8Array;
  text: StringColumn;
  id: StringColumn;
  picture?: StringColumn;
  /** By the columns of each post's source. A column that equals the text or the id says so instead. */
  cells: (StringColumn | NearlyText | 'text' | 'id')[];
}

function packCells(posts: readonly NewPost[], column: number): Chunk['cells'][0] {
  const isText = ({ cells, text }: NewPost): boolean => cells[column] === text;
  if (posts.every(isText)) return 'text';
  if (posts.every(({ cells, id }) => cells[column] === id)) return 'id';
  if (posts.some(isText) && posts.every((post) => post.cells[column] || isText(post)))
    return { unlessText: packStrings(posts.map((post) => (isText(post) ? '' : post.cells[column]))) };
  return packStrings(posts.map(({ cells }) => cells[column] ?? ''));
}

/** Where `keptColumns` is given, the cells of all other columns are left empty. */
export function packChunk(source: number, width: number, posts: readonly NewPost[], keptColumns?: number[]): Chunk {
  const pack = (pick: (post: NewPost) => string): StringColumn => packStrings(posts.map(pick));
  const { length } = posts;
  const row = new Uint32Array(length);
  const time = new Float64Array(length);
  const notes = new Uint8Array(length);
  for (let i = 0; i < length; i++) {
    row[i] = posts[i].row;
    time[i] = posts[i].time;
    notes[i] = posts[i].notes;
  }
  const blank = { data: '', ends: new Uint32Array(length) };
  const cells = Array.from({ length: keptColumns ? Math.max(...keptColumns) + 1 : width }, (_, column) =>
    keptColumns && !keptColumns.includes(column) ? blank : packCells(posts, column),
  );
  return {
    source: new Uint32Array(length).fill(source),
    row,
    time,
    notes,
    text: pack((post) => post.text),
    id: pack((post) => post.id),
    picture: posts.some((post) => post.picture) ? pack((post) => post.picture ?? '') : undefined,
    cells,
  };
}

/** Empty in a column that JSON records gained only later. */
export function cellIn(chunk: Chunk, column: number, place: number): string {
  const cells = chunk.cells[column];
  if (cells === undefined) return '';
  if (typeof cells === 'string') return stringAt(chunk[cells], place);
  return 'ends' in cells ? stringAt(cells, place) : stringAt(cells.unlessText, place) || stringAt(chunk.text, place);
}

/** Made only where a filter scans such a column, which is rare. */
const wholeColumns = new WeakMap<NearlyText, StringColumn>();

/** Undefined for a column that JSON records gained only later. */
export function columnOf(chunk: Chunk, column: number): StringColumn | undefined {
  const cells = chunk.cells[column];
  if (typeof cells === 'string') return chunk[cells];
  if (cells === undefined || 'ends' in cells) return cells;
  const whole =
    wholeColumns.get(cells) ?? packStrings(Array.from(chunk.row, (_, place) => cellIn(chunk, column, place)));
  wholeColumns.set(cells, whole);
  return whole;
}

/** Every list of strings that the chunk holds. */
export function stringColumnsOf({ text, id, picture, cells }: Chunk): StringColumn[] {
  return [text, id, picture, ...cells].flatMap((column) =>
    typeof column !== 'object' ? [] : 'ends' in column ? column : column.unlessText,
  );
}

export function joinChunks(first: Chunk, second: Chunk): Chunk {
  const length = first.row.length + second.row.length;
  function numbers<T extends Uint32Array | Float64Array | Uint8Array>(
    joined: T,
    name: 'source' | 'row' | 'time' | 'notes',
  ): T {
    joined.set(first[name]);
    joined.set(second[name], first.row.length);
    return joined;
  }
  function strings(pick: (chunk: Chunk) => StringColumn | undefined): StringColumn {
    const orBlank = (chunk: Chunk): StringColumn =>
      pick(chunk) ?? { data: '', ends: new Uint32Array(chunk.row.length) };
    return joinStrings(orBlank(first), orBlank(second));
  }
  return {
    source: numbers(new Uint32Array(length), 'source'),
    row: numbers(new Uint32Array(length), 'row'),
    time: numbers(new Float64Array(length), 'time'),
    notes: numbers(new Uint8Array(length), 'notes'),
    text: joinStrings(first.text, second.text),
    id: joinStrings(first.id, second.id),
    picture: first.picture || second.picture ? strings(({ picture }) => picture) : undefined,
    cells: Array.from({ length: Math.max(first.cells.length, second.cells.length) }, (_, column) =>
      typeof first.cells[column] === 'string' && first.cells[column] === second.cells[column]
        ? first.cells[column]
        : strings((chunk) => columnOf(chunk, column)),
    ),
  };
}

/** The posts at `places`, which are in rising order. Where that is all of them, the chunk itself is returned. */
export function selectPosts(chunk: Chunk, places: readonly number[]): Chunk {
  if (places.length === chunk.row.length) return chunk;
  const strings = (column: StringColumn): StringColumn => packStrings(places.map((place) => stringAt(column, place)));
  const picture = chunk.picture && strings(chunk.picture);
  return {
    source: Uint32Array.from(places, (place) => chunk.source[place]),
    row: Uint32Array.from(places, (place) => chunk.row[place]),
    time: Float64Array.from(places, (place) => chunk.time[place]),
    notes: Uint8Array.from(places, (place) => chunk.notes[place]),
    text: strings(chunk.text),
    id: strings(chunk.id),
    picture: picture?.data ? picture : undefined,
    cells: chunk.cells.map((column) => {
      if (typeof column === 'string') return column;
      return 'ends' in column ? strings(column) : { unlessText: strings(column.unlessText) };
    }),
  };
}

/** The chunk's size in memory, counted in characters. */
export function charactersOf(chunk: Chunk): number {
  // A column's list of ends takes as much room as two characters a row, and a row's numbers as much as thirty.
  return stringColumnsOf({ ...chunk, picture: undefined }).reduce(
    (total, { data, ends }) => total + data.length + ends.length * 2,
    chunk.row.length * 30,
  );
}
