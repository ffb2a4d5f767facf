/** What the task encoder answers, and how its answers come back from a worker. */
import knownAnswer from '../../../models/tasks/known-answer.json' with { type: 'json' };
import { CLASSES } from '../basics/sentiment';
import { NOT_SCORED } from '../posts/notes';
import type { NotedAnswer } from './question';

export const EMOTIONS = ['anger', 'disgust', 'fear', 'joy', 'optimism', 'sadness'] as const;
export const TASK_LABELS = [...EMOTIONS, 'sarcasm', 'offensive'] as const;
export const TOWARD_CLASSES = [...CLASSES, 'not mentioned'] as const;

/** New weights give new known answers. */
export const TASK_ENCODER_VERSION = knownAnswer.logits.join();
/** Its files under `models/`. It shares the sentence encoder's word embeddings. */
export const TASK_ENCODER_FILES = ['tasks/', 'sentence/tokenizer.json', 'sentence/words.safetensors'];

/** The answer for the post at `index` of `outputs`, which hold each post's `NOTE` flags and then `width` probabilities. */
export function notedAnswerAt(outputs: Float32Array, index: number, width: number): NotedAnswer {
  const [notes, ...probabilities] = outputs.subarray(index * (width + 1), (index + 1) * (width + 1));
  return notes & NOT_SCORED ? { notes } : { notes, probabilities };
}

/** Runs a model on the posts that can be scored, and lays its outputs out for `notedAnswerAt`. */
export async function outputsWithNotes<Post>(
  posts: readonly Post[],
  notes: Uint8Array,
  width: number,
  run: (scorable: Post[]) => Promise<Float32Array>,
): Promise<Float32Array> {
  const scorable = [...posts.keys()].filter((at) => !(notes[at] & NOT_SCORED));
  const probabilities = await run(scorable.map((at) => posts[at]));
  const outputs = new Float32Array(posts.length * (width + 1));
  for (const [at, flags] of notes.entries()) outputs[at * (width + 1)] = flags;
  for (const [from, at] of scorable.entries())
    outputs.set(probabilities.subarray(from * width, (from + 1) * width), at * (width + 1) + 1);
  return outputs;
}
