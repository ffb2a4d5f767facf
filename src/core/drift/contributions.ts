/** Splits the difference between two sets of posts among their parts, such as themes. docs/drift.md has the formulas. */
import { sum } from '../basics/lists';

/** What a post can add to a measure. */
export const VALUES = [-1, 0, 1] as const;

/** How many posts have each of `VALUES`. */
export type ValueCounts = number[];

/** One entry for the side that is the reference, such as the earlier period, and one for the side that is explained. */
export type BySide<T> = [before: T, after: T];

export const bySide = <T>(make: (side: 0 | 1) => T): BySide<T> => [make(0), make(1)];

export interface Contribution {
  /** Its part of the difference: `fromVolume` + `fromTone`. The parts of a partition add up to the whole. */
  points: number;
  /** From its having more or fewer of the posts, at its usual distance from the average. */
  fromVolume: number;
  /** From a change in its own measure. */
  fromTone: number;
  /** Of `points`. */
  standardError: number;
  /** Of each side's posts. */
  shares: BySide<number>;
  /** Standard errors between the two shares. */
  shareZ: number;
  /** Its measure, where it has posts. */
  levels: BySide<number | undefined>;
  /** For each of `VALUES`: how much the share of the posts that are the part's and have that value rose. */
  gains: number[];
  /** For each of `VALUES`: its part of `points`. */
  pointsByValue: number[];
}

const totalOf = (counts: ValueCounts): number => sum(VALUES.map((value, at) => value * counts[at]));

/** Standard errors between the shares of `counts` in `sizes`. */
export function shareZ(counts: BySide<number>, sizes: BySide<number>): number {
  const pooled = sum(counts) / sum(sizes);
  const difference = counts[1] / sizes[1] - counts[0] / sizes[0];
  return difference / Math.sqrt(pooled * (1 - pooled) * (1 / sizes[0] + 1 / sizes[1])) || 0;
}

/**
 * Kitagawa's decomposition, about the midpoint of the two sides' measures. A part's usual level is weighted by its two
 * shares, so that a theme that is new counts as volume, whatever its first few posts said. Neither side may be empty.
 * All points are multiplied by `scale`.
 */
export function contributionOf(part: BySide<ValueCounts>, whole: BySide<ValueCounts>, scale = 1): Contribution {
  const sizes = bySide((side) => sum(whole[side]));
  const counts = bySide((side) => sum(part[side]));
  const midpoint = (totalOf(whole[0]) / sizes[0] + totalOf(whole[1]) / sizes[1]) / 2;
  const moment = (side: number, power: number): number =>
    sum(VALUES.map((value, at) => part[side][at] * (value - midpoint) ** power)) / sizes[side];
  const shares = bySide((side) => counts[side] / sizes[side]);
  const points = moment(1, 1) - moment(0, 1);
  const usualDistance = (moment(0, 1) + moment(1, 1)) / sum(shares) || 0;
  const fromVolume = (shares[1] - shares[0]) * usualDistance;
  const gains = VALUES.map((_, at) => part[1][at] / sizes[1] - part[0][at] / sizes[0]);
  return {
    points: scale * points,
    fromVolume: scale * fromVolume,
    fromTone: scale * (points - fromVolume),
    standardError: scale * Math.sqrt(sum(bySide((side) => (moment(side, 2) - moment(side, 1) ** 2) / sizes[side]))),
    shares,
    shareZ: shareZ(counts, sizes),
    levels: bySide((side) => (counts[side] > 0 ? totalOf(part[side]) / counts[side] : undefined)),
    gains,
    pointsByValue: VALUES.map((value, at) => scale * gains[at] * (value - midpoint)),
  };
}

/** Rounds to whole multiples of `unit` that add up to the rounded sum, by the largest remainders. */
export function roundKeepingSum(values: readonly number[], unit: number): number[] {
  const units = values.map((value) => Math.floor(value / unit));
  const missing = Math.round(sum(values) / unit) - sum(units);
  const remainderOf = (at: number): number => values[at] / unit - units[at];
  const raised = [...values.keys()].sort((a, b) => remainderOf(b) - remainderOf(a)).slice(0, missing);
  return units.map((count, at) => (count + Number(raised.includes(at))) * unit);
}
