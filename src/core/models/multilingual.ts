/** Sentiment and embeddings for posts that are not English. `training/multilingual.py` and `fit-multilingual.ts` make it. */
import { combine } from '../metrics/combiner';
import { NOTE } from '../posts/notes';
import type { Scores } from '../questions/answers';
import { MAX_CHARACTERS } from '../text/encoder';
import { glossedInAnyLanguage } from '../text/glossed';
import { letterFeatures } from '../text/letter-features';
import { ENCODING_SIZE } from './bert-batch';
import { linearScorer } from './linear';
import { MULTILINGUAL } from './multilingual-release';
import type { Platform } from './platform';
import { loadPooledEncoder, toUnitLength } from './pooled-encoder';
import { type FeatureRows, rowsOfFeatures } from './rows';
import type { SentenceEncoder } from './sentence-encoder';
import { readTensors, type Tensors } from './tensors';

const LETTER_NGRAMS = 2 ** 18;

/** Its embeddings lie in the English sentence encoder's space. */
export interface MultilingualModel extends SentenceEncoder {
  /** It takes texts of any language, which must have passed `screenContent`. */
  sentiment(texts: readonly string[]): Promise<Scores>;
}

/** A linear model on these adds the slang and spellings that the transformer's word pieces miss. */
export const letterRows = (glossed: readonly string[]): FeatureRows =>
  rowsOfFeatures(
    glossed.map((text) => letterFeatures(text, LETTER_NGRAMS)),
    LETTER_NGRAMS,
  );

/** `weights` has a row for each number of the result. */
function projected(embeddings: Float32Array, { weights, bias }: Tensors): Float32Array {
  const result = new Float32Array(embeddings.length);
  for (let start = 0; start < embeddings.length; start += ENCODING_SIZE)
    for (let output = 0; output < ENCODING_SIZE; output++) {
      let sum = bias[output];
      for (let i = 0; i < ENCODING_SIZE; i++) sum += weights[output * ENCODING_SIZE + i] * embeddings[start + i];
      result[start + output] = sum;
    }
  return toUnitLength(result);
}

export async function loadMultilingualModel(platform: Platform): Promise<MultilingualModel> {
  const read = async (name: string): Promise<Tensors> =>
    readTensors(await platform.readModelFile(`multilingual/${name}.safetensors`));
  const [letters, projection] = await Promise.all([read('letters'), read('projection')]);
  const scoreLetters = linearScorer(letters);
  const { tokenize, logits, embeddings, dispose } = await loadPooledEncoder(platform, 'multilingual');
  return {
    async sentiment(texts) {
      const glossed = texts.map(glossedInAnyLanguage);
      const sequences = glossed.map(tokenize);
      return {
        probabilities: combine(MULTILINGUAL.combiner, [await logits(sequences, 3), scoreLetters(letterRows(glossed))]),
        notes: Uint8Array.from(sequences, ({ isCut }, at) =>
          isCut || texts[at].length > MAX_CHARACTERS ? NOTE.partial : 0,
        ),
      };
    },
    embed: async (texts) =>
      projected(await embeddings(texts.map((text) => tokenize(glossedInAnyLanguage(text)))), projection),
    dispose,
  };
}
