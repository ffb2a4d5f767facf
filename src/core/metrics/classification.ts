import { sum } from '../basics/lists';
import { CLASSES, topClass, UNSCORED } from '../basics/sentiment';
import { around, type Estimate, share } from './intervals';

const CALIBRATION_BINS = 15;
/** The step by which a count is moved to find a figure's gradient, for the delta method. */
export const DELTA_STEP = 1e-3;

/** Posts by their true class (row) and the model's answer (column). One more column holds those that it did not score. */
export type Confusion = number[][];

export type Figures = Record<'accuracy' | 'macroPrecision' | 'macroRecall' | 'macroF1', Estimate>;

/** One class's figure, from the posts that rightly got the class, those that truly have it, and those that got it. */
type ClassFigure = (hits: number, actual: number, answered: number) => number;

const CLASS_FIGURES = {
  precision: (hits, _, answered) => hits / answered || 0,
  recall: (hits, actual) => hits / actual || 0,
  f1: (hits, actual, answered) => (2 * hits) / (actual + answered) || 0,
} satisfies Record<string, ClassFigure>;

export function figuresFrom(accuracy: Estimate, macro: (ofClass: ClassFigure) => Estimate): Figures {
  return {
    accuracy,
    macroPrecision: macro(CLASS_FIGURES.precision),
    macroRecall: macro(CLASS_FIGURES.recall),
    macroF1: macro(CLASS_FIGURES.f1),
  };
}

/** The interval is centred on the figure of the smoothed counts, and is widened where it would miss `value`. */
export function smoothedEstimate(value: number, smoothed: number, variance: number): Estimate {
  const { low, high } = around(smoothed, variance);
  return { value, low: Math.min(low, value), high: Math.max(high, value) };
}

/** An answer that is no class counts as not scored. */
export function confusionOf(
  answers: ArrayLike<number>,
  truth: ArrayLike<number>,
  classCount: number = CLASSES.length,
): Confusion {
  const confusion = Array.from({ length: classCount }, () => new Array<number>(classCount + 1).fill(0));
  for (let at = 0; at < truth.length; at++)
    confusion[truth[at]][answers[at] < 0 ? classCount : Math.min(answers[at], classCount)]++;
  return confusion;
}

/** Means are over the classes that some post truly has. */
export function figuresOf(confusion: Confusion): Figures {
  const classCount = confusion.length;
  const present = [...confusion.keys()].filter((c) => sum(confusion[c]) > 0);
  // One more post, spread over each row, keeps a small, faultless sample from looking certain.
  const smoothed = confusion.map((row, c) =>
    row.map((cell, answer) => (present.includes(c) && answer < classCount ? cell + 1 / classCount : cell)),
  );
  return figuresFrom(share(sum(present.map((c) => confusion[c][c])), sum(confusion.flat())), (ofClass) => {
    const figureOf = (cells: Confusion, c: number): number =>
      ofClass(cells[c][c], sum(cells[c]), sum(cells.map((row) => row[c])));
    const macroOf = (ofPresent: (c: number) => number): number => sum(present.map(ofPresent)) / present.length;
    const byClass = smoothed.map((_, c) => figureOf(smoothed, c));
    const centre = macroOf((c) => byClass[c]);
    function gradient(truth: number, answer: number): number {
      const moved = smoothed.with(truth, smoothed[truth].with(answer, smoothed[truth][answer] + DELTA_STEP));
      return (macroOf((c) => (c === truth || c === answer ? figureOf(moved, c) : byClass[c])) - centre) / DELTA_STEP;
    }
    return smoothedEstimate(
      macroOf((c) => figureOf(confusion, c)),
      centre,
      sum(smoothed.flatMap((row, truth) => row.map((cell, answer) => cell * gradient(truth, answer) ** 2))),
    );
  });
}

/** The likeliest class of the post whose scores start at `at`. Among three classes, a tie goes to the middle one. */
export function likeliestClass(scores: ArrayLike<number>, at: number, classCount: number): number {
  if (classCount === CLASSES.length) return topClass(scores, at);
  let best = 0;
  for (let c = 1; c < classCount; c++) if (scores[at + c] > scores[at + best]) best = c;
  return best;
}

/** From a probability for each class of a post. A post that is not scored has NaN, and gets `classCount`. */
export function answersOf(probabilities: ArrayLike<number>, classCount: number = CLASSES.length): Uint8Array {
  return new Uint8Array(probabilities.length / classCount).map((_, row) =>
    Number.isNaN(probabilities[row * classCount])
      ? classCount
      : likeliestClass(probabilities, row * classCount, classCount),
  );
}

export interface Quality {
  accuracy: number;
  macroRecall: Estimate;
  macroF1: number;
  /** Predicted minus true value of (positive share - negative share). */
  netShareError: number;
  /** Expected calibration error of the top class, in equal-width bins. */
  calibrationError: number;
}

/** A post that was not scored is a miss, and is left out of shares and calibration. */
export function quality(probabilities: ArrayLike<number>, truth: ArrayLike<number>): Quality {
  const answers = answersOf(probabilities);
  const confusion = confusionOf(answers, truth);
  const gaps = new Float64Array(CALIBRATION_BINS);
  answers.forEach((answer, row) => {
    if (answer === UNSCORED) return;
    const confidence = probabilities[row * 3 + answer];
    gaps[Math.min(CALIBRATION_BINS - 1, Math.floor(confidence * CALIBRATION_BINS))] +=
      confidence - Number(answer === truth[row]);
  });
  const actual = confusion.map(sum);
  const predicted = [0, 1, 2].map((c) => sum(confusion.map((row) => row[c])));
  const { accuracy, macroRecall, macroF1 } = figuresOf(confusion);
  return {
    accuracy: accuracy.value,
    macroRecall,
    macroF1: macroF1.value,
    netShareError: (predicted[2] - predicted[0]) / sum(predicted) - (actual[2] - actual[0]) / truth.length,
    calibrationError: sum(Array.from(gaps, Math.abs)) / sum(predicted),
  };
}
