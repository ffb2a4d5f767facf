/** The chart's shapes as SVG paths. The page's chart and the report's both draw these. */

import { counted } from '../basics/format';
import { sum } from '../basics/lists';
import type { Period } from '../basics/time';
import type { Estimate } from '../metrics/intervals';
import { classColour } from '../questions/class-colour';
import { titlesOfClasses } from '../questions/question';
import type { Change } from './changes';
import type { ChartFigures } from './chart';
import { cellOfWindow, levelsOf, unbrokenRuns } from './chart-geometry';
import type { DriftWindow } from './drift';
import { withoutGaps } from './gaps';
import { pointsBetween } from './wording';

/** Okabe and Ito's, less the orange and blue that mean a sentiment. */
export const LINE_COLOURS = ['#009e73', '#cc79a7', '#b8a400', '#56b4e9', '#8a5fd0', '#8c6239'];
/** About the width of a letter of the chart's labels. */
export const LETTER_PIXELS = 6.5;
const NUMBER_PIXELS = 17;
/** With more classes than this, a stack of them all cannot be read. */
const MAX_STACKED_CLASSES = 5;

/** The plot's edges, and where a place and a value lie in it. */
export interface Frame {
  x(place: number): number;
  y(value: number): number;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const clamp = (value: number, min: number, max: number): number => +Math.min(max, Math.max(min, value)).toFixed(1);

export function frameOf(
  span: Period,
  [low, high]: number[],
  { x: left, y: top, width, height }: Record<'x' | 'y' | 'width' | 'height', number>,
): Frame {
  const right = left + width;
  const bottom = top + height;
  return {
    x: (place) => clamp(left + ((place - span.start) / (span.end - span.start)) * width, left, right),
    y: (value) => clamp(bottom - ((value - low) / (high - low)) * height, top, bottom),
    left,
    right,
    top,
    bottom,
  };
}

export const estimatesOf = (windows: DriftWindow[]): (Estimate | undefined)[] =>
  windows.map(({ estimate }) => estimate);

/** The 95% range, as one shape for each unbroken stretch of the line. */
export function bandPath(chart: ChartFigures, estimates: (Estimate | undefined)[], { x, y }: Frame): string {
  const shapes = unbrokenRuns(chart, estimates).map((run) => {
    const last = run[run.length - 1];
    const points = [{ ...run[0], place: run[0].start }, ...run, { ...last, place: last.end }];
    const edge = (side: 'low' | 'high'): string[] =>
      points.map(({ place, estimate }) => `${x(place)},${y(estimate[side])}`);
    return `M${[...edge('high'), ...edge('low').reverse()].join(' ')}Z`;
  });
  return shapes.join('');
}

export const levelsPath = (chart: ChartFigures, { x, y }: Frame): string =>
  levelsOf(chart)
    .flatMap((level) =>
      withoutGaps(level, chart.gaps).map(({ start, end }) => `M${x(start)},${y(level.estimate.value)}H${x(end)}`),
    )
    .join('');

export interface ChangeMark {
  /** From 1, among all changes, in view or not. */
  number: number;
  /** A line or, across a gap, a bracket over the time in which the change happened. */
  path: string;
  middle: number;
  /** Set where there is room for it. */
  name?: string;
}

/** The marks reach `rise` above the plot. */
export function changeMarks({ changes, span }: ChartFigures, frame: Frame, rise: number): ChangeMark[] {
  const { x, top, bottom } = frame;
  const periodOf = ({ at, likely, isAcrossGap }: Change): Period => (isAcrossGap ? likely : { start: at, end: at });
  const middles = changes.map(periodOf).map(({ start, end }) => (x(start) + x(end)) / 2);
  // Numbers that would cover each other move to the left, which keeps the last one's room for its name.
  for (let at = middles.length - 2; at >= 0; at--)
    if (periodOf(changes[at + 1]).start <= span.end)
      middles[at] = Math.max(frame.left, Math.min(middles[at], middles[at + 1] - NUMBER_PIXELS));
  return changes.flatMap((change, index) => {
    const { start, end } = periodOf(change);
    if (end < span.start || start > span.end) return [];
    const before = change.before.estimate.value;
    const after = change.after.estimate.value;
    const points = pointsBetween(before, after);
    const room = (middles[index + 1] ?? frame.right + 20) - middles[index];
    const size = counted(Number(points), 'point');
    const moves = after > before ? [`Rose ${size}`, `▲${points}`] : [`Fell ${size}`, `▼${points}`];
    const names = change.isOverturned ? ['Not borne out', '?'] : moves;
    return {
      number: index + 1,
      path: `M${x(start)},${bottom}V${top - rise}H${x(end)}V${bottom}`,
      middle: middles[index],
      name: names.find(({ length }) => length * LETTER_PIXELS + 20 <= room),
    };
  });
}

const stacksEveryClass = ({ measure: { question } }: ChartFigures): boolean =>
  !question.isMultiLabel && question.classes.length <= MAX_STACKED_CLASSES;

/** The parts of a volume bar, from the bottom: every class or, where they overlap or are many, the measured one and the rest. */
export function volumeLayers(chart: ChartFigures): { name: string; colour: string }[] {
  const { question, plus } = chart.measure;
  const layers = titlesOfClasses(question).map((name, index) => ({
    name: `${name} posts`,
    colour: classColour(question, index),
  }));
  return stacksEveryClass(chart) ? layers : [layers[plus], { name: 'all other posts', colour: 'var(--neutral)' }];
}

/** The top of the volume's scale: the next number with two significant figures, the second of them 0 or 5. */
export function volumeScale({ windows }: ChartFigures): number {
  const posts = Math.max(1, ...windows.map((window) => window.posts));
  const step = Math.max(1, 10 ** Math.floor(Math.log10(posts)) / 2);
  return Math.ceil(posts / step) * step;
}

/** The bars of one of `volumeLayers`, in a strip of `height` that stands on `base`. */
export function volumePath(chart: ChartFigures, layer: number, { x }: Frame, base: number, height: number): string {
  const { plus } = chart.measure;
  const max = volumeScale(chart);
  const heightOf = (posts: number): string => (base - (posts / max) * height).toFixed(1);
  const bars = chart.windows.map(({ posts, counts }, at) => {
    const stack = stacksEveryClass(chart) ? counts : [counts[plus], posts - counts[plus]];
    if (stack[layer] === 0) return '';
    const cell = cellOfWindow(chart, at);
    const parts = withoutGaps(cell, chart.gaps);
    const left = x(parts[0]?.start ?? cell.start);
    const right = x(parts.at(-1)?.end ?? cell.end);
    const below = sum(stack.slice(0, layer));
    const edge = Math.max(left + 1, right - (right - left > 5 ? 1 : 0));
    return `M${left},${heightOf(below)}V${heightOf(below + stack[layer])}H${edge}V${heightOf(below)}Z`;
  });
  return bars.join('');
}
