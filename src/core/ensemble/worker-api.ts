/** What a scoring worker does, in the page and on the command line. */

import { loadOnce } from '../basics/memoize';
import { ENCODING_SIZE } from '../models/bert-batch';
import type { SentenceEncoder } from '../models/sentence-encoder';
import { NOTE } from '../posts/notes';
import type { Encoders } from '../questions/encoders';
import { outputsWithNotes, TASK_LABELS, TOWARD_CLASSES } from '../questions/task-outputs';
import type { BuiltInModelId } from './members';
import type { MemberScores, ScoreBatch, Scorer } from './scorer';
import type { PictureService } from './scoring-service';

export interface WorkerApi extends PictureService, Encoders {
  score(model: BuiltInModelId, texts: string[], known?: MemberScores, declared?: string[]): Promise<ScoreBatch>;
  bertEncodings(texts: string[]): Promise<Float32Array>;
}

/**
 * WASM's memory never shrinks. With `reusesMemory`, the task encoder takes the room of the sentiment models, which load
 * again if they are needed. Calls must then come one at a time, as a pool's do.
 */
export function workerApi(scorer: Scorer, { reusesMemory = false } = {}): WorkerApi {
  const analyser = loadOnce(async () => new (await import('../vision/analyser')).PictureAnalyser(scorer.models));
  const checkPictureEncoder = loadOnce(async () => (await analyser()).check());
  const { models } = scorer;
  const sentenceEncoder = loadOnce(async () =>
    (await import('../models/sentence-encoder')).loadSentenceEncoder(models.platform),
  );
  const taskEncoder = loadOnce(async () => {
    if (reusesMemory) await models.unload();
    return (await import('../models/task-encoder')).loadTaskEncoder(models.platform, (await models.encoder()).words);
  });
  return {
    async embed(texts, isEnglishOnly) {
      const { notes } = await scorer.read(texts);
      const embeddings = new Float32Array(texts.length * ENCODING_SIZE).fill(Number.NaN);
      async function fill(load: () => Promise<SentenceEncoder>, isEnglish: boolean): Promise<void> {
        const places = [...texts.keys()].filter((at) => (notes[at] !== NOTE.notEnglish) === isEnglish);
        if (places.length === 0) return;
        const part = await (await load()).embed(places.map((at) => texts[at]));
        for (const [i, at] of places.entries())
          embeddings.set(part.subarray(i * ENCODING_SIZE, (i + 1) * ENCODING_SIZE), at * ENCODING_SIZE);
      }
      await fill(sentenceEncoder, true);
      if (!isEnglishOnly) await fill(models.multilingual, false);
      return embeddings;
    },
    async languages(posts) {
      const texts = posts.map(({ text }) => text);
      const { languages } = await scorer.read(
        texts,
        posts.map(({ declared }) => declared),
      );
      return Float32Array.from(languages);
    },
    async taskLabels(texts) {
      const [{ notes }, { labels }] = await Promise.all([scorer.read(texts), taskEncoder()]);
      return outputsWithNotes(texts, notes, TASK_LABELS.length, labels);
    },
    async toward(posts) {
      const [{ notes }, { toward }] = await Promise.all([scorer.read(posts.map(({ text }) => text)), taskEncoder()]);
      return outputsWithNotes(posts, notes, TOWARD_CLASSES.length, toward);
    },
    score: (model, texts, known, declared) => scorer.score(model, texts, known, declared),
    bertEncodings: (texts) => scorer.models.bertEncodings(texts),
    async scoreVisually(picture) {
      await checkPictureEncoder();
      return (await analyser()).scoreVisually(picture);
    },
    read: async (picture, isFlat, kind) => (await analyser()).read(picture, isFlat, kind),
  };
}
