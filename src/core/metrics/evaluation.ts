/** Compares a model's labels with the true ones, whether a post has one class or several. */
import type { Label } from '../basics/identifiers';
import { sum } from '../basics/lists';
import {
  type Confusion,
  confusionOf,
  DELTA_STEP,
  type Figures,
  figuresFrom,
  figuresOf,
  smoothedEstimate,
} from './classification';
import { type Estimate, share } from './intervals';

/** The part of a question that says what its labels mean. */
interface LabelSpace {
  classes: readonly string[];
  isMultiLabel?: boolean;
}

export interface LabelEvaluation extends Figures {
  /** With several labels a post, each class has a row, whose columns are the values of `OUTCOME`. */
  confusion: Confusion;
}

/** The order is that of scikit-learn's `multilabel_confusion_matrix`. */
export const OUTCOME = { trueNegative: 0, falsePositive: 1, falseNegative: 2, truePositive: 3 } as const;

const outcomeOf = (truth: Label, answer: Label, classIndex: number): number =>
  2 * ((truth >> classIndex) & 1) + ((answer >> classIndex) & 1);

/** Whether a post with these two labels is counted in one cell of the confusion matrix. */
export function isInCell(space: LabelSpace, [row, column]: [number, number], truth: Label, answer: Label): boolean {
  return space.isMultiLabel ? outcomeOf(truth, answer, row) === column : truth === row && answer === column;
}

/** Accuracy asks for every class of a post to be right. Means are over the classes that some post truly has. */
function evaluateMultiLabel(
  { classes }: LabelSpace,
  answers: readonly Label[],
  truth: readonly Label[],
): LabelEvaluation {
  const outcomes = classes.map((_, c) => truth.map((label, at) => outcomeOf(label, answers[at], c)));
  const confusion = outcomes.map((ofClass) =>
    Object.values(OUTCOME).map((outcome) => ofClass.filter((found) => found === outcome).length),
  );
  const present = [...classes.keys()].filter(
    (c) => confusion[c][OUTCOME.truePositive] + confusion[c][OUTCOME.falseNegative] > 0,
  );
  const accuracy = share(truth.filter((label, at) => label === answers[at]).length, truth.length);
  const figures = figuresFrom(accuracy, (ofClass) => {
    if (present.length === 0) return { value: 0, low: 0, high: 1 };
    const termOf = ([, falsePositives, falseNegatives, hits]: number[]): number =>
      ofClass(hits, hits + falseNegatives, hits + falsePositives) / present.length;
    // Half a post more in each cell keeps a small, faultless sample from looking certain.
    const smoothed = present.map((c) => confusion[c].map((cell) => cell + 0.5));
    const gradients = smoothed.map((cells) =>
      cells.map((cell, outcome) => (termOf(cells.with(outcome, cell + DELTA_STEP)) - termOf(cells)) / DELTA_STEP),
    );
    // A post's classes go together, so its effects on them are added before they are squared.
    const influences = truth.map((_, at) => sum(present.map((c, place) => gradients[place][outcomes[c][at]])));
    return smoothedEstimate(
      sum(present.map((c) => termOf(confusion[c]))),
      sum(smoothed.map(termOf)),
      sum(influences.map((influence) => influence ** 2)) + sum(gradients.flat().map((gradient) => 0.5 * gradient ** 2)),
    );
  });
  return { confusion, ...figures };
}

export interface ClassQuality {
  /** The posts that truly have the class. */
  actual: number;
  /** Undefined where the model gave the class to no post. */
  precision?: Estimate;
  /** Undefined where no post has the class. */
  recall?: Estimate;
}

export function qualityByClass({ isMultiLabel }: LabelSpace, confusion: Confusion): ClassQuality[] {
  return confusion.map((row, c) => {
    const hits = row[isMultiLabel ? OUTCOME.truePositive : c];
    const actual = isMultiLabel ? hits + row[OUTCOME.falseNegative] : sum(row);
    const answered = isMultiLabel ? hits + row[OUTCOME.falsePositive] : sum(confusion.map((other) => other[c]));
    return {
      actual,
      precision: answered > 0 ? share(hits, answered) : undefined,
      recall: actual > 0 ? share(hits, actual) : undefined,
    };
  });
}

export function evaluateLabels(space: LabelSpace, answers: readonly Label[], truth: readonly Label[]): LabelEvaluation {
  if (space.isMultiLabel) return evaluateMultiLabel(space, answers, truth);
  const confusion = confusionOf(answers, truth, space.classes.length);
  return { confusion, ...figuresOf(confusion) };
}
