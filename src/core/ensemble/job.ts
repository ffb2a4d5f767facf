/** Takes rows through a list of stages. All progress lies in the table, so running again resumes. */

import { seededRandom, shuffleInPlace } from '../basics/random';
import { NOT_SCORED, NOTE } from '../posts/notes';
import { failedAnalysis } from '../posts/picture-analysis';
import { ANSWER_STATE, type Scores } from '../questions/answers';
import type { PostTable } from '../table/table';
import { isPassedOver, settlePassedOver } from './other-languages';
import { analysePicture, withWordScores } from './pictures';
import type { Stage } from './plan';
import type { MemberScores } from './scorer';
import { mayUseMultilingual, type ScoringService } from './scoring-service';
import { margin } from './stack';

export interface JobOptions {
  start?: number;
  end?: number;
  /** Distinct texts in one call while refining. More is faster; fewer shows progress sooner. */
  block: number;
  /** Refine only this many texts, drawn at random. */
  sample?: number;
  /** A post's picture, by its name. It may reject, with the reason why there is none. */
  pictureOf?(name: string): Promise<Blob>;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** In distinct texts, or in pictures. */
export interface Progress {
  phase: 'first' | 'refining' | 'pictures';
  done: number;
  total: number;
  /** Of those done, how many got another label than they had. */
  changed: number;
}

const FIRST_PASS_BLOCK = 1024;
const SMALLEST_SHARED_BLOCK = 16;

/** Members' scores that one stage hands to the next. */
interface Worked {
  rows: number[];
  members: MemberScores;
}

function scoresOfRows({ rows, members }: Worked, wanted: number[]): MemberScores | undefined {
  const places = new Map(rows.map((row, place) => [row, place]));
  // A resumed block may hold rows that passed the stage before in an earlier run.
  if (!wanted.every((row) => places.has(row))) return undefined;
  const starts = wanted.map((row) => (places.get(row) as number) * 3);
  return members.map((scores) =>
    new Float32Array(wanted.length * 3).map((_, i) => scores[starts[Math.floor(i / 3)] + (i % 3)]),
  );
}

function isSettled(stage: Stage, { probabilities, notes }: Scores, index: number): boolean {
  if (notes[index] & NOT_SCORED) return !(stage.foreignModel && notes[index] & NOTE.notEnglish);
  return margin(probabilities, index * 3) >= stage.margin;
}

/** A post that a person has labelled still needs its scores, for the spot-check and for learning. */
export function hasWorkLeft(
  { size, sentiment, pictures, posts }: PostTable,
  counts = (_row: number): boolean => true,
): boolean {
  const { hasPictures } = posts;
  for (let row = 0; row < size; row++)
    if ((sentiment.answerState(row) !== ANSWER_STATE.final && counts(row)) || (hasPictures && pictures.isUnread(row)))
      return true;
  return false;
}

export const hasEnglishWorkLeft = (table: PostTable): boolean => hasWorkLeft(table, (row) => !isPassedOver(table, row));

export async function runJob(
  table: PostTable,
  stages: readonly Stage[],
  scoring: ScoringService,
  options: JobOptions,
): Promise<void> {
  const { start = 0, end = table.size, signal } = options;

  function distinctRows(state: number): number[] {
    const rows: number[] = [];
    for (let row = start; row < end; row++)
      if (table.posts.firstCopy(row) === row && table.sentiment.answerState(row) === state) rows.push(row);
    return rows;
  }

  async function apply(stage: Stage, rows: number[], earlier?: Worked): Promise<Worked | undefined> {
    if (rows.length === 0) return undefined;
    const texts = rows.map((row) => table.text(row));
    const declared = rows.map((row) => table.posts.declaredLanguage(row));
    const scores = await scoring.score(stage.model, texts, earlier && scoresOfRows(earlier, rows), declared);
    signal?.throwIfAborted();
    table.sentiment.setAnswers(rows, scores, scoring.version(stage.model), (i) => isSettled(stage, scores, i));
    return scores.members && { rows, members: scores.members };
  }

  async function inBlocks(
    phase: Progress['phase'],
    rows: number[],
    largest: number,
    through: (block: number[]) => Promise<unknown>,
  ): Promise<void> {
    const progress: Progress = { phase, done: 0, total: rows.length, changed: 0 };
    options.onProgress?.({ ...progress });
    let next = 0;
    const lane = async (): Promise<void> => {
      while (next < rows.length) {
        // Blocks shrink towards the end, so that the workers finish together.
        const fair = Math.max(SMALLEST_SHARED_BLOCK, largest / 8, Math.ceil((rows.length - next) / scoring.lanes));
        const block = rows.slice(next, next + Math.min(largest, fair));
        next += block.length;
        const before = block.map((row) => table.sentiment.label(row));
        await through(block).catch((error: unknown) => {
          next = rows.length;
          throw error;
        });
        progress.done += block.length;
        progress.changed += block.filter((row, i) => table.sentiment.label(row) !== before[i]).length;
        options.onProgress?.({ ...progress });
      }
    };
    await Promise.all(Array.from({ length: scoring.lanes }, lane));
  }

  const [first, ...later] = stages;
  await inBlocks(
    'first',
    distinctRows(ANSWER_STATE.waiting),
    first.model === 'first' ? FIRST_PASS_BLOCK : options.block,
    (block) => apply(first, block),
  );

  async function scoreOtherLanguages(rows: number[]): Promise<void> {
    if (rows.length === 0) return;
    const model = first.foreignModel;
    const isRead = model === 'other' || (model && (await mayUseMultilingual(scoring, table)));
    signal?.throwIfAborted();
    if (isRead) await apply({ model, margin: 0 }, rows);
    else settlePassedOver(table, rows, true);
  }

  async function refine(block: number[]): Promise<void> {
    const isProvisional = (row: number): boolean => table.sentiment.answerState(row) === ANSWER_STATE.provisional;
    let worked: Worked | undefined;
    for (const [index, stage] of later.entries()) {
      const isDue = (row: number): boolean =>
        isProvisional(row) && !isPassedOver(table, row) && table.sentiment.model(row)?.model === stages[index].model;
      worked = await apply(stage, block.filter(isDue), worked);
    }
    await scoreOtherLanguages(block.filter((row) => isProvisional(row) && isPassedOver(table, row)));
  }

  // Shuffled, and each block taken to the end: whenever it stops, the refined rows are a random sample.
  const unsure = shuffleInPlace(distinctRows(ANSWER_STATE.provisional), seededRandom(end)).slice(0, options.sample);
  await inBlocks('refining', unsure, options.block, refine);

  // Last, since their models may not be at hand offline.
  const { pictureOf } = options;
  if (!pictureOf || options.sample !== undefined) return;
  const sharing = new Map<string, number[]>();
  for (let row = start; row < end; row++) {
    const name = table.pictures.isUnread(row) && table.posts.picture(row);
    if (name && !sharing.get(name)?.push(row)) sharing.set(name, [row]);
  }
  const firsts = shuffleInPlace(
    [...sharing.values()].map(([row]) => row),
    seededRandom(end),
  );
  if (firsts.length === 0) return;
  await inBlocks('pictures', firsts, 1, async ([row]) => {
    const name = table.posts.picture(row) as string;
    const rows = sharing.get(name) as number[];
    const seen = await pictureOf(name).then((picture) => analysePicture(scoring, picture), failedAnalysis);
    const analysis = await withWordScores(scoring, table, rows, seen);
    signal?.throwIfAborted();
    for (const sharer of rows) table.setPicture(sharer, analysis);
    await apply(
      first,
      rows.filter((sharer) => table.sentiment.answerState(sharer) === ANSWER_STATE.waiting),
    );
    await refine(rows);
  });
}
