import { percent, points } from '../basics/format';

/** Every interval here is a 95% one. */
export const Z = 1.959964;

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** Wilson's score interval. Where the posts are not independent, `effectiveSampleSize` is less than `total`. */
export function share(count: number, total: number, effectiveSampleSize = total): Estimate {
  const value = count / total;
  const effectiveCount = count * (effectiveSampleSize / total);
  const centre = (effectiveCount + (Z * Z) / 2) / (effectiveSampleSize + Z * Z);
  const half = (Z * Math.sqrt(effectiveCount * (1 - value) + (Z * Z) / 4)) / (effectiveSampleSize + Z * Z);
  return { value, low: Math.max(0, Math.min(value, centre - half)), high: Math.min(1, Math.max(value, centre + half)) };
}

/** Positive minus negative share. One more post of each sign keeps small counts honest (Bonett and Price 2012). */
export function netShare(negative: number, positive: number, total: number, effectiveSampleSize = total): Estimate {
  const value = (positive - negative) / total;
  const weight = effectiveSampleSize / total;
  const size = effectiveSampleSize + 2;
  const centre = ((positive - negative) * weight) / size;
  const half = Z * Math.sqrt((((positive + negative) * weight + 2) / size - centre ** 2) / size);
  return {
    value,
    low: Math.max(-1, Math.min(value, centre - half)),
    high: Math.min(1, Math.max(value, centre + half)),
  };
}

/** `after` less `before`, by Newcombe's way of joining two intervals. */
export function differenceOf(before: Estimate, after: Estimate): Estimate {
  const value = after.value - before.value;
  return {
    value,
    low: value - Math.hypot(after.value - after.low, before.high - before.value),
    high: value + Math.hypot(after.high - after.value, before.value - before.low),
  };
}

/** A normal interval, kept from `min` to 1. */
export function around(value: number, variance: number, min = 0): Estimate {
  const kept = Math.min(1, Math.max(min, value));
  const half = Z * Math.sqrt(variance);
  return { value: kept, low: Math.max(min, kept - half), high: Math.min(1, kept + half) };
}

/** Adds an independent error of `allowance` either way to a range, which is kept from `min` to 1. */
export function widened({ value, low, high }: Estimate, allowance: number, min = 0): Estimate {
  return {
    value,
    low: Math.max(min, value - Math.hypot(value - low, allowance)),
    high: Math.min(1, value + Math.hypot(high - value, allowance)),
  };
}

export const halfWidth = ({ low, high }: Estimate): number => (high - low) / 2;

/** How many more labels would bring the widest of these 95% ranges down to `precision` either way. */
export function labelsNeeded(estimates: readonly Estimate[], labels: number, posts: number, precision: number): number {
  if (labels >= posts) return 0;
  const spread = Math.max(...estimates.map(halfWidth)) ** 2 / (1 / labels - 1 / posts);
  return Math.max(0, Math.ceil(1 / (precision ** 2 / spread + 1 / posts)) - labels);
}

export const describeEstimate = ({ value, low, high }: Estimate): string =>
  `${points(value)} points (${points(low)} to ${points(high)})`;

export const describeShare = ({ value, low, high }: Estimate): string =>
  `${percent(value)} (${percent(low)} to ${percent(high)})`;
