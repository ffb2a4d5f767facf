/** What a table's posts cover, and what they leave out. The page, the report and the command all say it from here. */
import { count, counted, duration, percent, periodIn, timeIn } from '../basics/format';
import { DAY, isoTime, type Period } from '../basics/time';
import { NOTE } from '../posts/notes';
import { findLateGroups, type LateGroup } from './late-groups';
import { countIn, type Placed, placed } from './placed';
import type { Timeline } from './timeline';
import { calendarWindows, MAX_WINDOWS, parseWindow } from './windows';

/** The busiest days show a cap where two of them tie at a round number, or a good share of all days tie at any. */
const CAP = { minPosts: 100, round: 50, minRoundDays: 2, minDays: 3, minShareOfDays: 0.25 };
/** Fewer cut-off posts than this are not worth a sentence. */
const MIN_CUT_OFF_SHARE = 0.01;
/** A sentence names this many gaps, days or groups, and counts the rest. */
const MAX_NAMED = 4;

/** Days that all have the same number of posts, which no day exceeds. */
export interface DailyCap {
  posts: number;
  /** The zone whose days they are. */
  zone: string;
  days: Period[];
}

/** Posts that are dated far from the bulk, on one side of it. */
export interface Strays extends Period {
  side: 'before' | 'after';
  posts: number;
}

export interface Coverage {
  posts: number;
  /** Where the posts lie, strays aside. Undefined where none has a time. */
  bulk?: Period;
  gaps: Period[];
  cap?: DailyCap;
  lateGroups: LateGroup[];
  cutOffPosts: number;
  strays: Strays[];
}

function findCap(posts: Placed, bulk: Period, zone: string): DailyCap | undefined {
  if (bulk.end - bulk.start > MAX_WINDOWS * DAY) return undefined;
  const day = parseWindow('1d');
  const days = calendarWindows(bulk, day, day, zone);
  const counts = days.map((period) => countIn(posts, period));
  const max = counts.reduce((a, b) => Math.max(a, b));
  const busiest = days.filter((_, at) => counts[at] === max);
  const needed = max % CAP.round === 0 ? CAP.minRoundDays : Math.max(CAP.minDays, CAP.minShareOfDays * days.length);
  return max >= CAP.minPosts && busiest.length >= needed ? { posts: max, zone, days: busiest } : undefined;
}

function findStrays(posts: Placed, span: Period, bulk: Period): Strays[] {
  const sides = [
    { side: 'before', start: span.start, end: bulk.start },
    { side: 'after', start: bulk.end, end: span.end },
  ] as const;
  return sides.map((side) => ({ ...side, posts: countIn(posts, side) })).filter((side) => side.posts > 0);
}

/** A collector's days are those of UTC or, as a guess, of `zone`. */
export function coverageOf(timeline: Timeline, zone: string): Coverage {
  const { table, span, bulk, axis } = timeline;
  const { rows } = table;
  let cutOffPosts = 0;
  for (let i = 0; i < rows.length; i++) if (table.posts.notesAsRead(rows[i]) & NOTE.cutOff) cutOffPosts++;
  if (axis === 'rows' || !span || !bulk)
    return { posts: rows.length, gaps: [], lateGroups: [], cutOffPosts, strays: [] };
  const dated = placed(timeline, timeline.order);
  return {
    posts: rows.length,
    bulk,
    gaps: timeline.gaps,
    cap: findCap(dated, bulk, 'UTC') ?? findCap(dated, bulk, zone),
    lateGroups: findLateGroups(timeline),
    cutOffPosts,
    strays: findStrays(dated, span, bulk),
  };
}

function listSome(items: string[]): string {
  const rest = items.length - MAX_NAMED;
  return [...items.slice(0, MAX_NAMED), ...(rest > 0 ? [`and ${count(rest)} more`] : [])].join('; ');
}

const lengthOfPeriod = ({ start, end }: Period): number => end - start;

function describeGaps(gaps: Period[], zone: string): string {
  const named = gaps
    .toSorted((a, b) => lengthOfPeriod(b) - lengthOfPeriod(a))
    .map((gap) => `${periodIn(zone, gap)} (${duration(lengthOfPeriod(gap) / 1000)})`);
  return `Collection seems to have ${counted(gaps.length, 'gap')}, with no posts: ${listSome(named)}.`;
}

function describeCap({ posts, zone, days }: DailyCap): string {
  const named = listSome(days.map(({ start }) => timeIn(zone, 'date', start)));
  return `${count(days.length)} days have exactly ${count(posts)} posts, which looks like a cap on collection: ${named} (${zone}).`;
}

function describeLateGroups(groups: LateGroup[], zone: string): string {
  const named = groups.map(({ column, value, start, earlierPosts }) => {
    const earlier = earlierPosts > 0 ? `only ${counted(earlierPosts, 'post')}` : 'no posts';
    return `${column} “${value.slice(0, 40)}” has ${earlier} before ${timeIn(zone, 'full', start)}`;
  });
  const subject = groups.length === 1 ? 'A group starts' : `${count(groups.length)} groups start`;
  return `${subject} late, which can look like a change: ${listSome(named)}.`;
}

export function describeStrays({ side, posts, start, end }: Strays, zone: string): string {
  const furthest =
    side === 'before' ? `back to ${timeIn(zone, 'date', start)}` : `up to ${timeIn(zone, 'date', end - 1)}`;
  return `${counted(posts, 'post')} ${posts === 1 ? 'is' : 'are'} dated long ${side} the rest, ${furthest}.`;
}

/** A sentence for each finding, and none where there is nothing to say. */
export function describeCoverage(coverage: Coverage, zone: string): string[] {
  const { posts, gaps, cap, lateGroups, cutOffPosts, strays } = coverage;
  const cutOffShare = cutOffPosts / posts;
  return [
    gaps.length > 0 && describeGaps(gaps, zone),
    cap && describeCap(cap),
    lateGroups.length > 0 && describeLateGroups(lateGroups, zone),
    cutOffShare >= MIN_CUT_OFF_SHARE &&
      `${percent(cutOffShare, 0)} of all posts (${count(cutOffPosts)}) are cut off in the source, so only their start is scored.`,
    ...strays.map((side) => describeStrays(side, zone)),
  ].filter((sentence) => typeof sentence === 'string');
}

interface PeriodRecord {
  start: string;
  end: string;
}

/** `Coverage` for a program to read, with times in ISO form. */
export interface CoverageRecord {
  gaps: PeriodRecord[];
  cappedDays: (PeriodRecord & { n: number })[];
  lateGroups: { column: string; value: string; start: string; earlierPosts: number }[];
  cutOff: { n: number; share: number };
  strays: (PeriodRecord & { n: number })[];
  sentences: string[];
}

export function coverageRecord(coverage: Coverage, zone: string): CoverageRecord {
  const { posts, gaps, cap, lateGroups, cutOffPosts, strays } = coverage;
  const periodRecord = ({ start, end }: Period): PeriodRecord => ({ start: isoTime(start), end: isoTime(end) });
  return {
    gaps: gaps.map(periodRecord),
    cappedDays: cap?.days.map((day) => ({ ...periodRecord(day), n: cap.posts })) ?? [],
    lateGroups: lateGroups.map((group) => ({ ...group, start: isoTime(group.start) })),
    cutOff: { n: cutOffPosts, share: +(cutOffPosts / posts || 0).toFixed(6) },
    strays: strays.map((side) => ({ ...periodRecord(side), n: side.posts })),
    sentences: describeCoverage(coverage, zone),
  };
}
