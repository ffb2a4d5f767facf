/** What the classic learners read, and the ways to make and change it. */

/** Sparse rows: post `i` has the features from `starts[i]` up to `starts[i + 1]`. */
export interface FeatureRows {
  readonly starts: Int32Array;
  readonly features: Int32Array;
  /** Without these, each feature's value is the `rowScale` of its row. */
  readonly values?: Float32Array;
  /** Features are numbered below this. */
  readonly width: number;
}

type ValuedRows = Required<FeatureRows>;

/** Rows are scaled to unit length, so that a long post does not seem surer than a short one. */
export function rowScale(featureCount: number): number {
  return 1 / Math.sqrt(featureCount);
}

/** A row with no features gets feature 0, so that it has a scale. */
export function rowsOfFeatures(lists: readonly (readonly number[])[], width: number): FeatureRows {
  const starts = new Int32Array(lists.length + 1);
  for (const [row, list] of lists.entries()) starts[row + 1] = starts[row] + Math.max(1, list.length);
  const features = new Int32Array(starts[lists.length]);
  for (const [row, list] of lists.entries()) features.set(list, starts[row]);
  return { starts, features, width };
}

export function valuesOf({ starts, features, values }: FeatureRows): Float32Array {
  if (values) return values;
  const scales = new Float32Array(features.length);
  for (let row = 0; row < starts.length - 1; row++)
    scales.fill(rowScale(starts[row + 1] - starts[row]), starts[row], starts[row + 1]);
  return scales;
}

/** `numberOf` gives an entry's new feature, or -1 to leave it out. */
function rewritten(rows: FeatureRows, width: number, numberOf: (feature: number, value: number) => number): ValuedRows {
  const old = valuesOf(rows);
  const starts = new Int32Array(rows.starts.length);
  const features = new Int32Array(old.length);
  const values = new Float32Array(old.length);
  let size = 0;
  for (let row = 0; row < starts.length - 1; row++) {
    for (let i = rows.starts[row]; i < rows.starts[row + 1]; i++) {
      features[size] = numberOf(rows.features[i], old[i]);
      values[size] = old[i];
      if (features[size] >= 0) size++;
    }
    starts[row + 1] = size;
  }
  return { starts, features: features.subarray(0, size), values: values.subarray(0, size), width };
}

/** Keeps only the `kept` features, and numbers them in that order. */
export function renumbered(rows: FeatureRows, kept: readonly number[]): ValuedRows {
  const numbers = new Int32Array(rows.width).fill(-1);
  for (const [number, feature] of kept.entries()) numbers[feature] = number;
  return rewritten(rows, kept.length, (feature) => numbers[feature]);
}

export function positiveOnly(rows: FeatureRows): FeatureRows {
  return rows.values?.some((value) => value <= 0)
    ? rewritten(rows, rows.width, (feature, value) => (value > 0 ? feature : -1))
    : rows;
}

/** A mean and a factor for each number of the vectors, which centre them and give them a length near 1. */
export function scalingOf(vectors: readonly ArrayLike<number>[]): Float32Array {
  const width = vectors[0].length;
  const scaling = new Float32Array(width * 2);
  for (let i = 0; i < width; i++) {
    const mean = vectors.reduce((sum, vector) => sum + vector[i], 0) / vectors.length;
    const variance = vectors.reduce((sum, vector) => sum + (vector[i] - mean) ** 2, 0) / vectors.length;
    scaling.set([mean, 1 / Math.sqrt((variance + 1e-6) * width)], i * 2);
  }
  return scaling;
}

export function denseRows(vectors: readonly ArrayLike<number>[], scaling: ArrayLike<number>): ValuedRows {
  const width = scaling.length / 2;
  const features = new Int32Array(vectors.length * width);
  const values = new Float32Array(vectors.length * width);
  for (let row = 0, at = 0; row < vectors.length; row++)
    for (let i = 0; i < width; i++, at++) {
      features[at] = i;
      values[at] = (vectors[row][i] - scaling[i * 2]) * scaling[i * 2 + 1];
    }
  return { starts: Int32Array.from({ length: vectors.length + 1 }, (_, row) => row * width), features, values, width };
}

/** Each row of `left`, followed by the same row of `right`. */
export function joinRows(left: ValuedRows, right: ValuedRows): ValuedRows {
  const starts = left.starts.map((start, row) => start + right.starts[row]);
  const features = new Int32Array(starts[starts.length - 1]);
  const values = new Float32Array(starts[starts.length - 1]);
  for (let row = 0, at = 0; row < starts.length - 1; row++)
    for (const side of [left, right])
      for (let i = side.starts[row]; i < side.starts[row + 1]; i++, at++) {
        features[at] = side.features[i] + (side === left ? 0 : left.width);
        values[at] = side.values[i];
      }
  return { starts, features, values, width: left.width + right.width };
}
