/** Says whether two periods, or two groups, really differ. */
import { points } from '../basics/format';
import type { Row } from '../basics/identifiers';
import type { Period } from '../basics/time';
import { differenceOf, type Estimate } from '../metrics/intervals';
import { type BySide, bySide } from './contributions';
import { isOverturnedBy } from './corrector';
import { measureWindows } from './drift';
import type { FilteredView } from './filtered-view';
import { type GroupedFilter, withGroup, withOtherGroups } from './group-filter';
import { nameGroup } from './group-ranking';
import { estimateOf, formatValue, lowestValueOf, type Measure, nameMeasure, tinyDifferenceOf } from './measure';
import { indexesIn, placed } from './placed';
import { MIN_POSTS_A_SIDE } from './scan';
import { type IndependentPosts, independentPostsOf, type Series, sampleOf, totalsOf } from './series';
import type { Spike } from './spikes';
import { describeMove, sizeOfMove } from './wording';

/** A difference whose range is wider than this share of the measure's whole scale is not known at all. */
const VAGUE_SHARE = 0.35;
/** Copies and floods explain a difference when they move the measure by this much, and are at least this many. */
const FLOODED = { difference: 0.05, posts: 10 };

/** The group `value` of `by`, against another group or, without `against`, against all other posts. */
export interface GroupPair {
  by: string;
  value: string;
  against?: string;
}

/** Of two periods, the earlier is "before", whichever is given first. A spike is compared with the time before it. */
export type Compared = [Period, Period] | GroupPair | Spike;

export interface ComparedSide {
  /** With `period`, it chooses the side's posts. */
  filter: GroupedFilter;
  period?: Period;
  /** Set for a group. */
  name?: string;
  independentPosts: number;
  estimate: Estimate;
}

export interface Comparison {
  measure: Measure;
  sides: BySide<ComparedSide>;
  /** The measures differ beyond chance, and that is what is explained. Otherwise, and for a spike, the volume is. */
  isClear: boolean;
  /** The labels differ beyond chance, and a spot-check has corrected the size of that difference. */
  isCorrected: boolean;
  sentence: string;
}

/** A comparison, with the independent posts of each side. */
export interface ComparedPosts {
  comparison: Comparison;
  posts: BySide<IndependentPosts>;
}

/** The earlier first. Of two that start together, the one that ends first is the earlier. */
export const inTimeOrder = <T extends Period>(periods: readonly T[]): T[] =>
  periods.toSorted((a, b) => a.start - b.start || a.end - b.end);

const levelOfPosts = ({ measure, values }: IndependentPosts): Estimate =>
  estimateOf(measure, totalsOf(values, 0, values.length), values.length);

/** Names the copies and floods that make two periods seem to differ, where they do. */
function floodBehind(series: Series, periods: Period[], posts: BySide<IndependentPosts>): string | undefined {
  const [allBefore, allAfter] = measureWindows({ ...series, corrector: undefined }, periods);
  const dependentPosts = allBefore.posts + allAfter.posts - posts[0].rows.length - posts[1].rows.length;
  const seeming = (allAfter.estimate?.value ?? 0) - (allBefore.estimate?.value ?? 0);
  const real = levelOfPosts(posts[1]).value - levelOfPosts(posts[0]).value;
  if (!(dependentPosts >= FLOODED.posts && Math.abs(seeming) - Math.abs(real) > FLOODED.difference)) return undefined;
  const [burst] = series.bursts
    .filter(({ at }) => periods.some(({ start, end }) => at >= start && at < end))
    .sort((a, b) => b.posts - a.posts);
  if (!burst || burst.posts * 2 <= dependentPosts) return 'Copies and floods make';
  return burst.kind === 'post' ? 'One viral post makes' : 'One account makes';
}

function describeGap(measure: Measure, [before, after]: BySide<ComparedSide>): string {
  const from = before.estimate.value;
  const to = after.estimate.value;
  if (after.name === undefined) return describeMove(measure, from, to);
  const { size, digits } = sizeOfMove(measure, from, to);
  const levels = `${formatValue(measure, to, digits)} against ${formatValue(measure, from, digits)}`;
  return `${nameMeasure(measure)} is ${size} points ${to > from ? 'higher' : 'lower'} for ${after.name} than for ${before.name}, ${levels}`;
}

type SideChoice = Pick<ComparedSide, 'filter' | 'period' | 'name'>;

/** The labels decide whether there is a difference. `corrected` estimates give its size, and may overturn it. */
function comparisonOf(
  choices: BySide<SideChoice>,
  posts: BySide<IndependentPosts>,
  corrected: (Estimate | undefined)[] = [],
  flood?: string,
): Comparison {
  const { measure } = posts[0];
  const levels = posts.map(levelOfPosts);
  const { value, low, high } = differenceOf(levels[0], levels[1]);
  const [before, after] = corrected;
  const estimates = before && after ? [before, after] : levels;
  const isSure = low > 0 || high < 0;
  const isOverturned = isSure && isOverturnedBy(measure, value, estimates[1].value - estimates[0].value);
  const isCorrected = isSure && estimates !== levels && !isOverturned;
  const sides = bySide((side) => ({
    ...choices[side],
    independentPosts: posts[side].rows.length,
    estimate: estimates[side],
  }));
  const isVague = !isSure && high - low > VAGUE_SHARE * (1 - lowestValueOf(measure));
  const isTooFew = isVague || sides.some(({ independentPosts }) => independentPosts < MIN_POSTS_A_SIDE);

  function describe(): string {
    if (flood && !isSure) return `${flood} the difference. With those counted once, there is no clear change.`;
    if (isTooFew) return 'There are too few posts to tell.';
    if (isOverturned) return 'The labels differ, but the spot-check does not bear that out.';
    const tiny = tinyDifferenceOf(measure);
    const digits = Math.abs(value) < tiny ? 1 : 0;
    const range = `95% range ${points(low, digits)} to ${points(high, digits)}`;
    if (isSure) return `${describeGap(measure, sides)} (${isCorrected ? 'corrected by the spot-check' : range}).`;
    return `${Math.max(-low, high) < tiny ? 'Any difference is tiny' : 'There is no clear difference'} (${range}).`;
  }
  return { measure, sides, isClear: isSure && !isTooFew && !isOverturned, isCorrected, sentence: describe() };
}

/** The levels are those of the changes, so that a change and its explanation give the same figures. */
function comparePeriods(filtered: FilteredView, filter: GroupedFilter, given: [Period, Period]): ComparedPosts {
  const series = filtered.series(filter, true);
  const periods = inTimeOrder(given).map(({ start, end }) => ({ start, end }));
  const posts = bySide((side) => independentPostsOf(series, periods[side]));
  const all = series.corrector && independentPostsOf(series);
  const runs = all
    ? periods
        .map((period) => indexesIn(all, period))
        .map(([from, to]) => ({ from, to, effectiveSampleSize: to - from }))
    : [];
  const corrected = all && series.corrector?.runs(series.measure, all.rows, runs, true);
  const choices = bySide((side) => ({ filter, period: periods[side] }));
  const estimates = corrected?.map((figures) => figures?.estimate);
  return { posts, comparison: comparisonOf(choices, posts, estimates, floodBehind(series, periods, posts)) };
}

/** Each group is corrected as it is in the list of groups. */
function compareGroups(filtered: FilteredView, filter: GroupedFilter, pair: GroupPair): ComparedPosts {
  const { timeline } = filtered;
  const { by, value, against } = pair;
  const measure = filtered.measure(filter);
  const choices: BySide<SideChoice> = [
    against === undefined
      ? { filter: withOtherGroups(filter, by, value), name: 'all other posts' }
      : { filter: withGroup(filter, by, against), name: nameGroup(against) },
    { filter: withGroup(filter, by, value), name: nameGroup(value) },
  ];
  const placeOf = (row: Row): number => timeline.placeOf(row);
  const samples = choices.map((choice) => {
    const sample = sampleOf(timeline, timeline.inOrderWithUndated(filtered.rows(choice.filter)), measure, true);
    return { ...filtered.corrected(sample, choice.filter), ...placed(timeline, sample.rows), placeOf };
  });
  const posts = bySide((side) => independentPostsOf(samples[side]));
  const corrected = posts.map(({ rows }, side) => samples[side].corrector?.all(measure, rows, rows.length)?.estimate);
  return { posts, comparison: comparisonOf(choices, posts, corrected) };
}

/** Copies and floods count once, and a post with text and a picture counts as its text does. */
export function compareSides(filtered: FilteredView, filter: GroupedFilter, compared: Compared): ComparedPosts {
  if (Array.isArray(compared)) return comparePeriods(filtered, filter, compared);
  if ('by' in compared) return compareGroups(filtered, filter, compared);
  const { comparison, posts } = comparePeriods(filtered, filter, [compared.before, compared]);
  return { comparison: { ...comparison, isClear: false }, posts };
}
