/** Tests whether some posts stand above or below others by more than chance. */
import { MIN_TESTED_POSTS } from '../table/groups';
import { isOverturnedBy } from './corrector';
import type { Measure } from './measure';
import { twoSidedTail } from './scan';
import type { Summary } from './summary';

/** The chance that any of a list's or a heat map's marks is false. */
const FALSE_MARKS = 0.05;

/** Undefined where the difference is within chance. */
export type Standing = 'above' | 'below' | undefined;

/** Of some posts whose values are −1, 0 or 1. */
export interface Moments {
  posts: number;
  sum: number;
  nonZero: number;
  /** Σ(posts that move together)², which is `posts` where all are independent. */
  squaredSizes: number;
}

const squaredSizesOf = ({ posts, effectiveSampleSize }: Summary): number => posts ** 2 / effectiveSampleSize || 0;

export function momentsOf({ plus, minus }: Measure, summary: Summary): Moments {
  const gained = summary.counts[plus];
  const lost = minus === undefined ? 0 : summary.counts[minus];
  return { posts: summary.posts, sum: gained - lost, nonZero: gained + lost, squaredSizes: squaredSizesOf(summary) };
}

/** The posts of `whole` that are not in `part`. */
export function restOf(whole: Moments, part: Moments): Moments {
  const posts = whole.posts - part.posts;
  const squaredSizes = Math.max(posts, whole.squaredSizes - part.squaredSizes);
  return { posts, sum: whole.sum - part.sum, nonZero: whole.nonZero - part.nonZero, squaredSizes };
}

/**
 * A z-test on the effective sample sizes, with Bonferroni's allowance for the number of `comparisons`. The variance
 * grows with the difference, as in Bernstein's inequality, so that a few posts of a rare class prove nothing.
 */
export function standingOf(tested: Moments, others: Moments, comparisons: number): Standing {
  const sizes = [tested, others].map(({ posts, squaredSizes }) => (posts > 0 ? posts ** 2 / squaredSizes : 0));
  if (Math.min(...sizes) < MIN_TESTED_POSTS) return undefined;
  const posts = tested.posts + others.posts;
  const difference = tested.sum / tested.posts - others.sum / others.posts;
  const variance = (tested.nonZero + others.nonZero) / posts - ((tested.sum + others.sum) / posts) ** 2;
  const z = difference / Math.sqrt((variance + Math.abs(difference) / 3) * (1 / sizes[0] + 1 / sizes[1]));
  if (!(twoSidedTail(z) * Math.max(1, comparisons) < FALSE_MARKS)) return undefined;
  return difference > 0 ? 'above' : 'below';
}

/** A part against the rest of its whole. The test is on the labels, so a spot-check may since have overturned it. */
export function standingWithin(measure: Measure, part: Summary, whole: Summary, comparisons: number): Standing {
  const moments = momentsOf(measure, part);
  const rest = restOf(momentsOf(measure, whole), moments);
  const standing = standingOf(moments, rest, comparisons);
  if (!standing || !part.correction || !part.estimate || !whole.estimate) return standing;
  const byLabels = moments.sum / moments.posts - rest.sum / rest.posts;
  const corrected = ((part.estimate.value - whole.estimate.value) * whole.posts) / rest.posts;
  return isOverturnedBy(measure, byLabels, corrected) ? undefined : standing;
}
