/** Ranks features by how much they say about the class. */
import { type FeatureRows, valuesOf } from '../models/rows';

export const SELECTIONS = ['chi-squared', 'mutual-information', 'correlation'] as const;
export type TermSelection = (typeof SELECTIONS)[number];

export interface FeatureRanking {
  scores: Float64Array;
  /** For each feature, the class that it is most correlated with. */
  classes: Uint8Array;
}

/** Chi-squared and mutual information count the rows that have a feature. Correlation uses the feature's values. */
export function rankFeatures(rows: FeatureRows, labels: ArrayLike<number>, method: TermSelection): FeatureRanking {
  const { starts, features, width } = rows;
  const values = method === 'correlation' ? valuesOf(rows) : undefined;
  const classCount = Array.from(labels).reduce((max, label) => Math.max(max, label + 1), 0);
  const sums = new Float64Array(width * classCount);
  const squares = new Float64Array(width);
  const sizes = new Array<number>(classCount).fill(0);
  const rowCount = labels.length;
  for (let row = 0; row < rowCount; row++) {
    sizes[labels[row]]++;
    for (let i = starts[row]; i < starts[row + 1]; i++) {
      const value = values ? values[i] : 1;
      sums[features[i] * classCount + labels[row]] += value;
      squares[features[i]] += value * value;
    }
  }
  const cell = (observed: number, expected: number): number =>
    (method === 'chi-squared'
      ? (observed - expected) ** 2 / expected
      : (observed / rowCount) * Math.log2(observed / expected)) || 0;
  const ranking = { scores: new Float64Array(width), classes: new Uint8Array(width) };
  for (let feature = 0; feature < width; feature++) {
    let sum = 0;
    for (let c = 0; c < classCount; c++) sum += sums[feature * classCount + c];
    let score = 0;
    let strongest = -Infinity;
    for (let c = 0; c < classCount; c++) {
      if (sizes[c] === 0) continue;
      const observed = sums[feature * classCount + c];
      const expected = (sum * sizes[c]) / rowCount;
      const correlation =
        (observed - expected) /
          Math.sqrt((squares[feature] - sum ** 2 / rowCount) * sizes[c] * (1 - sizes[c] / rowCount)) || 0;
      if (correlation > strongest) {
        strongest = correlation;
        ranking.classes[feature] = c;
      }
      score = values
        ? Math.max(score, Math.abs(correlation))
        : score + cell(observed, expected) + cell(sizes[c] - observed, sizes[c] - expected);
    }
    ranking.scores[feature] = score;
  }
  return ranking;
}

export const bestFirst = ({ scores }: FeatureRanking): number[] =>
  [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
