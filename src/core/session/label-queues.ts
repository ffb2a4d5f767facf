/** Which posts each queue offers to a person, and in what order. */
import type { Handle, Row } from '../basics/identifiers';
import { keepRows } from '../basics/lists';
import { awaitsCheck } from '../labels/random-queue';
import { chooseInformativeRows } from '../labels/teaching';
import { rowsOfBatches } from '../project/batch';
import { type Annotation, type Answer, isAnswered, isDisputed, type WorkQueue } from '../questions/annotation';
import type { Labels } from '../table/labels';
import type { ProjectSession } from './project-session';

/** A codebook's model changes with every few labels, so its posts are not chosen far ahead. */
export const CODEBOOK_TEACHING_SIZE = { min: 5, max: 10 };

export interface QueueRequest {
  question: string;
  queue: WorkQueue;
  /** The annotator's id. */
  by: string;
  /** The posts that the person has been offered already. Those that still wait keep their order. */
  offered: Handle[];
  /** Posts whose answers are on their way here, and which must not be offered again. */
  answered: Handle[];
  /** With fewer posts than `min` to offer, the queue is filled up to `max`. */
  size: { min: number; max: number };
}

export interface QueueEntry {
  row: Row;
  /** The note of an answer that was undone, or of a skip. */
  note: string;
  wasSkipped: boolean;
}

type Asker = Pick<QueueRequest, 'queue' | 'by'>;

const annotationBy = (labels: Labels, row: Row, { queue, by }: Asker): Annotation | undefined =>
  labels.annotations(row).find((annotation) => annotation.by === by && annotation.queue === queue);

/** A skip is final in the spot-check and in teaching, where any other post will do. Elsewhere this very post needs an answer. */
export function awaitsAnswer(labels: Labels, row: Row, asker: Asker): boolean {
  if (asker.queue === 'random') return awaitsCheck(labels, row);
  if (asker.queue === 'teach') return labels.annotations(row).length === 0;
  if (asker.queue === 'settle') return isDisputed(labels.annotations(row));
  const annotation = annotationBy(labels, row, asker);
  return !annotation || !isAnswered(annotation);
}

/**
 * Posts whose answers were undone come first, and skipped ones last. The list follows from the project and its undo
 * history alone, so it is right after any undo or redo, wherever that was asked for.
 */
export async function queueEntries(
  session: ProjectSession,
  request: QueueRequest,
  spotCheckOrder: () => readonly Row[],
): Promise<QueueEntry[]> {
  const { question, queue } = request;
  const { table } = session.project;
  const labels = table.labels(question);
  const size = queue === 'teach' && labels.question.codes ? CODEBOOK_TEACHING_SIZE : request.size;
  const rowsOf = (handles: Iterable<Handle>): Row[] =>
    [...handles].flatMap((handle) => table.posts.rowOf(handle) ?? []);
  const undone = session.answersInQueue(question, queue).filter(({ isUndone }) => isUndone);
  const notes = new Map(undone.toReversed().map(({ queued }) => [queued.handle, queued.note]));
  const answered = new Set(rowsOf(request.answered));
  const isWaiting = (row: Row): boolean => !answered.has(row) && awaitsAnswer(labels, row, request);
  const rows = new Set(rowsOf([...notes.keys(), ...request.offered]).filter(isWaiting));

  async function candidates(): Promise<readonly Row[]> {
    if (queue === 'random') return spotCheckOrder();
    if (queue === 'teach')
      return chooseInformativeRows(table, question, session.routing, size.max - rows.size, [...rows, ...answered]);
    const waiting =
      queue === 'batch'
        ? rowsOfBatches(session.project, question).filter(isWaiting)
        : [...keepRows(table.rows, isWaiting)];
    const skippedAt = (row: Row): number => annotationBy(labels, row, request)?.at ?? 0;
    return waiting.sort((a, b) => skippedAt(a) - skippedAt(b));
  }
  for (const row of rows.size < size.min ? await candidates() : []) {
    if (rows.size >= size.max) break;
    if (isWaiting(row)) rows.add(row);
  }
  return [...rows].map((row) => {
    const skip = annotationBy(labels, row, request);
    return { row, note: notes.get(table.posts.handle(row)) ?? skip?.note ?? '', wasSkipped: skip !== undefined };
  });
}

/** The answer that undoing in this queue would take back, if there is one. */
export function lastAnswer(
  session: ProjectSession,
  { question, queue }: Pick<QueueRequest, 'question' | 'queue'>,
): (QueueEntry & { answer: Answer }) | undefined {
  const { table } = session.project;
  const step = session.answersInQueue(question, queue).findLast(({ isUndone }) => !isUndone);
  const row = step && session.canUndoInQueue(question, queue) ? table.posts.rowOf(step.queued.handle) : undefined;
  if (!step || row === undefined) return undefined;
  const given = table
    .labels(question)
    .annotations(row)
    .findLast((annotation) => annotation.queue === queue);
  return given && { row, note: step.queued.note, wasSkipped: false, answer: given.answer };
}
