/** Says whether two periods really differ. */
import { points } from '../basics/format';
import type { Period } from '../basics/time';
import { differenceOf } from '../metrics/intervals';
import { type Level, levelOf } from './changes';
import { measureWindows } from './drift';
import { lowestValueOf, type Measure, tinyDifferenceOf } from './measure';
import { MIN_POSTS_A_SIDE } from './scan';
import { independentPostsOf, type Series, totalsOf } from './series';
import { describeMove } from './wording';

/** A difference whose range is wider than this share of the measure's whole scale is not known at all. */
const VAGUE_SHARE = 0.35;
/** Copies and floods explain a difference when they move the measure by this much, and are at least this many. */
const FLOODED = { difference: 0.05, posts: 10 };

export interface Comparison {
  measure: Measure;
  before: Level;
  after: Level;
  sentence: string;
}

/** The earlier first. Of two that start together, the one that ends first is the earlier. */
export const inTimeOrder = <T extends Period>(periods: readonly T[]): T[] =>
  periods.toSorted((a, b) => a.start - b.start || a.end - b.end);

/** Names the copies and floods that make two levels seem to differ, where they do. */
function floodBehind(series: Series, before: Level, after: Level): string | undefined {
  const [allBefore, allAfter] = measureWindows({ ...series, corrector: undefined }, [before, after]);
  const dependentPosts = allBefore.posts + allAfter.posts - before.independentPosts - after.independentPosts;
  const seeming = (allAfter.estimate?.value ?? 0) - (allBefore.estimate?.value ?? 0);
  const real = after.estimate.value - before.estimate.value;
  if (!(dependentPosts >= FLOODED.posts && Math.abs(seeming) - Math.abs(real) > FLOODED.difference)) return undefined;
  const [burst] = series.bursts
    .filter(({ at }) => [before, after].some(({ start, end }) => at >= start && at < end))
    .sort((a, b) => b.posts - a.posts);
  if (!burst || burst.posts * 2 <= dependentPosts) return 'Copies and floods make';
  return burst.kind === 'post' ? 'One viral post makes' : 'One account makes';
}

function describeDifference(series: Series, before: Level, after: Level): string {
  const { measure } = series;
  const { value, low, high } = differenceOf(before.estimate, after.estimate);
  const isSure = low > 0 || high < 0;
  const flood = !isSure && floodBehind(series, before, after);
  if (flood) return `${flood} the difference. With those counted once, there is no clear change.`;
  const isVague = !isSure && high - low > VAGUE_SHARE * (1 - lowestValueOf(measure));
  if (isVague || Math.min(before.independentPosts, after.independentPosts) < MIN_POSTS_A_SIDE)
    return 'There are too few posts to tell.';
  const tiny = tinyDifferenceOf(measure);
  const digits = Math.abs(value) < tiny ? 1 : 0;
  const range = `95% range ${points(low, digits)} to ${points(high, digits)}`;
  if (isSure) return `${describeMove(measure, before.estimate.value, after.estimate.value)} (${range}).`;
  return Math.max(-low, high) < tiny
    ? `Any difference is tiny (${range}).`
    : `There is no clear difference (${range}).`;
}

/** The earlier period is "before", whichever is given first. */
export function comparePeriods(series: Series, periods: [Period, Period]): Comparison {
  const { measure } = series;
  const [before, after] = inTimeOrder(periods).map((period) => {
    const { values } = independentPostsOf(series, period);
    return levelOf(measure, totalsOf(values, 0, values.length), values.length, period);
  });
  return { measure, before, after, sentence: describeDifference(series, before, after) };
}
