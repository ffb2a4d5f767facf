/** Finds where a timeline's posts really lie: their bulk, and the gaps in their collection. docs/drift.md has the rules. */
import { DAY, HOUR, MINUTE, type Period } from '../basics/time';
import { countBefore, indexesIn, type Placed } from './placed';

/** This share of the posts at each end may be strays. A file with fewer posts has none. */
const STRAYS = { share: 0.02, minPosts: 20 };
const MIN_POSTS_FOR_GAPS = 200;
/** A gap lasts an hour or, in a short file, this share of it; and never under five minutes. */
const MIN_GAP = { usual: HOUR, share: 0.02, atAnyRate: 5 * MINUTE };
/** The rate on each side of a silence is taken from this many posts. */
const POSTS_A_SIDE = 30;
/** A silence is a gap only where this many posts are missing, by the rate beside it and by the same hours on other days. */
const MIN_MISSING = { byRate: 50, byOtherDays: 20 };
const DAYS_COMPARED = [-4, -3, -2, -1, 1, 2, 3, 4];

/** From the first to just past the last post, less those that lie further from the rest than the rest are long. */
export function findBulk(posts: Placed): Period {
  const { length } = posts.rows;
  const trimmed = length < STRAYS.minPosts ? 0 : Math.ceil(length * STRAYS.share);
  const first = posts.placeAt(trimmed);
  const last = posts.placeAt(length - 1 - trimmed);
  const reach = Math.max(DAY, last - first);
  const [from, to] = indexesIn(posts, { start: first - reach, end: last + reach + 1 });
  return { start: posts.placeAt(from), end: posts.placeAt(to - 1) + 1 };
}

/** Posts a millisecond, on the slower side of the silence that ends at the post `index`. */
function rateBeside(posts: Placed, index: number): number {
  const { length } = posts.rows;
  const lastBefore = posts.placeAt(index - 1);
  const firstAfter = posts.placeAt(index);
  // Many posts may share a time, so each side reaches at least to another time.
  const earlier = Math.min(index - POSTS_A_SIDE, countBefore(posts, lastBefore) - 1);
  const later = Math.max(index + POSTS_A_SIDE, countBefore(posts, firstAfter + 0.5));
  if (earlier < 0 || later >= length) return 0;
  const postsBefore = index - countBefore(posts, posts.placeAt(earlier) + 0.5);
  const postsAfter = countBefore(posts, posts.placeAt(later)) - index;
  return Math.min(
    postsBefore / (lastBefore - posts.placeAt(earlier)),
    postsAfter / (posts.placeAt(later) - firstAfter),
  );
}

/** Whether the same hours are nearly as empty in other cycles, as nights and weekends are. */
function recurs(posts: Placed, bulk: Period, { start, end }: Period, cycle: number, resolution: number): boolean {
  const shift = Math.ceil((end - start) / cycle) * cycle;
  const others = DAYS_COMPARED.map((times) => ({ start: start + times * shift, end: end + times * shift })).filter(
    (other) => other.start >= bulk.start && other.end <= bulk.end,
  );
  // Nights do not all begin and end at one time. A single other night is too little to allow for that.
  const margin = others.length > 1 ? (end - start - resolution) / 10 : 0;
  const counts = others
    .map((other) => countBefore(posts, other.end - margin) - countBefore(posts, other.start + margin))
    .sort((a, b) => a - b);
  return counts.length > 0 && counts[counts.length >> 1] < MIN_MISSING.byOtherDays;
}

/** The posts that come at least `minLength` after the one before. It leaps over the stretches where posts are dense. */
function findSilences(posts: Placed, from: number, to: number, minLength: number): number[] {
  const silences: number[] = [];
  for (let index = from; index < to - 1; ) {
    const beyond = countBefore(posts, posts.placeAt(index) + minLength);
    if (beyond === index + 1) silences.push(beyond);
    index = Math.max(index + 1, beyond - 1);
  }
  return silences;
}

/** The periods with no posts where there should be many, in order. */
export function findGaps(posts: Placed, bulk: Period): Period[] {
  const [from, to] = indexesIn(posts, bulk);
  if (to - from < MIN_POSTS_FOR_GAPS) return [];
  const minLength = Math.max(MIN_GAP.atAnyRate, Math.min(MIN_GAP.usual, MIN_GAP.share * (bulk.end - bulk.start)));
  const silences = findSilences(posts, from, to, minLength);
  if (silences.length === 0) return [];
  // A bare date stands for its whole day, and a time that is rounded for its whole hour or minute.
  let resolution = Infinity;
  for (let index = from + 1, last = posts.placeAt(from); index < to; index++) {
    const place = posts.placeAt(index);
    if (place > last) resolution = Math.min(resolution, place - last);
    last = place;
  }
  return silences.flatMap((index) => {
    const silence = { start: posts.placeAt(index - 1) + resolution, end: posts.placeAt(index) };
    const length = silence.end - silence.start;
    // Days and months are not all of one length.
    const isGap =
      length > resolution / 2 &&
      length * rateBeside(posts, index) >= MIN_MISSING.byRate &&
      ![DAY, 7 * DAY].some((cycle) => recurs(posts, bulk, silence, cycle, resolution));
    return isGap ? [silence] : [];
  });
}

/** The parts of a period that lie in none of the gaps, which are in order. */
export function withoutGaps({ start, end }: Period, gaps: readonly Period[]): Period[] {
  const inside = gaps.filter((gap) => gap.end > start && gap.start < end);
  return [start, ...inside.map((gap) => gap.end)]
    .map((from, at) => ({ start: from, end: inside[at]?.start ?? end }))
    .filter((part) => part.end > part.start);
}
