/** Finds short rises in the number of posts, at several scales of time. docs/drift.md has the method. */
import { evenSample, mean, median, sum } from '../basics/lists';
import { DAY, HOUR, MINUTE, type Period } from '../basics/time';
import { withoutGaps } from './gaps';
import { countBefore, countIn, indexesIn, type Placed } from './placed';
import { twoSidedTail } from './scan';
import { exposureOf, volumeCycle } from './volume-cycle';

const WIDTHS = [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 8 * HOUR, DAY, 7 * DAY];
const BINS = { min: 10, max: 5000 };
/** The chance of any false spike, shared among all bins of all widths. */
const FALSE_ALARMS = 0.045;
/** A spike has this many times the usual posts, and this many more. It runs on while its bins have `lasting` times. */
const SPIKE = { ratio: 2, extraPosts: 15, lasting: 1.5 };
/** The usual rate on one side of a bin is the median of this many, past the bin next to it. */
const NEIGHBOURS = { bins: 6, min: 3 };
/** A bin is also compared with the same time in this many days and weeks on each side. */
const REPEATS = { cycles: [DAY, 7 * DAY], steps: [-3, -2, -1, 1, 2, 3], min: 2 };
/** A bin that collection covered for less than this share of its length is left out. */
const MIN_COVERED_SHARE = 0.5;
/** The spread of the counts is fitted so that this share of the bins lie beyond this many standard errors. */
const SPREAD = { share: 0.2, z: 1.2816, maxBins: 600, minDispersion: 1e-4, maxDispersion: 100 };
const MAX_SPIKES = 20;
const MIN_POSTS_BEFORE = 500;

interface Rise extends Period {
  /** With a label or not, copies included. */
  posts: number;
  /** How many there would usually be. */
  expected: number;
}

export interface Spike extends Rise {
  /** The time just before it, with enough posts to compare it with. */
  before: Period;
}

interface Bin extends Period {
  posts: number;
  /** The time in which posts were collected, weighted by the daily cycle. */
  exposure: number;
  /** Undefined for an empty bin too, which may be a gap that was too short or too regular to be found. */
  rate?: number;
}

interface Candidate extends Rise {
  z: number;
}

/** The smallest step between two times, which is about a day where posts have only dates. */
function resolutionOf(posts: Placed): number {
  let resolution = Infinity;
  for (let index = 1; index < posts.rows.length && resolution >= MINUTE; index++)
    resolution = Math.min(resolution, posts.placeAt(index) - posts.placeAt(index - 1) || Infinity);
  return resolution;
}

function medianRate(bins: (Bin | undefined)[], min: number): number | undefined {
  const rates = bins.map((bin) => bin?.rate).filter((rate) => rate !== undefined);
  return rates.length >= min ? median(rates) : undefined;
}

/** The usual rates before and after a bin. Without the first no rise can be seen; the second may be yet to come. */
function ratesBeside(bins: Bin[], at: number): number[] {
  const before = medianRate(bins.slice(Math.max(0, at - 1 - NEIGHBOURS.bins), Math.max(0, at - 1)), NEIGHBOURS.min);
  const after = medianRate(bins.slice(at + 2, at + 2 + NEIGHBOURS.bins), NEIGHBOURS.min);
  return before === undefined ? [] : after === undefined ? [before] : [before, after];
}

/** The usual rates at the same time of other days and other weeks. */
function ratesInRepeats(binAt: Map<number, Bin>, { start, end }: Bin): number[] {
  return REPEATS.cycles.flatMap((cycle) => {
    const repeats = REPEATS.steps.map((step) => binAt.get(start + step * cycle));
    return (cycle > end - start && medianRate(repeats, REPEATS.min)) || [];
  });
}

/** Standard errors, on the scale where a count with the variance μ + `dispersion`·μ² has the variance 1. */
function residualOf(posts: number, expected: number, dispersion: number): number {
  const stabilised = (value: number): number => Math.asinh(Math.sqrt(dispersion * (value + 3 / 8)));
  return (2 * (stabilised(posts) - stabilised(expected))) / Math.sqrt(dispersion);
}

/** How much more than by chance the counts wander about their usual level. A few spikes do not move it. */
function fitDispersion(observations: { posts: number; expected: number }[]): number {
  let low = SPREAD.minDispersion;
  let high = SPREAD.maxDispersion;
  while (high > 1.1 * low) {
    const middle = Math.sqrt(low * high);
    const beyond = observations.filter(
      ({ posts, expected }) => Math.abs(residualOf(posts, expected, middle)) > SPREAD.z,
    );
    if (beyond.length > SPREAD.share * observations.length) low = middle;
    else high = middle;
  }
  return high;
}

/** Takes in the bins on both sides while they stay well above the usual rate. */
function widen(bins: Bin[], at: number, usualRate: number): Rise {
  const isRaised = (bin: Bin): boolean => (bin.rate ?? 0) >= SPIKE.lasting * usualRate;
  let first = at;
  let last = at;
  while (bins[first - 1]?.end === bins[first].start && isRaised(bins[first - 1])) first--;
  while (bins[last + 1]?.start === bins[last].end && isRaised(bins[last + 1])) last++;
  const raised = bins.slice(first, last + 1);
  return {
    start: bins[first].start,
    end: bins[last].end,
    posts: sum(raised.map(({ posts }) => posts)),
    expected: usualRate * sum(raised.map(({ exposure }) => exposure)),
  };
}

/** A spike must stand above both of its sides, and above the same time of other days and weeks. */
function spikesAmong(bins: Bin[], falseAlarms: number): Candidate[] {
  const filled = [...bins.keys()].filter((at) => bins[at].rate !== undefined);
  const sample = evenSample(filled, SPREAD.maxBins).flatMap((at) => {
    const beside = ratesBeside(bins, at);
    return beside.length > 0 ? { posts: bins[at].posts, expected: bins[at].exposure * mean(beside) } : [];
  });
  if (sample.length < BINS.min) return [];
  const dispersion = fitDispersion(sample);
  const binAt = new Map(bins.map((bin) => [bin.start, bin]));
  // A spread that was fitted on few bins is unsure, so the residuals have the tails of Student's t.
  const freedom = sample.length / 2;
  return filled.flatMap((at) => {
    const { posts, exposure } = bins[at];
    const standsAbove = (rates: number[]): boolean =>
      rates.every((rate) => posts >= Math.max(SPIKE.ratio * rate * exposure, rate * exposure + SPIKE.extraPosts));
    const beside = posts < SPIKE.extraPosts ? [] : ratesBeside(bins, at);
    if (beside.length === 0 || !standsAbove(beside)) return [];
    const usualRate = Math.max(...beside, ...ratesInRepeats(binAt, bins[at]));
    const residual = residualOf(posts, usualRate * exposure, dispersion);
    const z = Math.sqrt(freedom * Math.log(1 + residual ** 2 / freedom));
    const isSpike = standsAbove([usualRate]) && (twoSidedTail(z) / 2) * filled.length < falseAlarms;
    return isSpike ? { ...widen(bins, at, usualRate), z } : [];
  });
}

/** `posts` are in time order, and `span` is the time in which they were collected. The spikes come in order. */
export function findSpikes(posts: Placed, span: Period, gaps: readonly Period[] = []): Spike[] {
  const resolution = resolutionOf(posts);
  const hasOnlyDates = resolution > DAY / 2;
  // A bare date stands for its whole day. Its bins begin at noon, so that no change of the clocks puts two dates in one.
  const collected = hasOnlyDates ? { start: span.start - DAY / 2, end: span.end + DAY / 2 - 1 } : span;
  const coveredParts = (period: Period): Period[] => {
    const start = Math.max(period.start, collected.start);
    const parts = withoutGaps({ start, end: Math.min(period.end, collected.end) }, gaps);
    const covered = sum(parts.map((part) => part.end - part.start));
    return covered >= MIN_COVERED_SHARE * (period.end - period.start) ? parts : [];
  };
  const cycle =
    resolution > HOUR
      ? undefined
      : volumeCycle(span, (hour) => (coveredParts(hour).length > 0 ? countIn(posts, hour) : undefined));

  function binsOf(width: number): Bin[] {
    const origin = hasOnlyDates ? collected.start : Math.floor(span.start / width) * width;
    return Array.from({ length: Math.ceil((collected.end - origin) / width) }, (_, at) => {
      const bin = { start: origin + at * width, end: origin + (at + 1) * width };
      const parts = coveredParts(bin);
      const exposure = sum(parts.map((part) => (cycle ? exposureOf(part, cycle) : part.end - part.start)));
      const count = countIn(posts, bin);
      return {
        start: bin.start,
        end: bin.end,
        posts: count,
        exposure,
        rate: count > 0 && exposure > 0 ? count / exposure : undefined,
      };
    });
  }

  const widths = WIDTHS.filter((width) => {
    const bins = (span.end - span.start) / width;
    // Without a known cycle, an evening could not be told from a spike of several hours.
    const hidesCycle = cycle !== undefined || width <= HOUR || width >= DAY;
    return hidesCycle && width >= resolution && bins >= BINS.min && bins <= Math.min(BINS.max, 2 * posts.rows.length);
  });
  const candidates = widths.flatMap((width) => {
    // Where the time of day does not matter, a bin's neighbours may lie beyond a gap.
    const reachesOverGaps = cycle !== undefined || width >= DAY;
    const bins = binsOf(width).filter(({ rate }) => rate !== undefined || !reachesOverGaps);
    return spikesAmong(bins, FALSE_ALARMS / widths.length);
  });
  const spikes: Rise[] = [];
  for (const { z: _, ...spike } of candidates.sort((a, b) => b.z - a.z)) {
    if (spikes.length === MAX_SPIKES) break;
    if (!spikes.some(({ start, end }) => start <= spike.end && spike.start <= end)) spikes.push(spike);
  }
  return spikes
    .map((spike) => withTimeBefore(posts, hasOnlyDates ? onDates(posts, spike) : spike))
    .sort((a, b) => a.start - b.start);
}

function withTimeBefore(posts: Placed, spike: Rise): Spike {
  const first = countBefore(posts, spike.start) - Math.max(MIN_POSTS_BEFORE, spike.posts);
  return { ...spike, before: { start: posts.placeAt(Math.max(0, first)), end: spike.start } };
}

/** Moves a spike's ends from noon to the dates that it holds. */
function onDates(posts: Placed, spike: Rise): Rise {
  const [from, to] = indexesIn(posts, spike);
  const last = posts.placeAt(to - 1);
  const next = to < posts.rows.length ? posts.placeAt(to) : Infinity;
  return { ...spike, start: posts.placeAt(from), end: Math.min(next, last + DAY) };
}
