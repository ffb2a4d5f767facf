/** Arithmetic on embeddings. */
import { ENCODING_SIZE } from '../models/bert-batch';
import type { Encoders } from '../questions/encoders';

export type Vector = Float32Array;

/** Views of the embeddings that lie end to end in `packed`. */
export const unpackVectors = (packed: Float32Array): Vector[] =>
  Array.from({ length: packed.length / ENCODING_SIZE }, (_, at) =>
    packed.subarray(at * ENCODING_SIZE, (at + 1) * ENCODING_SIZE),
  );

/** Clustering spends its time here, so it takes one type of array and keeps four sums. The length must be a multiple of 4. */
export function innerProduct(a: Vector, b: Vector): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  for (let i = 0; i < a.length; i += 4) {
    first += a[i] * b[i];
    second += a[i + 1] * b[i + 1];
    third += a[i + 2] * b[i + 2];
    fourth += a[i + 3] * b[i + 3];
  }
  return first + second + third + fourth;
}

export function addScaled(sum: Vector, vector: Vector, scale = 1): Vector {
  for (let i = 0; i < sum.length; i++) sum[i] += vector[i] * scale;
  return sum;
}

export const sumOfVectors = (vectors: readonly Vector[]): Vector =>
  vectors.reduce((sum, vector) => addScaled(sum, vector), new Float32Array(ENCODING_SIZE));

export const meanOfVectors = (vectors: readonly Vector[]): Vector =>
  sumOfVectors(vectors).map((value) => value / vectors.length);

/** As it is stored. */
export const plainVector = (vector: Vector): number[] =>
  Array.from(vector, (value) => Math.round(value * 1e4) / 1e4 || 0);

export const normOf = (vector: Vector): number => Math.sqrt(innerProduct(vector, vector));

/** A vector of zeros stays as it is. */
export const unitVector = (vector: Vector): Vector =>
  addScaled(new Float32Array(vector.length), vector, 1 / (normOf(vector) || 1));

/** The direction in which an embedding differs from the file's mean. What all posts share is then no part of it. */
export const centred = (embedding: Vector, mean: Vector): Vector => unitVector(addScaled(embedding.slice(), mean, -1));

/** A post in a language that no loaded model reads has NaN. */
export const hasEmbedding = (embedding: Vector): boolean => !Number.isNaN(embedding[0]);

/** A text has no embedding if it is empty, or if no loaded model reads its language. */
export async function embeddingsOf(
  texts: string[],
  encoders: Pick<Encoders, 'embed'>,
): Promise<(Vector | undefined)[]> {
  const vectors = unpackVectors(await encoders.embed(texts.filter(Boolean))).values();
  return texts.map((text) => {
    const vector = text ? vectors.next().value : undefined;
    return vector && hasEmbedding(vector) ? vector : undefined;
  });
}

export function indexOfMax(values: ArrayLike<number>): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at;
  return best;
}
