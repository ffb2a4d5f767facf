/** Cuts a span into windows: by the calendar of a zone, or by a count of posts. */
import { InputError } from '../basics/errors';
import { count as inFigures } from '../basics/format';
import { DAY, HOUR, MINUTE, type Period } from '../basics/time';
import { wallClockAt, wallClockIn } from '../basics/zone';

export const MAX_WINDOWS = 100_000;

const UNITS = {
  seconds: { spelling: /^(?:s|secs?|seconds?)$/, about: 1000 },
  minutes: { spelling: /^(?:m|mins?|minutes?)$/, about: MINUTE },
  hours: { spelling: /^(?:h|hrs?|hours?)$/, about: HOUR },
  days: { spelling: /^(?:d|days?)$/, about: DAY },
  weeks: { spelling: /^(?:w|wks?|weeks?)$/, about: 7 * DAY },
  months: { spelling: /^(?:mos?|months?)$/, about: 30.44 * DAY },
  years: { spelling: /^(?:y|yrs?|years?)$/, about: 365.25 * DAY },
  posts: { spelling: /^(?:p|posts?|rows?|tweets?)$/, about: 1 },
} as const;
type Unit = keyof typeof UNITS;

export interface WindowSize {
  count: number;
  unit: Unit;
}

export const lengthOf = ({ count, unit }: WindowSize): number => count * UNITS[unit].about;

export function describeWindow({ count, unit }: WindowSize): string {
  return `${count} ${count === 1 ? unit.slice(0, -1) : unit}`;
}

export function parseWindow(text: string, what = 'window'): WindowSize {
  if (/\d *M$/.test(text.trim())) throw new InputError(`"${text}" could mean minutes or months. Write "min" or "mo".`);
  const [, digits, name = ''] = /^(\d{0,7}(?:[.,]\d+)?) *([a-z]+)$/.exec(text.trim().toLowerCase()) ?? [];
  const units = Object.keys(UNITS) as Unit[];
  const unit = units.find((candidate) => UNITS[candidate].spelling.test(name));
  const count = Number(digits?.replace(/,(?=\d{3}$)/, '').replace(',', '.') || 1);
  // A day and a half is 36 hours.
  const fitting = units.slice(0, 5).includes(unit as Unit)
    ? units.slice(0, units.indexOf(unit as Unit) + 1)
    : unit
      ? [unit]
      : [];
  const sizes = fitting.map((smaller) => ({
    unit: smaller,
    count: +((count * UNITS[unit as Unit].about) / UNITS[smaller].about).toFixed(6),
  }));
  const size = sizes.findLast((candidate) => Number.isInteger(candidate.count) && candidate.count > 0);
  if (!size || lengthOf(size) > 1000 * UNITS.years.about)
    throw new InputError(`"${text}" is not a ${what}. Try 30m, 6h, 1d, 2w, 1mo or 200 posts.`);
  return size;
}

const USUAL = ['10y', '1y', '1mo', '1w', '1d', '6h', '1h', '15m', '5m', '1m', '10s'].map((size) => parseWindow(size));

/** More points than this cannot be told apart on a chart. */
const MAX_AUTOMATIC_WINDOWS = 400;
/** With fewer posts a window on average, the line only jumps between the ends of its scale. */
const MIN_MEAN_POSTS = 5;

/**
 * The longest usual size that `spreadsPosts` and gives six windows, or three if the next would leave them nearly empty.
 * Undefined where only too many windows would spread them. Posts with dates and no times get days at the least.
 */
export function automaticWindow(
  { start, end }: Period,
  posts: number,
  hasOnlyDates: boolean,
  spreadsPosts: (size: WindowSize) => boolean,
): WindowSize | undefined {
  for (const [at, size] of USUAL.entries()) {
    const windows = (end - start) / lengthOf(size);
    const isShortest = size === USUAL.at(-1) || (hasOnlyDates && size.unit === 'days');
    if (windows > MAX_AUTOMATIC_WINDOWS && size !== USUAL[0]) return undefined;
    if (isShortest) return size;
    const isNextSparse = (posts * lengthOf(USUAL[at + 1])) / (end - start) < MIN_MEAN_POSTS;
    if (windows >= (isNextSparse ? 3 : 5.5) && spreadsPosts(size)) return size;
  }
}

/** A round number that gives about twenty windows. */
export function automaticCount(posts: number): WindowSize {
  return { count: Math.max(20, Number((posts / 20).toPrecision(1))), unit: 'posts' };
}

function assertFewEnough(needed: number): void {
  if (needed > MAX_WINDOWS)
    throw new InputError(
      `That makes ${inFigures(Math.ceil(needed))} windows, and the most is ${inFigures(MAX_WINDOWS)}. Choose a longer window or step.`,
    );
}

function addToWall(wall: number, { count, unit }: WindowSize, times: number): number {
  if (unit !== 'months' && unit !== 'years') return wall + count * times * UNITS[unit].about;
  const date = new Date(wall);
  const month = date.getUTCMonth() + count * times * (unit === 'years' ? 12 : 1);
  const dayOf = (inMonth: number, day: number): number => Date.UTC(date.getUTCFullYear(), inMonth, day);
  // A month after 31 January is the last of February.
  return Math.min(dayOf(month, date.getUTCDate()), dayOf(month + 1, 0)) + (wall - Math.floor(wall / DAY) * DAY);
}

/** Midnight; on a Monday for weeks, and on the first day for months and years. */
function anchorOf(wall: number, unit: Unit): number {
  const date = new Date(wall);
  const midnight = Math.floor(wall / DAY) * DAY;
  if (unit === 'weeks') return midnight - ((date.getUTCDay() + 6) % 7) * DAY;
  if (unit !== 'months' && unit !== 'years') return midnight;
  return Date.UTC(date.getUTCFullYear(), unit === 'months' ? date.getUTCMonth() : 0);
}

/**
 * A window starts at every step of `span`, counted from the day of `origin`. Lengths over an hour go by the zone's
 * clocks, so a day may have 23 hours; shorter ones are exact, so that an hour that is repeated stays apart.
 */
export function calendarWindows(
  span: Period,
  size: WindowSize,
  step: WindowSize,
  zone: string,
  origin = span.start,
): Period[] {
  assertFewEnough((span.end - span.start) / lengthOf(step));
  const instantOf = wallClockIn(zone);
  const anchor = anchorOf(wallClockAt(zone, origin), step.unit);
  const isExact = lengthOf(step) <= HOUR;
  const wallOf = (index: number): number => addToWall(anchor, step, index);
  const startOf = (index: number): number =>
    isExact ? instantOf(anchor) + index * lengthOf(step) : instantOf(wallOf(index));
  function endOf(index: number): number {
    if (!isExact && lengthOf(size) > HOUR) return instantOf(addToWall(wallOf(index), size, 1));
    return addToWall(startOf(index), size, 1);
  }
  let index = Math.floor((span.start - instantOf(anchor)) / lengthOf(step));
  while (startOf(index) > span.start) index--;
  while (startOf(index + 1) <= span.start) index++;
  const windows: Period[] = [];
  for (; startOf(index) < span.end; index++) windows.push({ start: startOf(index), end: endOf(index) });
  return windows.filter(({ start, end }) => end > start);
}

/** Windows of `size` posts, over those numbered `first` up to `end`. Posts of the same moment are never parted. */
export function countWindows(
  placeAt: (post: number) => number,
  [first, end]: number[],
  size: number,
  step: number,
): Period[] {
  assertFewEnough((end - first) / step);
  const windows: Period[] = [];
  for (let from = first; from < end; from += step) {
    const isLast = from + size >= end;
    const window = { start: placeAt(from), end: isLast ? placeAt(end - 1) + 1 : placeAt(from + size) };
    const before = windows.at(-1);
    if (window.end > window.start && (window.start !== before?.start || window.end !== before.end))
      windows.push(window);
    if (isLast) break;
  }
  return windows;
}
