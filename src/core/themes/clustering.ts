/** Spherical k-means. Many small clusters are merged first, which depends much less on the seed than restarts do. */
import { groupBy } from '../basics/lists';
import { seededRandom, shuffleInPlace } from '../basics/random';
import { addScaled, indexOfMax, innerProduct, normOf, sumOfVectors, unitVector, type Vector } from './vectors';

const SMALL_CLUSTERS_EACH = 4;
const MAX_NEIGHBOURS = 16;
const SEARCHED_CLUSTERS = 5;
const ROUNDS = { small: 3, final: 25 };
/** Rounds end once fewer than this share of the points move. */
const SETTLED_SHARE = 0.004;

/** Called between rounds, so that the thread can do other work. It may throw to cancel. */
export type OnRound = () => unknown;

export const nearestCentroid = (point: Vector, centroids: readonly Vector[]): number =>
  indexOfMax(centroids.map((centroid) => innerProduct(point, centroid)));

/** The sum of each cluster's points. A cluster that loses all its points is dropped. */
async function lloyd(points: readonly Vector[], start: Vector[], rounds: number, onRound: OnRound): Promise<Vector[]> {
  const clusterOf = new Int32Array(points.length).fill(-1);
  const sums = start.map((centroid) => new Float32Array(centroid.length));
  const sizes = start.map(() => 0);
  let centroids = start;
  for (let round = 0; round < rounds; round++) {
    let moved = 0;
    points.forEach((point, at) => {
      const from = clusterOf[at];
      const to = nearestCentroid(point, centroids);
      if (from === to) return;
      if (from >= 0) {
        addScaled(sums[from], point, -1);
        sizes[from]--;
      }
      addScaled(sums[to], point);
      sizes[to]++;
      clusterOf[at] = to;
      moved++;
    });
    await onRound();
    if (moved <= points.length * SETTLED_SHARE) break;
    centroids = sums.map((sum, cluster) => (sizes[cluster] > 0 ? unitVector(sum) : centroids[cluster]));
  }
  return sums.filter((_, cluster) => sizes[cluster] > 0);
}

/** Ward's criterion on the sphere: how much similarity to their centroid the points lose if two clusters are merged. */
export function mergeCost(a: Vector, b: Vector): number {
  return normOf(a) + normOf(b) - Math.sqrt(innerProduct(a, a) + innerProduct(b, b) + 2 * innerProduct(a, b));
}

function mergeDownTo(sums: readonly Vector[], count: number): Vector[] {
  const left = new Set(sums);
  const pairsWith = (a: Vector, others: Iterable<Vector>): { a: Vector; b: Vector; cost: number }[] =>
    Array.from(others, (b) => ({ a, b, cost: mergeCost(a, b) }));
  let pairs = sums.flatMap((sum, at) => pairsWith(sum, sums.slice(0, at)));
  while (left.size > count) {
    const { a, b } = pairs.reduce((cheapest, pair) => (pair.cost < cheapest.cost ? pair : cheapest));
    const merged = sumOfVectors([a, b]);
    left.delete(a);
    left.delete(b);
    pairs = [...pairs.filter((pair) => left.has(pair.a) && left.has(pair.b)), ...pairsWith(merged, left)];
    left.add(merged);
  }
  return [...left];
}

/** The positions of the `count` highest scores. */
const highest = (scores: readonly number[], count: number): number[] =>
  [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, count);

/**
 * Moves each point to the mean of its nearest neighbours, which keeps its subject and loses much of its wording. They are
 * looked for only in the small clusters nearest to it.
 */
async function smoothed(points: readonly Vector[], small: readonly Vector[], onRound: OnRound): Promise<Vector[]> {
  const neighbourCount = Math.min(MAX_NEIGHBOURS, Math.ceil(points.length / small.length));
  const nearby = points.map((point) =>
    highest(
      small.map((centroid) => innerProduct(point, centroid)),
      SEARCHED_CLUSTERS,
    ),
  );
  const members = small.map((_, cluster) => points.filter((_point, at) => nearby[at][0] === cluster));
  const moved: Vector[] = [];
  for (const [at, point] of points.entries()) {
    const candidates = nearby[at].flatMap((cluster) => members[cluster]);
    const nearest = highest(
      candidates.map((candidate) => innerProduct(point, candidate)),
      neighbourCount,
    );
    moved.push(unitVector(sumOfVectors(nearest.map((position) => candidates[position]))));
    if (at % 100 === 0) await onRound();
  }
  return moved;
}

/** At most `count` centroids for points of unit length. The same points in the same order give the same centroids. */
export async function findCentroids(points: readonly Vector[], count: number, onRound: OnRound): Promise<Vector[]> {
  const seeds = shuffleInPlace([...points], seededRandom(1)).slice(0, count * SMALL_CLUSTERS_EACH);
  const first = (await lloyd(points, seeds, ROUNDS.small, onRound)).map(unitVector);
  const moved = await smoothed(points, first, onRound);
  const small = await lloyd(moved, first, ROUNDS.small, onRound);
  const centroids = (await lloyd(moved, mergeDownTo(small, count).map(unitVector), ROUNDS.final, onRound)).map(
    unitVector,
  );
  // Posts are assigned as they are, with no neighbours, so the centroids are those of the unmoved points.
  const clusters = groupBy(points.keys(), (at) => nearestCentroid(moved[at], centroids));
  return Array.from(clusters.values(), (cluster) => unitVector(sumOfVectors(cluster.map((at) => points[at]))));
}
