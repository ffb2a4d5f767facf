/** A measure in which each post counts by its likes, its reposts or its author's followers. */
import type { Rows } from '../basics/identifiers';
import { estimateOf, valueOfLabel } from '../drift/measure';
import type { Sample } from '../drift/series';
import type { Timeline } from '../drift/timeline';
import type { Estimate } from '../metrics/intervals';
import type { ReachKind } from '../query/query';
import { numbersOfRows } from '../table/cells';

export interface WeightedFigure {
  /** The sum of the weights. */
  total: number;
  /** How many independent posts of equal weight would tell as much. */
  effectiveSampleSize: number;
  /** Undefined where no post has any weight. */
  estimate?: Estimate;
}

/**
 * For each of `rows`, its count, or 0 where it has none. X gives every retweet the repost count of its original, so
 * among the copies of a post only the largest count of reposts is kept.
 */
export function reachOfRows({ table, clusters }: Timeline, rows: Rows, kind: ReachKind): Float64Array {
  const counts = numbersOfRows(table, rows, { reach: kind });
  for (let at = 0; at < counts.length; at++)
    if (!(counts[at] > 0 && counts[at] <= Number.MAX_SAFE_INTEGER)) counts[at] = 0;
  if (kind !== 'reposts') return counts;
  const largestAt = new Int32Array(clusters.count + 1).fill(-1);
  for (let at = 0; at < rows.length; at++) {
    const cluster = clusters.ofRow[rows[at]];
    if (cluster === 0) continue;
    const other = largestAt[cluster];
    if (other >= 0 && counts[other] >= counts[at]) counts[at] = 0;
    else {
      if (other >= 0) counts[other] = 0;
      largestAt[cluster] = at;
    }
  }
  return counts;
}

/** Σ(weight of posts that move together)². Groups are numbered from 1, and 0 is a post by itself. */
function squaredWeights(weights: Float64Array, groupCount: number, groupOf: (at: number) => number): number {
  const totals = new Float64Array(groupCount + 1);
  let squares = 0;
  for (let at = 0; at < weights.length; at++) {
    const group = groupOf(at);
    squares += weights[at] * (weights[at] + 2 * totals[group]);
    if (group > 0) totals[group] += weights[at];
  }
  return squares;
}

/**
 * The range is that of Kish's effective sample size, so a figure that rests on a few viral posts says so. Copies move
 * together, as everywhere; by followers, so do all the posts of one account, which reach the same people.
 */
export function weightedFigure(timeline: Timeline, sample: Sample, kind: ReachKind | 'posts'): WeightedFigure {
  const { measure, rows, labels, representatives } = sample;
  const weights = kind === 'posts' ? new Float64Array(rows.length).fill(1) : reachOfRows(timeline, rows, kind);
  const totals = { sum: 0, nonZero: 0 };
  let total = 0;
  for (let at = 0; at < rows.length; at++) {
    const value = valueOfLabel(measure, labels[at]) * weights[at];
    total += weights[at];
    totals.sum += value;
    totals.nonZero += Math.abs(value);
  }
  if (total === 0) return { total, effectiveSampleSize: 0 };
  const ofCopies = squaredWeights(weights, rows.length, (at) => representatives[at]);
  const ofAccounts =
    kind === 'followers' ? squaredWeights(weights, timeline.authorCount, (at) => timeline.authors[rows[at]]) : 0;
  const effectiveSampleSize = total ** 2 / Math.max(ofCopies, ofAccounts);
  return { total, effectiveSampleSize, estimate: estimateOf(measure, totals, total, effectiveSampleSize) };
}
