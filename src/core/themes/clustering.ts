/** Spherical k-means. Many small clusters are merged first, which depends much less on the seed than restarts do. */
import { seededRandom, shuffleInPlace } from '../basics/random';
import { addScaled, indexOfMax, innerProduct, normOf, sumOfVectors, unitVector, type Vector } from './vectors';

const SMALL_CLUSTERS_EACH = 4;
const ROUNDS = { small: 5, final: 25 };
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

/** At most `count` centroids for points of unit length. The same points in the same order give the same centroids. */
export async function findCentroids(points: readonly Vector[], count: number, onRound: OnRound): Promise<Vector[]> {
  const seeds = shuffleInPlace([...points], seededRandom(1)).slice(0, count * SMALL_CLUSTERS_EACH);
  const small = await lloyd(points, seeds, ROUNDS.small, onRound);
  return (await lloyd(points, mergeDownTo(small, count).map(unitVector), ROUNDS.final, onRound)).map(unitVector);
}
