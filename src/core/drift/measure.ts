/** The one figure that a chart follows, and that changes are found in. */
import { percent, points } from '../basics/format';
import type { Label } from '../basics/identifiers';
import { describeEstimate, describeShare, type Estimate, netShare, share } from '../metrics/intervals';
import { classTitle, hasClass, infoOf, type QuestionInfo } from '../questions/question';

/** The share of the class `plus`, less that of the class `minus` if there is one. It is plain data. */
export interface Measure {
  question: QuestionInfo;
  plus: number;
  minus?: number;
}

/** The share of `measuredClass`. Without that class, the question's net figure or else the share of its first class. */
export function measureOf(question: QuestionInfo, measuredClass?: number): Measure {
  const classes =
    measuredClass !== undefined && measuredClass < question.classes.length ? { plus: measuredClass } : question.net;
  return { question: infoOf(question), ...(classes ?? { plus: 0 }) };
}

export const isNet = ({ minus }: Measure): boolean => minus !== undefined;

/** What a post adds to the measure: −1, 0 or 1. The measure of some posts is the mean of this. */
export const valueOfLabel = ({ question, plus, minus }: Measure, label: Label): number =>
  Number(hasClass(question, label, plus)) - Number(minus !== undefined && hasClass(question, label, minus));

/** Of the values of some posts: their sum, and how many of them are not 0. */
export interface Totals {
  sum: number;
  nonZero: number;
}

/** The measure of some posts, with the 95% range of `effectiveSampleSize` independent ones. */
export function estimateOf(
  measure: Measure,
  { sum, nonZero }: Totals,
  posts: number,
  effectiveSampleSize = posts,
): Estimate {
  return isNet(measure)
    ? netShare((nonZero - sum) / 2, (nonZero + sum) / 2, posts, effectiveSampleSize)
    : share(sum, posts, effectiveSampleSize);
}

/** As `estimateOf`, from how many of the posts have each class. */
export function estimateOfCounts(
  measure: Measure,
  counts: readonly number[],
  posts: number,
  effectiveSampleSize = posts,
): Estimate {
  const gained = counts[measure.plus];
  const lost = measure.minus === undefined ? 0 : counts[measure.minus];
  return estimateOf(measure, { sum: gained - lost, nonZero: gained + lost }, posts, effectiveSampleSize);
}

/** Every measure is at most 1. */
export const lowestValueOf = (measure: Measure): number => (isNet(measure) ? -1 : 0);

/** A smaller difference is called tiny. A share has half the range of a net figure. */
export const tinyDifferenceOf = (measure: Measure): number => (isNet(measure) ? 0.03 : 0.015);

/** Such as "Net sentiment" or "Share of “joy”". */
export function nameMeasure(measure: Measure): string {
  const { question, plus } = measure;
  return isNet(measure)
    ? `Net ${question.title.replace(/^./, (initial) => initial.toLowerCase())}`
    : `Share of “${classTitle(question, plus)}”`;
}

/** The name, and how a net figure is worked out. */
export function defineMeasure(measure: Measure): string {
  const { question, plus, minus } = measure;
  if (minus === undefined) return nameMeasure(measure);
  return `${nameMeasure(measure)} (${question.classes[plus]} minus ${question.classes[minus]} share, in points)`;
}

/** A net figure is in points with its sign, and a share is a percentage. */
export const formatValue = (measure: Measure, value: number, digits = 0): string =>
  isNet(measure) ? points(value, digits) : percent(value, digits);

export const formatEstimate = (measure: Measure, estimate: Estimate): string =>
  isNet(measure) ? describeEstimate(estimate) : describeShare(estimate);
