/** Finds changes in level by seeded binary segmentation, on posts and not on windows. docs/drift.md has the method. */

import { sum } from '../basics/lists';
import type { Period } from '../basics/time';
import type { Estimate } from '../metrics/intervals';
import { type Corrector, isOverturnedBy } from './corrector';
import { dailyCycle } from './daily-cycle';
import { estimateOf, type Measure, type Totals, tinyDifferenceOf } from './measure';
import { indexesIn } from './placed';
import { MIN_POSTS_A_SIDE, Scan } from './scan';
import type { IndependentPosts, Series } from './series';

/** The chance of any false change, shared between a look at the whole and looks at its halves, quarters and so on. */
const FALSE_ALARMS = { whole: 0.03, parts: 0.015 };
const MAX_CHANGES = { found: 200, kept: 20 };
/** A change lies across a gap where gaps fill this share of the time in which it may have happened. */
const GAP_SHARE = 0.25;

export interface Level extends Period {
  independentPosts: number;
  estimate: Estimate;
}

export interface Change {
  /** What changed. */
  measure: Measure;
  /** The first post after it. */
  at: number;
  /** Where it lies, nine times in ten. */
  likely: Period;
  /** Set where much of `likely` is a gap in collection, so that `at` says little. */
  isAcrossGap?: boolean;
  /** Set where a spot-check has turned the change round, or left next to nothing of it. */
  isOverturned?: boolean;
  /** A sentence, where the change is mostly one in the mix of languages. */
  languageShift?: string;
  before: Level;
  after: Level;
}

function levelOf(measure: Measure, totals: Totals, independentPosts: number, { start, end }: Period): Level {
  return { start, end, independentPosts, estimate: estimateOf(measure, totals, independentPosts) };
}

export function changeAt(
  scan: Scan,
  posts: IndependentPosts,
  from: number,
  cut: number,
  to: number,
  gaps: readonly Period[] = [],
): Change {
  const { measure } = posts;
  const placeBefore = (index: number): number => posts.placeAt(scan.counts[index] - 1);
  const placeAt = (index: number): number =>
    index < scan.last ? posts.placeAt(scan.counts[index]) : placeBefore(index) + 1;
  const level = (start: number, end: number): Level =>
    levelOf(measure, scan.totals(start, end), scan.size(start, end), { start: placeAt(start), end: placeAt(end) });
  const [earliest, , latest] = scan.locate(from, to);
  const likely = { start: placeBefore(Math.min(earliest, cut)), end: placeAt(Math.max(latest, cut)) };
  // Cuts lie some posts apart, so a change in a gap is found at the cut just before or just after the gap.
  const near = {
    start: placeAt(Math.max(from, Math.min(earliest, cut) - 1)),
    end: placeAt(Math.min(to, Math.max(latest, cut) + 1)),
  };
  const change = { measure, at: placeAt(cut), likely, before: level(from, cut), after: level(cut, to) };
  const crossed = gaps.filter(({ start, end }) => start >= near.start && end <= near.end);
  if (sum(crossed.map(({ start, end }) => end - start)) < GAP_SHARE * (near.end - near.start)) return change;
  const start = Math.min(likely.start, crossed[0].start);
  const end = Math.max(likely.end, crossed[crossed.length - 1].end);
  return { ...change, likely: { start, end }, isAcrossGap: true };
}

/** The surest cut between two others. Its `doubt` is its chance by luck over what it is allowed: under 1, it counts. */
function surestCut(scan: Scan, from: number, to: number): { cut: number; doubt: number } {
  const share = scan.size(from, to) / scan.size(0, scan.last);
  const depths = Math.floor(Math.log2(Math.min(to - from, scan.size(from, to) / (4 * MIN_POSTS_A_SIDE))));
  let best = { cut: from, doubt: Infinity, z: 0 };
  for (let depth = 0; depth <= Math.max(0, depths); depth++) {
    const parts = 2 ** (depth + 1) - 1;
    const allowed = share * (depth === 0 ? FALSE_ALARMS.whole : FALSE_ALARMS.parts / depths / parts);
    for (let part = 0; part < parts; part++) {
      const start = from + Math.round((part * (to - from)) / (parts + 1));
      const end = from + Math.round(((part + 2) * (to - from)) / (parts + 1));
      const candidate = scan.strongest(start, end);
      const doubt = scan.chanceOf(candidate, start, end) / allowed;
      if (doubt < best.doubt || (doubt === best.doubt && Math.abs(candidate.z) > best.z))
        best = { cut: candidate.cut, doubt, z: Math.abs(candidate.z) };
    }
  }
  return best;
}

function segment(scan: Scan): number[] {
  const stretch = (from: number, to: number): { from: number; to: number; cut: number; doubt: number } => ({
    from,
    to,
    ...surestCut(scan, from, to),
  });
  const stretches = [stretch(0, scan.last)];
  while (stretches.length <= MAX_CHANGES.found) {
    const surest = stretches.reduce((a, b) => (b.doubt < a.doubt ? b : a));
    if (surest.doubt >= 1) break;
    stretches.splice(stretches.indexOf(surest), 1, stretch(surest.from, surest.cut), stretch(surest.cut, surest.to));
  }
  return [0, ...stretches.map(({ to }) => to)];
}

/** Drops the cuts that their neighbours explain, the tiny ones beside larger, and the weakest of too many. */
function prune(scan: Scan, cuts: number[], tiny: number): void {
  while (cuts.length > 2) {
    const inner = cuts.slice(1, -1).map((cut, at) => {
      const from = cuts[at];
      const to = cuts[at + 2];
      const candidate = scan.strongest(from, to);
      const isTiny = Math.abs(scan.mean(cut, to) - scan.mean(from, cut)) < tiny;
      return {
        at: at + 1,
        z: Math.abs(scan.z(from, cut, to)),
        isTiny,
        isUnsure: scan.chanceOf(candidate, from, to) > FALSE_ALARMS.whole,
      };
    });
    const doomed = inner.filter(
      ({ isTiny, isUnsure }) => isUnsure || (isTiny && inner.length > 1) || inner.length > MAX_CHANGES.kept,
    );
    if (doomed.length === 0) return;
    cuts.splice(doomed.reduce((a, b) => (b.z < a.z ? b : a)).at, 1);
  }
}

export function findChanges(posts: IndependentPosts, axis: Series['axis'], gaps: readonly Period[] = []): Change[] {
  const scan = new Scan(posts, axis === 'time' ? dailyCycle(posts) : undefined);
  if (scan.last < 2) return [];
  const tiny = tinyDifferenceOf(posts.measure);
  const cuts = segment(scan);
  prune(scan, cuts, tiny);
  for (let at = 1; at < cuts.length - 1; at++) cuts[at] = scan.locate(cuts[at - 1], cuts[at + 1])[1];
  prune(scan, cuts, tiny);
  return cuts.slice(1, -1).map((cut, at) => changeAt(scan, posts, cuts[at], cut, cuts[at + 2], gaps));
}

/** The same changes, between levels that are corrected. They were found, and stay placed, by the model's labels. */
export function correctChanges(changes: Change[], posts: IndependentPosts, corrector: Corrector): Change[] {
  const levels = changes.flatMap(({ before, after }) => [before, after]);
  const runs = levels.map((level) => {
    const [from, to] = indexesIn(posts, level);
    return { from, to, effectiveSampleSize: level.independentPosts };
  });
  const corrected = corrector
    .runs(posts.measure, posts.rows, runs, true)
    .map((figures, at) => ({ ...levels[at], estimate: (figures ?? levels[at]).estimate }));
  return changes.map((change, at) => {
    const before = corrected[2 * at];
    const after = corrected[2 * at + 1];
    const found = change.after.estimate.value - change.before.estimate.value;
    const isOverturned = isOverturnedBy(posts.measure, found, after.estimate.value - before.estimate.value);
    return { ...change, before, after, isOverturned };
  });
}
