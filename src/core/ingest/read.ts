/** From rows to posts, with their times understood. */

import { InputError } from '../basics/errors';
import type { NewPost } from '../posts/chunk';
import { RoundedIds } from '../posts/ids';
import { NOTE } from '../posts/notes';
import type { DateOrder, ReadOptions, SourceFindings } from '../posts/source';
import { isFilled } from './cell-kinds';
import { ColumnNeeded, type Layout, NoRows, type RowBatch } from './contract';
import { fieldsOf } from './fields';
import { OrderVotes, TimeColumn } from './time-column';

/** A few empty posts are just not scored. More, and nothing else, is an export made without its text. */
const MIN_ROWS_FOR_NO_TEXT = 10;
/** Rows wait while a later one may yet show a text, or which of day and month comes first; but memory is finite. */
const MAX_HELD = { rows: 20_000, fromPipe: 200_000 };

export interface PostBatch extends RowBatch {
  /** One for each of `rows`. */
  posts: NewPost[];
  /** For the whole file so far. */
  findings: SourceFindings;
  /** A date whose day and month nothing in the file settles. Such posts have no time. */
  undecidedDate?: string;
}

export interface RowSource {
  rows(): AsyncIterable<RowBatch> | Iterable<RowBatch>;
  once?: boolean;
}

/** The ellipsis of a shortened post lies this near its end: only a link follows it. */
const ELLIPSIS_WITHIN = 40;

/** X shortens a retweet, and its older API any long tweet, with an ellipsis. */
function isCutOff(text: string): boolean {
  return text.includes('…', text.length - ELLIPSIS_WITHIN) && /^RT @.*…\s*$|… https:\/\/t\.co\/\w+$/s.test(text);
}

/** Turns the batches of one file into posts, in order. */
class PostMaker {
  readonly times: TimeColumn;
  private readonly roundedIds = new RoundedIds();

  constructor(
    { columns, roles }: Layout,
    private readonly options: ReadOptions,
  ) {
    this.times = new TimeColumn(options, /(?<![a-z])(?:utc|gmt)(?![a-z]| ?[-+−]\d)/i.test(columns[roles.time] ?? ''));
  }

  countVotes({ layout, rows }: RowBatch, votes: OrderVotes): void {
    if (layout.roles.time < 0) return;
    const fields = fieldsOf(layout, this.options);
    for (const { cells } of rows) {
      const written = fields.time(cells);
      const stamp = this.times.parse(written);
      if (stamp) votes.add(written, stamp, stamp.swapped === undefined ? '' : fields.id(cells));
    }
  }

  /** Most files need no vote, so a batch is first read without one. Undefined if it turns out to need it. */
  withoutVote(batch: RowBatch): PostBatch | undefined {
    const posts = this.postsOf(batch);
    if (!this.times.usesOrder) return this.toPosts(batch, posts);
    this.times.undecided = undefined;
    return undefined;
  }

  private postsOf(batch: RowBatch): NewPost[] {
    const { times } = this;
    const fields = fieldsOf(batch.layout, this.options);
    return batch.rows.map(({ row, cells, picture }): NewPost => {
      const text = fields.text(cells);
      const id = fields.id(cells);
      const written = fields.time(cells);
      const stamp = times.parse(written);
      const time = stamp ? times.resolve(written, stamp, id) : Number.NaN;
      const isUndecided = stamp?.swapped !== undefined && !times.order;
      const timeNote = !Number.isNaN(time) || !isFilled(written) ? 0 : isUndecided ? NOTE.undecidedTime : NOTE.badTime;
      const notes = timeNote | (isCutOff(text) ? NOTE.cutOff : 0);
      return { row, cells, text, id, time, notes, picture: picture?.name, personLabel: fields.personLabel?.(cells) };
    });
  }

  toPosts(batch: RowBatch, posts = this.postsOf(batch)): PostBatch {
    const { times, roundedIds } = this;
    for (const { id } of posts) roundedIds.add(id);
    const findings: SourceFindings = {
      assumedZone: times.assumedZone,
      dateOrder: times.usesOrder ? times.order : undefined,
      strayDates: times.strays || undefined,
      damagedIds: roundedIds.count || undefined,
    };
    return { ...batch, posts, findings, undecidedDate: times.undecided };
  }
}

function noText({ columns, roles }: Layout): InputError {
  if (roles.picture >= 0)
    return new ColumnNeeded(
      `it has no text, and the pictures in its column ${columns[roles.picture]} did not come with it.`,
      columns,
    );
  return new ColumnNeeded(
    `it has rows but no text: the column ${columns[roles.text]} is empty in all of them.`,
    columns,
  );
}

function holdsText({ layout, rows }: RowBatch, options: ReadOptions): boolean {
  const { text } = fieldsOf(layout, options);
  return rows.some(({ cells, picture }) => picture || isFilled(text(cells)));
}

/** Reads the file again from its start, as far as is needed to be sure of the majority. */
async function orderOfWholeFile(source: RowSource, maker: PostMaker): Promise<DateOrder | undefined> {
  const votes = new OrderVotes();
  for await (const batch of source.rows()) {
    maker.countVotes(batch, votes);
    if (votes.isClear) break;
  }
  return votes.leader;
}

export async function* readPosts(source: RowSource, options: ReadOptions): AsyncGenerator<PostBatch> {
  const held: RowBatch[] = [];
  const votes = new OrderVotes();
  let maker: PostMaker | undefined;
  let heldRows = 0;
  let rows = 0;
  let hasText = Boolean(options.needsNoText);
  let isVoteOver = false;

  for await (const batch of source.rows()) {
    maker ??= new PostMaker(batch.layout, options);
    const { times } = maker;
    rows += batch.rows.length;
    hasText ||= holdsText(batch, options);
    const read = hasText && held.length === 0 && !times.order && !times.usesOrder && maker.withoutVote(batch);
    if (read) {
      yield read;
      continue;
    }
    held.push(batch);
    heldRows += batch.rows.length;
    const isFull = heldRows > (source.once ? MAX_HELD.fromPipe : MAX_HELD.rows);
    if (isFull && !hasText) throw noText(batch.layout);
    isVoteOver ||= times.order !== undefined;
    if (!isVoteOver) maker.countVotes(batch, votes);
    if (!isVoteOver && votes.isNeeded) {
      // A pipe may be live, so it does not wait for more rows than it must.
      const isSettled = source.once ? isFull || votes.isClear || votes.isUnanimous : isFull && votes.isClear;
      if (!isSettled && !isFull) continue;
      times.order = (isSettled ? votes.leader : await orderOfWholeFile(source, maker)) ?? options.dateOrder;
      isVoteOver = true;
    }
    if (!hasText) continue;
    heldRows = 0;
    for (const waiting of held.splice(0)) yield maker.toPosts(waiting);
  }
  if (!maker || rows === 0) {
    const [damage] = held.flatMap(({ damaged }) => damaged);
    throw damage
      ? new InputError(`no row can be read. On line ${damage.line}, ${damage.reason}.`)
      : new NoRows('it has a header but no rows.');
  }
  if (!hasText && (rows >= MIN_ROWS_FOR_NO_TEXT || held[0].layout.roles.text < 0)) throw noText(held[0].layout);
  maker.times.order ??= votes.leader ?? options.dateOrder;
  for (const waiting of held) yield maker.toPosts(waiting);
}
