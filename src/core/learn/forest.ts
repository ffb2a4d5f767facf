import { seededRandom } from '../basics/random';
import type { Forest } from '../models/forest';
import type { FeatureRows } from '../models/rows';

export interface ForestSettings {
  trees: number;
  /** The size of each tree's bootstrap sample. Without it, each tree has every row once. */
  rowsPerTree?: number;
  maxDepth: number;
  minLeaf: number;
  /** Says how many features a split chooses from, given how many the node's rows have. */
  maxFeatures(features: number): number;
  seed?: number;
}

/**
 * Trees on the Gini criterion, which ask whether a row has a feature. `targets` holds a probability for each class of a row.
 * A split takes a few rows off and leaves the rest, so one index of a node's rows serves its whole chain of "no" branches.
 */
export function learnForest(
  { starts, features, width }: FeatureRows,
  targets: Float32Array,
  settings: ForestSettings,
): Forest {
  const { maxDepth, minLeaf, rowsPerTree } = settings;
  const random = seededRandom(settings.seed ?? 4);
  const size = starts.length - 1;
  const classCount = targets.length / size;
  const roots = [];
  const tests: number[] = [];
  const jumps: number[] = [];
  const sampleWeights = new Uint32Array(size);
  const isSplitOff = new Uint8Array(size);
  /** For each feature, this holds the class sums of the chain's rows that have it. */
  const sums = new Float64Array(width * classCount);
  /** For each feature, this holds its latest position in `postings`, plus one. `earlier` links to the one before. */
  const latest = new Int32Array(width);
  const postings = new Int32Array(features.length);
  const earlier = new Int32Array(features.length);
  const candidates = new Int32Array(width);
  const visits = new Int32Array(width);
  const totals = new Float64Array(classCount);
  const totalWeight = (): number => totals.reduce((all, total) => all + total, 0);
  let candidateCount = 0;
  let visit = 0;

  /** Adds a row to the sums, or takes it off. With `position`, it also indexes the row from there, and returns the next. */
  function updateSums(row: number, sign: number, position = -1): number {
    const times = sign * sampleWeights[row];
    // Most rows have one class, so only the span of classes that this row has is visited.
    let first = 0;
    let last = classCount - 1;
    while (first < last && targets[row * classCount + first] === 0) first++;
    while (last > first && targets[row * classCount + last] === 0) last--;
    let next = position;
    visit++;
    for (let i = starts[row]; i < starts[row + 1]; i++) {
      const feature = features[i];
      if (visits[feature] === visit) continue;
      visits[feature] = visit;
      for (let c = first; c <= last; c++) sums[feature * classCount + c] += targets[row * classCount + c] * times;
      if (position < 0) continue;
      if (latest[feature] === 0) candidates[candidateCount++] = feature;
      postings[next] = row;
      earlier[next] = latest[feature];
      latest[feature] = ++next;
    }
    return next;
  }

  function clearFeature(feature: number): void {
    latest[feature] = 0;
    for (let c = 0; c < classCount; c++) sums[feature * classCount + c] = 0;
  }

  function bestSplit(): number {
    const all = totalWeight();
    const wanted = settings.maxFeatures(candidateCount);
    const isDrawn = wanted < candidateCount;
    let best = -1;
    let bestPurity = totals.reduce((squares, total) => squares + total * total, 0) / all + 1e-3;
    for (let at = 0; at < candidateCount && (at < wanted || best < 0); at++) {
      const from = isDrawn ? at + Math.floor(random() * (candidateCount - at)) : at;
      const feature = candidates[from];
      candidates[from] = candidates[at];
      candidates[at] = feature;
      let having = 0;
      let havingSquares = 0;
      let lackingSquares = 0;
      for (let c = 0; c < classCount; c++) {
        const sum = sums[feature * classCount + c];
        having += sum;
        havingSquares += sum * sum;
        lackingSquares += (totals[c] - sum) * (totals[c] - sum);
      }
      // Rows only leave a chain, so a feature that too few have, or lack, never comes back.
      if (Math.min(having, all - having) < minLeaf - 0.5) {
        candidates[at--] = candidates[--candidateCount];
        candidates[candidateCount] = feature;
        continue;
      }
      const split = havingSquares / having + lackingSquares / (all - having);
      if (split <= bestPurity) continue;
      best = feature;
      bestPurity = split;
    }
    return best;
  }

  function updateTotals(row: number, sign: number): void {
    for (let c = 0; c < classCount; c++) totals[c] += sign * targets[row * classCount + c] * sampleWeights[row];
  }

  function grow(rows: number[], depth: number): void {
    totals.fill(0);
    for (const row of rows) updateTotals(row, 1);
    const branches: number[][] = [];
    const canSplit = (): boolean => {
      const all = totalWeight();
      return (
        depth + branches.length < maxDepth && all >= 2 * minLeaf - 0.5 && totals.every((total) => total < all - 1e-3)
      );
    };
    const first = tests.length;
    if (canSplit()) {
      let position = 0;
      candidateCount = 0;
      for (const row of rows) {
        position = updateSums(row, 1, position);
        isSplitOff[row] = 0;
      }
      const indexedCount = candidateCount;
      for (let feature = bestSplit(); feature >= 0; feature = canSplit() ? bestSplit() : -1) {
        const branch: number[] = [];
        for (let at = latest[feature]; at > 0; at = earlier[at - 1])
          if (!isSplitOff[postings[at - 1]]) branch.push(postings[at - 1]);
        for (const row of branch) {
          isSplitOff[row] = 1;
          updateSums(row, -1);
          updateTotals(row, -1);
        }
        branches.push(branch);
        tests.push(feature);
        jumps.push(0);
      }
      for (let at = 0; at < indexedCount; at++) clearFeature(candidates[at]);
    }
    const all = totalWeight();
    for (let from = 0; from < classCount; from += 3) {
      const three = totals.subarray(from, from + 3);
      tests.push(three.reduce((packed, total, c) => packed | (Math.round((255 * total) / all) << (8 * c)), 0));
      jumps.push(0);
    }
    for (let at = branches.length - 1; at >= 0; at--) {
      jumps[first + at] = jumps.length - first - at;
      grow(branches[at], depth + at + 1);
    }
  }

  for (let tree = 0; tree < settings.trees; tree++) {
    roots.push(tests.length);
    sampleWeights.fill(rowsPerTree ? 0 : 1);
    for (let drawn = 0; drawn < (rowsPerTree ?? 0); drawn++) sampleWeights[Math.floor(random() * size)]++;
    const rows: number[] = [];
    for (let row = 0; row < size; row++) if (sampleWeights[row] > 0) rows.push(row);
    grow(rows, 0);
  }
  const Jumps = jumps.some((jump) => jump >= 2 ** 16) ? Int32Array : Uint16Array;
  return { roots: new Int32Array(roots), tests: new Int32Array(tests), jumps: new Jumps(jumps) };
}
