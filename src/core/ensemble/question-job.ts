/** Answers a question other than sentiment. All progress lies in the table, so running again resumes. */

import { hashOfText } from '../basics/hashing';
import type { Row } from '../basics/identifiers';
import { keepRows, rowsUpTo } from '../basics/lists';
import { seededRandom, shuffleInPlace } from '../basics/random';
import { NOTE } from '../posts/notes';
import { ANSWER_STATE, isSameModel, MAX_PROBABILITY, type ModelVersion, type Scores } from '../questions/answers';
import type { Encoders } from '../questions/encoders';
import type { AnswerContext, Question, QuestionModel } from '../questions/question';
import type { PostTable } from '../table/table';

/** Blocks start small, for quick first figures, and grow while each takes under so many milliseconds. Slow ones shrink. */
const BLOCK = { first: 64, max: 4096, milliseconds: 500 };

export interface QuestionJobOptions {
  encoders: Encoders;
  start?: number;
  end?: number;
  signal?: AbortSignal;
  /** The job waits for it, so it can let other work through. */
  onProgress?(done: number, total: number): unknown;
}

async function scoresOf(
  model: QuestionModel,
  classCount: number,
  texts: string[],
  context: AnswerContext,
): Promise<Scores> {
  const probabilities = new Float32Array(texts.length * classCount).fill(Number.NaN);
  const notes = Uint8Array.from(texts, (text) => (text.trim() === '' ? NOTE.empty : 0));
  const asked = [...texts.keys()].filter((at) => !notes[at]);
  const rows = asked.map((index) => context.rows[index]);
  const answers = await model.answer(
    asked.map((index) => texts[index]),
    { ...context, rows },
  );
  for (const [at, given] of answers.entries()) {
    const { notes: flags = 0, probabilities: answer } = Array.isArray(given) ? { probabilities: given } : { ...given };
    notes[asked[at]] = flags;
    if (!answer) continue;
    // Anything else would be saved, and the project would then be refused as damaged.
    if (answer.length !== classCount || !answer.every((value) => value >= 0 && value <= MAX_PROBABILITY))
      throw new Error('A model must give one probability, from 0 to 1, for each class.');
    probabilities.set(answer, asked[at] * classCount);
  }
  return { probabilities, notes };
}

const versionOf = (questionId: string, { version }: QuestionModel): ModelVersion => ({
  model: questionId,
  hash: hashOfText(version),
});

const PREPARED_BLOCK = 1024;

/**
 * Answers `rows` by a question that is not yet defined, and gives the function that enters those answers once it is. A
 * post with a picture is left out, since its text may change meanwhile. `pause` is awaited after each block.
 */
export async function prepareAnswers(
  table: PostTable,
  { id, classes, model }: Question,
  rows: readonly Row[],
  { encoders, pause }: { encoders: Encoders; pause(): unknown },
): Promise<() => void> {
  if (!model) return () => {};
  const steady = rows.filter((row) => table.posts.picture(row) === undefined);
  const blocks: { rows: Row[]; scores: Scores }[] = [];
  for (let start = 0; start < steady.length; start += PREPARED_BLOCK) {
    const block = steady.slice(start, start + PREPARED_BLOCK);
    const texts = block.map((row) => table.text(row));
    const context = { encoders, posts: table.posts, rows: block };
    blocks.push({ rows: block, scores: await scoresOf(model, classes.length, texts, context) });
    await pause();
  }
  return () => {
    for (const block of blocks) table.labels(id).setAnswers(block.rows, block.scores, versionOf(id, model), () => true);
  };
}

export async function answerQuestion(
  table: PostTable,
  questionId: string,
  { encoders, start = 0, end = table.size, signal, onProgress }: QuestionJobOptions,
): Promise<void> {
  const labels = table.labels(questionId);
  const { model, classes } = labels.question;
  if (!model) return;
  const version = versionOf(questionId, model);
  // The answers of two models are never mixed.
  if (!labels.models.every((earlier) => isSameModel(earlier, version))) labels.clearAnswers();
  const needsAnswer = (row: Row): boolean => labels.answerRow(row) === row;
  const isWaiting = (row: Row): boolean => labels.answerState(row) === ANSWER_STATE.waiting;
  const all = keepRows(rowsUpTo(end).subarray(start), needsAnswer);
  if (!all.some(isWaiting)) return;
  // In random order, and the same for every question: whenever the job stops, the answered posts are a random sample.
  shuffleInPlace(all, seededRandom(end));
  const waiting = keepRows(all, isWaiting);
  await onProgress?.(all.length - waiting.length, all.length);
  for (let done = 0, size = BLOCK.first; done < waiting.length; ) {
    const rows = [...waiting.subarray(done, done + size)];
    const began = performance.now();
    let texts: string[];
    let scores: Scores;
    // A post may take the words of its picture while the model is at work.
    do {
      texts = rows.map((row) => table.text(row));
      scores = await scoresOf(model, classes.length, texts, { encoders, posts: table.posts, rows });
      signal?.throwIfAborted();
    } while (rows.some((row, at) => table.text(row) !== texts[at]));
    labels.setAnswers(rows, scores, version, () => true);
    done += rows.length;
    const milliseconds = performance.now() - began;
    if (milliseconds < BLOCK.milliseconds) size = Math.min(model.maxBlock ?? BLOCK.max, size * 2);
    else if (milliseconds > 4 * BLOCK.milliseconds) size = Math.max(BLOCK.first, size / 2);
    await onProgress?.(all.length - waiting.length + done, all.length);
  }
}
