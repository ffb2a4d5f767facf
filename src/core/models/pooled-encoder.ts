/** Runs the encoders that load on demand. `training/export_pooled.py` writes their graphs. */
import { Tokenizer } from '@huggingface/tokenizers';
import { EnvironmentError } from '../basics/errors';
import { MAX_PIECES } from '../text/encoder';
import { ENCODING_SIZE } from './bert-batch';
import { loadPackedModel } from './packed-model';
import type { Platform } from './platform';
import { readTensors } from './tensors';

export type PooledModelName = 'sentence' | 'tasks' | 'multilingual';

export interface PieceSequence {
  ids: readonly number[];
  /** 1 for the tokens of a second segment, which alone are then pooled, and 0 for the rest. */
  segments?: readonly number[];
  /** The text had more pieces than the model reads. */
  isCut?: boolean;
}

export interface PooledEncoder {
  tokenizer: Tokenizer;
  /** A text's pieces between the two framing ones, cut to the length that the model reads. */
  tokenize(text: string): PieceSequence;
  logits(sequences: readonly PieceSequence[], width: number): Promise<Float32Array>;
  /** `ENCODING_SIZE` numbers a sequence, of unit length. */
  embeddings(sequences: readonly PieceSequence[]): Promise<Float32Array>;
  dispose(): Promise<void>;
}

/** The float model's answer for one text, before it was quantized. */
interface KnownAnswer {
  text: string;
  embedding: number[];
  logits: number[];
}

const MIN_KNOWN_COSINE = 0.97;
const MAX_LOGIT_ERROR = 0.6;

/** `wordsFrom` names the model whose folder holds the tokenizer and the word embeddings. */
export async function loadPooledEncoder(
  platform: Platform,
  name: PooledModelName,
  wordsFrom = name,
): Promise<PooledEncoder> {
  const readJson = async <T>(file: string): Promise<T> =>
    JSON.parse(new TextDecoder().decode(await platform.readModelFile(file)));
  const [known, description, table] = await Promise.all([
    readJson<KnownAnswer>(`${name}/known-answer.json`),
    readJson<object>(`${wordsFrom}/tokenizer.json`),
    platform.readModelFile(`${wordsFrom}/words.safetensors`),
  ]);
  const tokenizer = new Tokenizer(description, {});
  const { words, 'words.scale': scales } = readTensors(table);
  const model = await loadPackedModel(...(await platform.prepareOnnx(name)));

  function run(sequences: readonly PieceSequence[], output: string, width: number): Promise<Float32Array> {
    const segmentsOf = new Map(sequences.map(({ ids, segments }) => [ids, segments ?? ids.map(() => 0)]));
    return model.run(
      sequences.map(({ ids }) => ids),
      output,
      width,
      (group, slots) => {
        const ids = group.flat();
        const vectors = new Float32Array(ids.length * ENCODING_SIZE);
        ids.forEach((piece, token) => {
          for (let i = 0; i < ENCODING_SIZE; i++)
            vectors[token * ENCODING_SIZE + i] = words[piece * ENCODING_SIZE + i] * scales[piece];
        });
        const segments = group.map((sequence) => segmentsOf.get(sequence) as readonly number[]);
        return {
          word_vectors: { data: vectors, dims: [ids.length, ENCODING_SIZE] },
          segments: { data: Float32Array.from(segments.flat()), dims: [ids.length, 1] },
          pool_weights: { data: poolWeights(segments, slots), dims: [group.length, 1, slots, 1] },
        };
      },
    );
  }

  const encoder: PooledEncoder = {
    tokenizer,
    tokenize(text) {
      const { ids } = tokenizer.encode(text);
      return {
        ids: [...ids.slice(0, -1).slice(0, MAX_PIECES + 1), ...ids.slice(-1)],
        isCut: ids.length > MAX_PIECES + 2,
      };
    },
    logits: (sequences, width) => run(sequences, 'logits', width),
    embeddings: async (sequences) => toUnitLength(await run(sequences, 'embedding', ENCODING_SIZE)),
    dispose: model.dispose,
  };
  if (await givesKnownAnswer(encoder, known)) return encoder;
  await model.dispose();
  throw new EnvironmentError(
    `The ${name} model gave a wrong answer in its check, so its files are damaged or its back end is faulty`,
  );
}

/** A damaged file or a faulty GPU driver gives wrong numbers with no error. */
async function givesKnownAnswer(encoder: PooledEncoder, known: KnownAnswer): Promise<boolean> {
  const sequences = [encoder.tokenize(known.text)];
  const embedding = await encoder.embeddings(sequences);
  const cosine = known.embedding.reduce((sum, value, i) => sum + value * embedding[i], 0);
  const logits = known.logits.length > 0 ? await encoder.logits(sequences, known.logits.length) : [];
  return cosine >= MIN_KNOWN_COSINE && known.logits.every((logit, i) => Math.abs(logit - logits[i]) <= MAX_LOGIT_ERROR);
}

function poolWeights(segmentsByPost: (readonly number[])[], slots: number): Float32Array {
  const weights = new Float32Array(segmentsByPost.length * slots);
  segmentsByPost.forEach((segments, post) => {
    const pooled = segments.includes(1) ? segments : segments.map(() => 1);
    const count = pooled.reduce((sum, isPooled) => sum + isPooled, 0);
    weights.set(
      pooled.map((isPooled) => isPooled / count),
      post * slots,
    );
  });
  return weights;
}

export function toUnitLength(embeddings: Float32Array): Float32Array {
  for (let start = 0; start < embeddings.length; start += ENCODING_SIZE) {
    const length = Math.hypot(...embeddings.subarray(start, start + ENCODING_SIZE));
    for (let i = start; i < start + ENCODING_SIZE; i++) embeddings[i] /= length;
  }
  return embeddings;
}
