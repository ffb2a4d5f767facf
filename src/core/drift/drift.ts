import { InputError } from '../basics/errors';
import { evenSample, sum } from '../basics/lists';
import { DAY, HOUR, type Period } from '../basics/time';
import { countIn, indexesIn } from './placed';
import type { Series } from './series';
import { SlidingSummary, type Summary, withCorrection } from './summary';
import {
  automaticCount,
  automaticWindow,
  calendarWindows,
  countWindows,
  describeWindow,
  parseWindow,
  type WindowSize,
} from './windows';

/** The automatic window never holds over half of the posts, unless they are fewer than this. */
const MIN_SPREAD_POSTS = 40;

export interface DriftWindow extends Period, Summary {
  /** A net figure has another sign here than in the last window where it had one. */
  flip: boolean;
}

export interface Windowing {
  /** A size such as `6h` or `200 posts`, or empty to choose one. */
  window: string;
  /** Empty for windows that follow each other. */
  step: string;
  zone: string;
  /** The period to cover. Without it, that is all the posts or, for an automatic window, their bulk. */
  zoom?: Period;
}

export interface Windows {
  size: string;
  /** Set where it is not the size. */
  step?: string;
  periods: Period[];
  /** How many posts fall between the windows, as they do where the step is the longer. */
  skipped: number;
  /** How many posts lie before or after all the windows. */
  outside: number;
  windowError?: string;
}

/** For a size that cannot be used, throws an `InputError` or, if `isLenient`, takes an automatic one and says why. */
export function windowsOf(series: Series, windowing: Windowing, isLenient = false): Windows {
  try {
    return chosenWindows(series, windowing);
  } catch (error) {
    if (!(isLenient && error instanceof InputError)) throw error;
    return { ...chosenWindows(series, { ...windowing, window: '', step: '' }), windowError: error.message };
  }
}

/** Every post is at one time of day, or at two where the clocks change. */
function hasOnlyDates({ rows, placeOf }: Series): boolean {
  const times = evenSample(rows, 200).map(placeOf);
  const clocks = new Set(times.map((time) => time % DAY));
  const days = new Set(times.map((time) => Math.floor(time / DAY)));
  return (
    rows.length > 0 && clocks.size <= Math.min(2, days.size) && [...clocks].every((clock) => clock % (HOUR / 4) === 0)
  );
}

const overlapOf = (a: Period, b: Period): Period => ({
  start: Math.max(a.start, b.start),
  end: Math.min(a.end, b.end),
});

/** The span of a series less its strays or, where a filter has kept only strays, with them. */
export function bulkOf({ span = { start: 0, end: 0 }, bulk = span }: Pick<Series, 'span' | 'bulk'>): Period {
  const overlap = overlapOf(span, bulk);
  return overlap.end > overlap.start ? overlap : span;
}

function countSkipped(series: Series, periods: Period[], span: Period): number {
  const between = periods.map(({ end }, at) => ({ start: end, end: periods[at + 1]?.start ?? span.end }));
  return sum(between.filter(({ start, end }) => end > start).map((period) => countIn(series, period)));
}

function chosenWindows(series: Series, { window, step, zone, zoom }: Windowing): Windows {
  const whole = series.span ?? { start: 0, end: 0 };
  const span = overlapOf(whole, zoom ?? (window.trim() ? whole : bulkOf(series)));
  const [from, to] = indexesIn(series, span);
  const parse = (text: string, what: string): WindowSize =>
    parseWindow(series.axis === 'rows' && /^\d+$/.test(text.trim()) ? `${text}p` : text, what);
  const spreadsPosts = (size: WindowSize): boolean =>
    to - from < MIN_SPREAD_POSTS ||
    calendarWindows(span, size, size, zone, whole.start).every((period) => countIn(series, period) <= (to - from) / 2);
  const size = window.trim()
    ? parse(window, 'window')
    : ((series.axis === 'time' ? automaticWindow(span, to - from, hasOnlyDates(series), spreadsPosts) : undefined) ??
      automaticCount(to - from));
  const stride = step.trim() ? parse(step, 'step') : size;
  if ((size.unit === 'posts') !== (stride.unit === 'posts'))
    throw new InputError('The window and the step must both be times, or both counts of posts.');
  if (series.axis === 'rows' && size.unit !== 'posts')
    throw new InputError('These posts have no times, so a window is a count, such as "200 posts".');
  const periods =
    span.end <= span.start
      ? []
      : size.unit === 'posts'
        ? countWindows(series.placeAt, [from, to], size.count, stride.count)
        : calendarWindows(span, size, stride, zone, whole.start);
  const covered = { start: periods[0]?.start ?? span.start, end: Math.max(span.end, periods.at(-1)?.end ?? span.end) };
  return {
    size: describeWindow(size),
    step: describeWindow(stride) === describeWindow(size) ? undefined : describeWindow(stride),
    periods,
    skipped: countSkipped(series, periods, span),
    outside: series.rows.length - countIn(series, covered),
  };
}

/** Summarises each period. It takes one pass over the posts where the periods are in order. */
export function measureWindows(series: Series, periods: readonly Period[]): DriftWindow[] {
  const sliding = new SlidingSummary(series);
  const indexes = periods.map((period) => indexesIn(series, period));
  const summaries = indexes.map(([from, to]) => sliding.of(from, to));
  const corrected = series.corrector?.runs(
    series.measure,
    series.rows,
    indexes.map(([from, to], at) => ({ from, to, effectiveSampleSize: summaries[at].effectiveSampleSize })),
  );
  let lastSign = 0;
  return periods.map(({ start, end }, at) => {
    const summary = withCorrection(summaries[at], corrected?.[at]);
    const sign = Math.sign(summary.estimate?.value ?? 0);
    const flip = sign * lastSign < 0;
    lastSign = sign || lastSign;
    return { start, end, ...summary, flip };
  });
}

/** At most `max` windows, for a chart: of each stretch the lowest and the highest, so that no spike is lost. */
export function extremesOf(windows: DriftWindow[], max: number): DriftWindow[] {
  if (windows.length <= max) return windows;
  const stretches = Math.floor(max / 2);
  return Array.from({ length: stretches }, (_, at) => {
    const stretch = windows.slice(
      Math.floor((at * windows.length) / stretches),
      Math.floor(((at + 1) * windows.length) / stretches),
    );
    const ranked = stretch
      .filter(({ estimate }) => estimate)
      .sort((a, b) => (a.estimate?.value ?? 0) - (b.estimate?.value ?? 0));
    return [...new Set([ranked[0] ?? stretch[0], ranked.at(-1) ?? stretch[0]])].sort((a, b) => a.start - b.start);
  }).flat();
}
