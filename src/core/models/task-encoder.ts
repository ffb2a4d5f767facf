/** Emotions, sarcasm, offence and sentiment toward a target, for English posts. `training/tasks.py` trains it. */
import { softmaxInPlace } from '../metrics/softmax';
import { TASK_LABELS, TOWARD_CLASSES } from '../questions/task-outputs';
import type { WordList } from '../text/word-list';
import type { Platform } from './platform';
import { loadPooledEncoder } from './pooled-encoder';
import { taskInput } from './task-input';

const OUTPUTS = TASK_LABELS.length + TOWARD_CLASSES.length;

export interface TaskEncoder {
  /** For each text, a probability for each of `TASK_LABELS`. A label applies where its probability is over a half. */
  labels(texts: readonly string[]): Promise<Float32Array>;
  /** For each post, the probabilities of `TOWARD_CLASSES`. */
  toward(posts: readonly { text: string; target: string }[]): Promise<Float32Array>;
  dispose(): Promise<void>;
}

export async function loadTaskEncoder(platform: Platform, words: WordList): Promise<TaskEncoder> {
  const { tokenizer, logits, dispose } = await loadPooledEncoder(platform, 'tasks', 'sentence');

  async function outputsByPost(posts: readonly { text: string; target?: string }[]): Promise<number[][]> {
    const all = await logits(
      posts.map(({ text, target }) => taskInput(tokenizer, words, text, target)),
      OUTPUTS,
    );
    return posts.map((_, post) => [...all.subarray(post * OUTPUTS, (post + 1) * OUTPUTS)]);
  }

  return {
    async labels(texts) {
      const outputs = await outputsByPost(texts.map((text) => ({ text })));
      const labelLogits = outputs.flatMap((row) => row.slice(0, TASK_LABELS.length));
      return Float32Array.from(labelLogits, (logit) => 1 / (1 + Math.exp(-logit)));
    },
    async toward(posts) {
      const outputs = await outputsByPost(posts);
      return Float32Array.from(
        outputs.flatMap((row) => [...softmaxInPlace(Float32Array.from(row.slice(TASK_LABELS.length)))]),
      );
    },
    dispose,
  };
}
