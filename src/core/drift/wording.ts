/** Changes and comparisons in plain sentences. */

import { count, counted, duration, periodIn, timeIn } from '../basics/format';
import type { Period } from '../basics/time';
import { DAY, HOUR } from '../basics/time';
import { classTitle } from '../questions/question';
import type { Change } from './changes';
import type { Burst } from './independence';
import { formatValue, isNet, type Measure, tinyDifferenceOf } from './measure';
import type { Series } from './series';
import type { Spike } from './spikes';

/** How the places of a series are read. */
export interface Axis {
  axis: Series['axis'];
  zone: string;
}

export function describePlace({ axis, zone }: Axis, place: number): string {
  return axis === 'rows' ? `post ${count(Math.round(place))}` : timeIn(zone, 'full', place);
}

export function describePeriod({ axis, zone }: Axis, period: Period): string {
  if (axis === 'rows') return `posts ${count(Math.ceil(period.start))} to ${count(Math.ceil(period.end) - 1)}`;
  const isShort = period.end - period.start < HOUR / 12;
  return isShort
    ? [period.start, period.end].map((time) => timeIn(zone, 'second', time)).join(' to ')
    : periodIn(zone, period);
}

/** The difference of two values as they are shown, so that the reader's own sum agrees. */
export const pointsBetween = (before: number, after: number, digits = 0): string =>
  Math.abs(+(after * 100).toFixed(digits) - +(before * 100).toFixed(digits)).toFixed(digits);

/** In points. A tiny one has a decimal. */
export function sizeOfMove(measure: Measure, before: number, after: number): { size: string; digits: number } {
  const digits = Math.abs(after - before) < tinyDifferenceOf(measure) ? 1 : 0;
  return { size: pointsBetween(before, after, digits), digits };
}

/** The start of a sentence, such as "Sentiment fell by 12 points, from +20 to +8". */
export function describeMove(measure: Measure, before: number, after: number): string {
  const { question, plus } = measure;
  const subject = isNet(measure) ? question.title : `The share of “${classTitle(question, plus)}”`;
  const { size, digits } = sizeOfMove(measure, before, after);
  const levels = `from ${formatValue(measure, before, digits)} to ${formatValue(measure, after, digits)}`;
  return `${subject} ${after > before ? 'rose' : 'fell'} by ${digits > 0 ? 'a tiny ' : ''}${size} points, ${levels}`;
}

export function describeWhen(on: Axis, { at, likely, isAcrossGap }: Change): string {
  if (isAcrossGap)
    return `between ${describePlace(on, likely.start)} and ${describePlace(on, likely.end)}, across a gap in collection`;
  const isVague = on.axis === 'time' && likely.end - likely.start > 2 * DAY;
  return `around ${isVague ? timeIn(on.zone, 'date', at) : describePlace(on, at)}`;
}

export function describeChange(on: Axis, change: Change): string {
  if (change.isOverturned)
    return `The labels change ${describeWhen(on, change)}, but the spot-check does not bear that out.`;
  const { measure, before, after, languageShift } = change;
  const sentence = `${describeMove(measure, before.estimate.value, after.estimate.value)}, ${describeWhen(on, change)}.`;
  return languageShift ? `${sentence} ${languageShift}` : sentence;
}

/** For a step that is longer than its window. */
export const describeSkipped = (posts: number): string =>
  `The step is longer than the window, so ${counted(posts, 'scored post')} ${posts === 1 ? 'is' : 'are'} in no window.`;

export function describeBurst(on: Axis, { kind, posts, at }: Burst): string {
  return `${kind === 'post' ? `A viral post: ${count(posts)} copies` : `One account: ${count(posts)} posts`}, most from ${describePlace(on, at)} on.`;
}

export function describeSpike(on: Axis, spike: Spike): string {
  const ratio = spike.posts / spike.expected;
  const times = ratio < 10 ? ratio.toFixed(1) : count(Math.round(ratio));
  const size = `${counted(spike.posts, 'post')} in ${duration((spike.end - spike.start) / 1000)}`;
  return `Volume spiked from ${describePlace(on, spike.start)}: ${size}, ${times} times the usual.`;
}
