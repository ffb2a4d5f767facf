/** A file of posts, and how it was read. */

import { count, counted } from '../basics/format';

export const ROLES = ['text', 'time', 'id', 'author', 'language', 'label'] as const;
export type Role = (typeof ROLES)[number];

/**
 * Column numbers, or -1 for none. `clock` goes with a `time` that holds only dates, and `link` leads to the post and
 * may hold a sounder id. `picture` names files. `title` is the post's title, which is joined to its text. Where `time` is
 * the same column as `id` or `link`, the times come from tweet ids.
 */
export type Roles = Record<(typeof ALL_ROLES)[number], number>;
export const ALL_ROLES = [...ROLES, 'clock', 'link', 'picture', 'title'] as const;
export const NO_ROLES = Object.fromEntries(ALL_ROLES.map((role) => [role, -1])) as Roles;

export const hasTimesFromIds = ({ time, id, link }: Roles): boolean => time >= 0 && (time === id || time === link);

export type DateOrder = 'dmy' | 'mdy';

export interface ReadOptions {
  /** A name, a count from 1 written out, or a value of `Roles`. */
  columns?: Partial<Record<keyof Roles, string | number>>;
  /** The columns that are joined, in this order, to make the text. `columns.text` is one of them. */
  joinedColumns?: (string | number)[];
  /** For several files at once: a column's name holds only where it is found, and the date order where none shows. */
  whereFound?: boolean;
  /** The file's own labels are all that is needed, so it may have no text. */
  needsNoText?: boolean;
  /** The zone of times that name none. Default: what the tweet's id shows, or else UTC. */
  zone?: string;
  dateOrder?: DateOrder;
  /** The user's answer on posts that have an earlier file's text, and nothing else to tell whether they are the same. */
  sameTextIsRepeat?: boolean;
}

export interface DamagedRow {
  row: number;
  /** Where an editor or a spreadsheet shows it. */
  line: number;
  reason: string;
}

/** What the cells of a source showed. Reading them again with other options replaces all of it. */
export interface SourceFindings {
  /** The zone that some times were taken to be in, for want of any other sign. */
  assumedZone?: string;
  /** How dates such as 03/04/2022 were read, where the file has numeric dates. */
  dateOrder?: DateOrder;
  /** The dates that are impossible in that order. Their posts have no time. */
  strayDates?: number;
  /** The ids that a spreadsheet has rounded. */
  damagedIds?: number;
}

/** `rows` = its posts + `repeated` + `damagedRows`. */
export interface Source extends SourceFindings {
  name: string;
  columns: string[];
  roles: Roles;
  /** What the user chose, rather than what was found. */
  options: ReadOptions;
  rows: number;
  /** Rows that an earlier file already holds. */
  repeated: number;
  /** Rows that an earlier file may hold: see `sameTextIsRepeat`. */
  unsureRepeats?: number;
  /** The user took the file out. Only its place in the list is left. */
  isRemoved?: boolean;
  /** It was read into a project of format 1, which stored garbled texts as they were. */
  isUnrepaired?: boolean;
  damagedRows: number;
  /** The first of them. */
  damaged: DamagedRow[];
  /** Private posts and bare boosts, which are no rows. */
  withheld: number;
  /** Records that hold no post, such as empty pages, errors and notices. They are no rows either. */
  notPosts?: number;
}

/** With no rows yet. */
export function plainSource(name: string, columns: string[], roles: Partial<Roles>): Source {
  const counts = { rows: 0, repeated: 0, damagedRows: 0, damaged: [], withheld: 0 };
  return { name, columns, roles: { ...NO_ROLES, ...roles }, options: {}, ...counts };
}

/** What the user should know about how a source was read, in sentences for the page and the command alike. */
export function readingNotes({ roles, withheld, notPosts, damagedIds, strayDates, dateOrder }: Source): string[] {
  const first = dateOrder === 'mdy' ? 'month' : 'day';
  return [
    withheld > 0 && `left out private posts and bare boosts (${count(withheld)}).`,
    notPosts && `skipped records that are not posts, such as empty pages, errors and notices (${count(notPosts)}).`,
    damagedIds &&
      `${counted(damagedIds, 'id')} ${damagedIds === 1 ? 'is' : 'are'} damaged: a spreadsheet or a script has rounded the digits. Export the ids as text to keep them whole.`,
    strayDates &&
      `dates are read with the ${first} first, so ${counted(strayDates, 'date')} in the other order ${strayDates === 1 ? 'gives' : 'give'} no time.`,
    hasTimesFromIds(roles) && 'the times are taken from the ids, which are read as those of tweets.',
  ].filter((note) => typeof note === 'string');
}
