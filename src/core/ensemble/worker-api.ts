/** What a scoring worker does, in the page and on the command line. */

import { loadOnce } from '../basics/memoize';
import type { Encoders } from '../questions/encoders';
import { outputsWithNotes, TASK_LABELS, TOWARD_CLASSES } from '../questions/task-outputs';
import type { BuiltInModelId } from './members';
import type { MemberScores, ScoreBatch, Scorer } from './scorer';
import type { PictureService } from './scoring-service';

export interface WorkerApi extends PictureService, Encoders {
  score(model: BuiltInModelId, texts: string[], known?: MemberScores): Promise<ScoreBatch>;
  bertEncodings(texts: string[]): Promise<Float32Array>;
}

export function workerApi(scorer: Scorer): WorkerApi {
  const analyser = loadOnce(async () => new (await import('../vision/analyser')).PictureAnalyser(scorer.models));
  const checkPictureEncoder = loadOnce(async () => (await analyser()).check());
  const { models } = scorer;
  const sentenceEncoder = loadOnce(async () =>
    (await import('../models/sentence-encoder')).loadSentenceEncoder(models.platform),
  );
  const taskEncoder = loadOnce(async () =>
    (await import('../models/task-encoder')).loadTaskEncoder(models.platform, (await models.encoder()).words),
  );
  return {
    embed: async (texts) => (await sentenceEncoder()).embed(texts),
    async taskLabels(texts) {
      const [{ notes }, { labels }] = await Promise.all([scorer.read(texts), taskEncoder()]);
      return outputsWithNotes(texts, notes, TASK_LABELS.length, labels);
    },
    async toward(posts) {
      const [{ notes }, { toward }] = await Promise.all([scorer.read(posts.map(({ text }) => text)), taskEncoder()]);
      return outputsWithNotes(posts, notes, TOWARD_CLASSES.length, toward);
    },
    score: (model, texts, known) => scorer.score(model, texts, known),
    bertEncodings: (texts) => scorer.models.bertEncodings(texts),
    async scoreVisually(picture) {
      await checkPictureEncoder();
      return (await analyser()).scoreVisually(picture);
    },
    read: async (picture, isFlat, kind) => (await analyser()).read(picture, isFlat, kind),
  };
}
