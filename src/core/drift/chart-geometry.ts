/** Where the chart puts its windows and how far its axis reaches, before anything is in pixels. */
import { median } from '../basics/lists';
import type { Period } from '../basics/time';
import type { Estimate } from '../metrics/intervals';
import type { Level } from './changes';
import type { ChartFigures } from './chart';
import { withoutGaps } from './gaps';
import { lowestValueOf } from './measure';

/** A gap breaks the line unless it is under this share of the chart's width, which is too narrow to see. */
const MIN_BREAK_SHARE = 0.002;
/** A group's window with a smaller effective sample may lie off the chart rather than flatten it. */
const MIN_SCALING_POSTS = 5;
/** The room above and below the lines, as a share of the measure's whole scale. */
const HEADROOM = 0.03;

export const middleOf = ({ start, end }: Period): number => (start + end) / 2;
const lengthOf = ({ start, end }: Period): number => end - start;

/** A window's own period, or less where windows overlap, or more where the chart leaves some out. */
export function cellOfWindow({ windows, windowCount, step, skipped }: ChartFigures, at: number): Period {
  const window = windows[at];
  if ((!step || skipped > 0) && windows.length === windowCount) return window;
  const middle = middleOf(window);
  return {
    start: (middleOf(windows[at - 1] ?? window) + middle) / 2,
    end: (middle + middleOf(windows[at + 1] ?? window)) / 2,
  };
}

/** A window as it is drawn: its cell or, beside a gap, the longest part of it, with its point at `place`. */
export interface PlottedWindow extends Period {
  place: number;
  flip: boolean;
  estimate: Estimate;
}

/** The stretches of an unbroken line. A window with no posts ends one, and so does a gap in collection. */
export function unbrokenRuns(chart: ChartFigures, estimates: (Estimate | undefined)[]): PlottedWindow[][] {
  const { windows } = chart;
  const gaps = chart.gaps.filter((gap) => lengthOf(gap) >= MIN_BREAK_SHARE * lengthOf(chart.span));
  const runs: PlottedWindow[][] = [];
  let last: PlottedWindow | undefined;
  for (const [at, window] of windows.entries()) {
    const estimate = estimates[at];
    const cell = cellOfWindow(chart, at);
    const isWhole = !gaps.some(({ start, end }) => end > cell.start && start <= cell.end);
    const part = isWhole ? cell : withoutGaps(cell, gaps).sort((a, b) => lengthOf(b) - lengthOf(a))[0];
    const before = last;
    last = estimate &&
      part && {
        start: part.start,
        end: part.end,
        place: middleOf(isWhole ? window : part),
        flip: window.flip,
        estimate,
      };
    if (!last) continue;
    const { place } = last;
    if (before && !gaps.some(({ start, end }) => end > before.place && start < place)) runs[runs.length - 1].push(last);
    else runs.push([last]);
  }
  return runs;
}

/** The levels between changes that are in view. Groups' lines take their place. */
export function levelsOf({ changes, lines, span }: ChartFigures): Level[] {
  if (lines.length > 0) return [];
  return changes
    .flatMap(({ before, after }, at) => (at === 0 ? [before, after] : [after]))
    .filter(({ start, end }) => end > span.start && start < span.end);
}

/** Round values around 0, the lines, the levels and a typical window's range. Wider ranges are clipped, or they would flatten the line. */
export function valueTicks(chart: ChartFigures): number[] {
  const { measure, windows, lines } = chart;
  const ofGroups = lines.flatMap((line) => line.windows).filter(({ estimate }) => estimate);
  const solid = ofGroups.filter(({ effectiveSampleSize }) => effectiveSampleSize >= MIN_SCALING_POSTS);
  const drawn = [...windows, ...(solid.length > 0 ? solid : ofGroups), ...levelsOf(chart)];
  const uncorrected = lines.length > 0 ? [] : windows.map(({ correction }) => correction?.uncorrected);
  const values = [...drawn.map(({ estimate }) => estimate), ...uncorrected].map((estimate) => estimate?.value ?? 0);
  const ranges = windows.flatMap(({ estimate }) => estimate ?? []);
  if (ranges.length > 0) values.push(median(ranges.map(({ low }) => low)), median(ranges.map(({ high }) => high)));
  const lowest = lowestValueOf(measure);
  const headroom = HEADROOM * (1 - lowest);
  const min = Math.max(lowest, Math.min(0, ...values) - headroom);
  const max = Math.min(1, Math.max(0, ...values) + headroom);
  const parts = [50, 20, 10, 5].find((candidate) => (max - min) * candidate <= 6) ?? 2;
  const first = Math.floor(min * parts);
  return Array.from({ length: Math.ceil(max * parts) - first + 1 }, (_, at) => (first + at) / parts);
}
