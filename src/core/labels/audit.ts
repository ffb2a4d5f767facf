/** How good the model is on a project's own posts, and what people would have said of them all. */
import type { Label, Row, Rows } from '../basics/identifiers';
import { type AdaptiveModel, contentKey } from '../learn/adaptive';
import { evaluateLabels, isInCell, type LabelEvaluation } from '../metrics/evaluation';
import { NO_LABEL } from '../questions/question';
import type { PostTable } from '../table/table';
import { countWaiting, estimatorOf, meansOfScored } from './correction';
import type { CheckedPost } from './random-queue';
import type { ShareEstimates } from './share-estimator';

export interface CorrectedShares extends ShareEstimates {
  /** The scored posts that it speaks for. */
  posts: number;
  /** The spot-checked posts that it rests on. */
  checked: number;
  /** The model's own shares, with no label of a person among them. */
  raw: number[];
}

export interface Audit extends LabelEvaluation {
  /** The checked posts that are not irrelevant. */
  checked: number;
}

const relevantIn = (sample: readonly CheckedPost[]): CheckedPost[] => sample.filter(({ label }) => label !== NO_LABEL);

/** The model's answer for each, from a version that had not learnt from that post. */
function heldOutAnswers(
  table: PostTable,
  question: string,
  checked: readonly CheckedPost[],
  learnt?: AdaptiveModel,
): Label[] {
  const labels = table.labels(question);
  const seen = learnt && new Map(learnt.seen);
  return checked.map(({ row }) => seen?.get(contentKey(table.text(row))) ?? labels.modelLabel(row));
}

/** Undefined where no relevant post has been checked. */
export function audit(
  table: PostTable,
  question: string,
  sample: readonly CheckedPost[],
  learnt?: AdaptiveModel,
): Audit | undefined {
  const checked = relevantIn(sample);
  if (checked.length === 0) return undefined;
  const answers = heldOutAnswers(table, question, checked, learnt);
  const truth = checked.map(({ label }) => label);
  return { checked: checked.length, ...evaluateLabels(table.labels(question).question, answers, truth) };
}

/** The posts that one cell of the audit's confusion matrix counts. */
export function rowsInCell(
  table: PostTable,
  question: string,
  sample: readonly CheckedPost[],
  cell: [row: number, column: number],
  learnt?: AdaptiveModel,
): Row[] {
  const checked = relevantIn(sample);
  const answers = heldOutAnswers(table, question, checked, learnt);
  const info = table.labels(question).question;
  return checked.filter(({ label }, at) => isInCell(info, cell, label, answers[at])).map(({ row }) => row);
}

/** `sample` is a random sample of the scored posts among `rows`. */
export function correctShares(
  table: PostTable,
  question: string,
  rows: Rows,
  sample: readonly CheckedPost[],
): CorrectedShares {
  const labels = table.labels(question);
  const [{ meanProbabilities, modelCounts, posts }] = meansOfScored(labels, rows);
  const raw = modelCounts.map((count) => count / posts);
  return {
    posts,
    checked: sample.length,
    raw,
    ...estimatorOf(labels, sample).overall(meanProbabilities, posts, countWaiting(labels, rows)),
  };
}
