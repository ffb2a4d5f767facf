import type { Rows } from '../basics/identifiers';
import { keepRows } from '../basics/lists';
import type { Period } from '../basics/time';
import { DAY } from '../basics/time';
import { readerOf } from '../table/columns';
import { ValueIndex } from '../table/groups';
import type { PostTable } from '../table/table';
import { type DuplicateClusters, findDuplicateClusters } from './duplicates';
import { findBulk, findGaps } from './gaps';
import { placed } from './placed';

/** With fewer, the file is about those accounts, and none of them floods it. */
const MIN_ACCOUNTS = 10;
const BOT = { posts: 20, copyShare: 0.5, postsInADay: 50, timesTheUsual: 10 };

export const isPlaceholderName = (author: string): boolean =>
  /^(?:|-|n\/?a|null|\[?deleted\]?|unknown|anonymous)$/i.test(author);
const MIN_PLACEHOLDER_POSTS = 10;

/** Renumbers the index in place. */
function repeatedAuthors(index: ValueIndex): Uint32Array {
  const { ofRow } = index;
  const posts = new Uint32Array(index.size);
  for (let row = 0; row < ofRow.length; row++) posts[ofRow[row]]++;
  for (let number = 0; number < posts.length; number++)
    if (posts[number] >= MIN_PLACEHOLDER_POSTS && isPlaceholderName(index.value(number))) posts[number] = 0;
  for (let row = 0; row < ofRow.length; row++) ofRow[row] = posts[ofRow[row]] > 1 ? ofRow[row] + 1 : 0;
  return ofRow;
}

/** Puts a table's posts in order, and knows which of them share a text or an author. It reads no label. */
export class Timeline {
  /** A table with no times at all goes by its rows. */
  readonly axis: 'time' | 'rows';
  /** The rows that have a place on the axis, from first to last. */
  readonly order: Rows;
  /** The rows that have none. */
  readonly undated: Rows;
  readonly clusters: DuplicateClusters;
  /** By row: a number from 1, or 0 where it is unknown or has only that post. */
  readonly authors: Uint32Array;
  readonly authorCount: number;
  /** The span, less any posts that are dated far from the rest. */
  readonly bulk?: Period;
  private knownGaps?: Period[];
  private knownBots?: Uint8Array;

  /** A live stream has no strays: after a long break, its newest few posts must still be charted. */
  constructor(
    readonly table: PostTable,
    isLive = false,
  ) {
    const dated = keepRows(table.rows, (row) => !Number.isNaN(table.time(row)));
    const isSorted = dated.every((row, at) => at === 0 || table.time(dated[at - 1]) <= table.time(row));
    this.axis = dated.length > 0 ? 'time' : 'rows';
    this.order =
      dated.length === 0 ? table.rows : isSorted ? dated : dated.sort((a, b) => table.time(a) - table.time(b) || a - b);
    const isAllPlaced = this.order.length === table.rows.length;
    this.undated = isAllPlaced ? new Uint32Array() : keepRows(table.rows, (row) => Number.isNaN(table.time(row)));
    this.bulk = this.axis === 'time' && !isLive ? findBulk(placed(this, this.order)) : this.span;
    this.clusters = findDuplicateClusters(table);
    const authorOf = readerOf(table, ({ roles }) => roles.author);
    const index = new ValueIndex(table.size, authorOf);
    this.authorCount = index.size < MIN_ACCOUNTS ? 0 : index.size;
    this.authors = this.authorCount > 0 ? repeatedAuthors(index) : new Uint32Array(table.size);
  }

  placeOf(row: number): number {
    return this.axis === 'time' ? this.table.time(row) : row + 1;
  }

  get span(): Period | undefined {
    return this.spanOf(this.order);
  }

  /** The periods in which collection seems to have stopped. */
  get gaps(): Period[] {
    this.knownGaps ??= this.axis === 'time' && this.bulk ? findGaps(placed(this, this.order), this.bulk) : [];
    return this.knownGaps;
  }

  /** From the first of some rows that are in order to just past the last. */
  spanOf(rows: Uint32Array): Period | undefined {
    return rows.length > 0 ? { start: this.placeOf(rows[0]), end: this.placeOf(rows[rows.length - 1]) + 1 } : undefined;
  }

  /** Those of `rows` that have a place, from first to last. */
  inOrder(rows: Uint32Array): Uint32Array {
    if (rows.length === this.table.rows.length) return this.order;
    const isIn = new Uint8Array(this.table.size);
    for (let i = 0; i < rows.length; i++) isIn[rows[i]] = 1;
    return keepRows(this.order, (row) => isIn[row] === 1);
  }

  /** All of `rows`: those that have a place from first to last, and then the rest. */
  inOrderWithUndated(rows: Rows): Rows {
    const dated = this.inOrder(rows);
    if (dated.length === rows.length) return dated;
    const all = new Uint32Array(rows.length);
    all.set(dated);
    all.set(
      keepRows(rows, (row) => Number.isNaN(this.placeOf(row))),
      dated.length,
    );
    return all;
  }

  /** Accounts that mostly copy, or that post in a day both very much and far more than others do in all. */
  private botLike(): Uint8Array {
    const { authors, authorCount, clusters, table } = this;
    const posts = new Uint32Array(authorCount + 1);
    const copies = new Uint32Array(authorCount + 1);
    const today = new Uint32Array(authorCount + 1);
    const busiest = new Uint32Array(authorCount + 1);
    const days = new Float64Array(authorCount + 1);
    for (const row of this.order) {
      const author = authors[row];
      const day = Math.floor(table.time(row) / DAY) || 0;
      posts[author]++;
      if (clusters.ofRow[row] > 0) copies[author]++;
      today[author] = days[author] === day ? today[author] + 1 : 1;
      days[author] = day;
      busiest[author] = Math.max(busiest[author], today[author]);
    }
    const floods = Math.max(BOT.postsInADay, (BOT.timesTheUsual * this.order.length) / authorCount);
    return Uint8Array.from(posts, (total, author) =>
      Number(
        author > 0 && total >= BOT.posts && (copies[author] >= total * BOT.copyShare || busiest[author] >= floods),
      ),
    );
  }

  /** `rows` less the posts of bot-like accounts, and all but the earliest of each duplicate cluster. */
  withoutDuplicates(rows: Uint32Array): Uint32Array {
    this.knownBots ??= this.botLike();
    const isBot = this.knownBots;
    const { ofRow, count } = this.clusters;
    const human = keepRows(rows, (row) => !isBot[this.authors[row]]);
    const earliest = new Int32Array(count + 1).fill(-1);
    for (const list of [this.inOrder(human), human])
      for (const row of list) if (earliest[ofRow[row]] < 0) earliest[ofRow[row]] = row;
    return keepRows(human, (row) => ofRow[row] === 0 || earliest[ofRow[row]] === row);
  }
}
