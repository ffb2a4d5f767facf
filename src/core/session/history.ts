/** A project's one list of steps to undo and to redo. It is saved with the project in the browser. */

import type { Handle } from '../basics/identifiers';
import { sum } from '../basics/lists';
import { charactersOf } from '../posts/chunk';
import type { Queue } from '../questions/annotation';
import type { ProjectChange } from './changes';

/** The oldest steps go once either is passed, but never the latest. `numbers` are labelled posts, learnt weights, and removed text by fours of characters. */
const KEPT = { steps: 500, numbers: 10_000_000 };

/** Something that a person does. */
export interface Edit {
  /** It follows "Undo" on a button, as in "the label of row 12". */
  title: string;
  changes: ProjectChange[];
  /** Edits with one key that follow each other, such as keystrokes, are undone together. */
  mergeKey?: string;
  /** Set for an answer in a queue, so that undoing it can bring the post back with its note. */
  queued?: { question: string; queue: Queue; handle: Handle; note: string };
}

/** Its `changes` take the project back or, where it `isUndone`, forward again. It is never changed. */
export interface HistoryStep extends Edit {
  /** Later steps have higher ids. */
  id: number;
  isUndone: boolean;
}

function numbersIn(change: ProjectChange): number {
  if (change.kind === 'annotations') return change.handles.length;
  if (change.kind === 'restore sources') return sum(change.parts.map(({ chunk }) => charactersOf(chunk))) / 4;
  return change.kind === 'learning' ? sum(change.models.map(({ weights }) => weights.length)) : 0;
}

function holdsLabels(change: ProjectChange, question: string): boolean {
  if (change.kind === 'annotations') return change.question === question && change.annotations.lists.length > 0;
  const parts = change.kind === 'restore sources' ? change.parts.flatMap(({ results }) => results.labels) : [];
  return parts.some((part) => part.question === question && part.annotations.lists.length > 0);
}

export type QueueStep = HistoryStep & Required<Pick<Edit, 'queued'>>;

export class UndoHistory {
  private lastId: number;

  /** The list is replaced on every change, and so shows whether anything is left to save. */
  constructor(public steps: readonly HistoryStep[] = []) {
    this.lastId = steps.at(-1)?.id ?? 0;
  }

  get nextUndo(): HistoryStep | undefined {
    return this.steps.findLast(({ isUndone }) => !isUndone);
  }

  get nextRedo(): HistoryStep | undefined {
    return this.steps.findLast(({ isUndone }) => isUndone);
  }

  /** `reverse` are the changes that undo the edit. Nothing can be redone after a new edit. */
  record(edit: Edit, reverse: ProjectChange[]): void {
    const steps = this.steps.filter(({ isUndone }) => !isUndone);
    const isMerged = edit.mergeKey !== undefined && edit.mergeKey === steps.at(-1)?.mergeKey;
    if (!isMerged) steps.push({ ...edit, changes: reverse, id: ++this.lastId, isUndone: false });
    let numbers = sum(steps.flatMap(({ changes }) => changes.map(numbersIn)));
    while (steps.length > KEPT.steps || (numbers > KEPT.numbers && steps.length > 1))
      numbers -= sum((steps.shift() as HistoryStep).changes.map(numbersIn));
    this.steps = steps;
  }

  /** For a step that has just been undone or redone. `reverse` are the changes that would take that back. */
  flip(step: HistoryStep, reverse: ProjectChange[]): void {
    const flipped = { ...step, changes: reverse, id: ++this.lastId, isUndone: !step.isUndone };
    this.steps = [...this.steps.filter((other) => other !== step), flipped];
  }

  /** Whether undoing or redoing could bring back people's labels for a question. */
  holdsLabels(question: string): boolean {
    return this.steps.some(({ changes }) => changes.some((change) => holdsLabels(change, question)));
  }

  /** The answers that were given in a queue, done or undone, in the order in which that last happened. */
  inQueue(question: string, queue: Queue): QueueStep[] {
    return this.steps.filter(
      (step): step is QueueStep => step.queued?.question === question && step.queued.queue === queue,
    );
  }

  /** The latest answer in a queue, unless a later step has changed that post's labels again, or the question. */
  lastInQueue(question: string, queue: Queue): HistoryStep | undefined {
    const done = this.steps.filter(({ isUndone }) => !isUndone);
    const at = done.findLastIndex(({ queued }) => queued?.question === question && queued.queue === queue);
    const handle = done[at]?.queued?.handle;
    if (handle === undefined) return undefined;
    const touchesPost = (change: ProjectChange): boolean =>
      change.kind === 'column map' ||
      (change.kind === 'question' && change.id === question) ||
      (change.kind === 'annotations' && change.question === question && change.handles.includes(handle));
    return done.slice(at + 1).some(({ changes }) => changes.some(touchesPost)) ? undefined : done[at];
  }
}
