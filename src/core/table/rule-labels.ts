/** Keeps the labels of a question that a rule answers in step with the posts and the other labels that the rule reads. */
import type { Label, Row, Rows } from '../basics/identifiers';
import { rowsUpTo } from '../basics/lists';
import { ANSWER_STATE } from '../questions/answers';
import { hasClass } from '../questions/question';
import { STATUS } from '../questions/resolve';
import type { Labels } from './labels';

/** A rule as it stands for one table. */
export interface BoundRule {
  /** When it changes, every post is answered again. */
  key: string;
  /** The labels that it reads. None of them may come from a rule. */
  reads: Labels[];
  /** For each of `rows`, its label. */
  labelsOf(rows: Rows): ArrayLike<Label>;
}

const BLOCK = 16_384;

/** A post waits while any label that the rule reads does, and is provisional while any of them is. */
function stateOf(reads: Labels[], row: Row): number {
  let state: number = ANSWER_STATE.final;
  for (const labels of reads) {
    if (labels.status(row) === STATUS.waiting) return ANSWER_STATE.waiting;
    if (labels.isProvisional(row)) state = ANSWER_STATE.provisional;
  }
  return state;
}

/** Writes only the answers that differ, so that nothing else has to be saved again. */
function answerBlock(labels: Labels, { reads, labelsOf }: BoundRule, rows: Rows): void {
  const { question } = labels;
  const classCount = question.classes.length;
  const found = labelsOf(rows);
  const changed: Row[] = [];
  const isFinal: boolean[] = [];
  const probabilities = new Float32Array(rows.length * classCount);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    const state = stateOf(reads, row);
    const isSame =
      state === labels.answerState(row) && (state === ANSWER_STATE.waiting || found[at] === labels.modelLabel(row));
    if (isSame) continue;
    if (state === ANSWER_STATE.waiting) {
      labels.forgetAnswer(row);
      continue;
    }
    for (let c = 0; c < classCount; c++)
      probabilities[changed.length * classCount + c] = +hasClass(question, found[at], c);
    changed.push(row);
    isFinal.push(state === ANSWER_STATE.final);
  }
  const model = { model: question.id, hash: 'rule', name: question.title };
  labels.setAnswers(changed, { probabilities, notes: new Uint8Array(changed.length) }, model, (at) => isFinal[at]);
}

const lastKeys = new WeakMap<Labels, string>();

/** Answers `rows` again or, if the rule has changed since it was last applied, all `size` posts. */
export function applyRule(labels: Labels, rule: BoundRule, rows: Rows, size: number): void {
  const stale = lastKeys.get(labels) === rule.key ? rows : rowsUpTo(size);
  lastKeys.set(labels, rule.key);
  for (let start = 0; start < stale.length; start += BLOCK)
    answerBlock(labels, rule, stale.subarray(start, start + BLOCK));
}
