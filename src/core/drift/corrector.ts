/** What figures need of a spot-check. `SpotChecks` provides it, and a sample that has one gives corrected figures. */
import type { Rows } from '../basics/identifiers';
import type { Estimate } from '../metrics/intervals';
import { type Measure, tinyDifferenceOf } from './measure';

/** What people would have said of some posts. */
export interface CorrectedFigures {
  /** How many posts were checked, in the whole project. */
  checked: number;
  estimate: Estimate;
  /** By class. */
  shares: Estimate[];
  /** By the model's labels alone, also on the posts that people have labelled. */
  uncorrected: Estimate;
}

/** The rows from index `from` up to `to` of some list. */
export interface RunOfRows {
  from: number;
  to: number;
  effectiveSampleSize: number;
}

/** Where the spot-check of each question stands. */
export interface CorrectionSource {
  /** How many posts count in it so far. */
  checkedPosts(question: string): number;
  /** How many checks do not count until posts that were added later have been checked too. */
  waitingChecks?(question: string): number;
  /** Undefined until enough posts have been checked. */
  corrector(question: string): Corrector | undefined;
}

/** Its answers are undefined for rows of which no model has scored any. */
export interface Corrector {
  all(measure: Measure, rows: Rows, effectiveSampleSize: number): CorrectedFigures | undefined;
  /** With `isUniform`, every run gets the correction of all `rows`, so that no difference comes from a few labels. */
  runs(measure: Measure, rows: Rows, runs: readonly RunOfRows[], isUniform?: boolean): (CorrectedFigures | undefined)[];
}

/** Whether the correction has turned a difference between the labels round, or left next to nothing of it. */
export const isOverturnedBy = (measure: Measure, byLabels: number, corrected: number): boolean =>
  Math.sign(byLabels) * corrected < Math.min(tinyDifferenceOf(measure), Math.abs(byLabels) / 2);
