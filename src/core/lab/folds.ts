/** Decides which posts train a model and which test it. */
import { groupBy } from '../basics/lists';
import { seededRandom, shuffleInPlace } from '../basics/random';
import type { Dataset } from './dataset';
import type { Recipe } from './recipe';

export interface SplitSettings {
  folds: number;
  /** Each fold is the test set in turn. Otherwise only the first is. */
  isCrossValidated: boolean;
  seed: number;
}

export const DEFAULT_SPLIT: SplitSettings = { folds: 5, isCrossValidated: false, seed: 1 };

export interface TrainTestRows {
  train: number[];
  test: number[];
}

/** The final model learns from `train`, and `test` holds every round's test rows, end to end. */
export interface SplitPlan extends TrainTestRows {
  rounds: TrainTestRows[];
}

/** Gives each post a fold. The posts of a group share a fold, and the folds are stratified by class. */
export function assignFolds(
  labels: ArrayLike<number>,
  groups: ArrayLike<number>,
  foldCount: number,
  seed: number,
): Uint8Array {
  const folds = new Uint8Array(labels.length);
  const rowsByGroup = groupBy(folds.keys(), (row) => groups[row]);
  const foldSizesByClass: number[][] = [];
  for (const rows of shuffleInPlace([...rowsByGroup.values()], seededRandom(seed))) {
    foldSizesByClass[labels[rows[0]]] ??= new Array<number>(foldCount).fill(0);
    const foldSizes = foldSizesByClass[labels[rows[0]]];
    const fold = foldSizes.indexOf(Math.min(...foldSizes));
    foldSizes[fold] += rows.length;
    for (const row of rows) folds[row] = fold;
  }
  return folds;
}

export function holdOutFold(folds: Uint8Array, fold: number): TrainTestRows {
  const rows: TrainTestRows = { train: [], test: [] };
  for (let row = 0; row < folds.length; row++) (folds[row] === fold ? rows.test : rows.train).push(row);
  return rows;
}

export const holdoutPlan = (rows: TrainTestRows): SplitPlan => ({ ...rows, rounds: [rows] });

export function planSplit({ labels, groups }: Dataset, split: SplitSettings): SplitPlan {
  const folds = assignFolds(labels, groups, split.folds, split.seed);
  if (!split.isCrossValidated) return holdoutPlan(holdOutFold(folds, 0));
  const rounds = Array.from({ length: split.folds }, (_, fold) => holdOutFold(folds, fold));
  return { rounds, train: [...labels.keys()], test: rounds.flatMap(({ test }) => test) };
}

/** Repeats the rows of the smaller classes, or leaves out some of the larger, as the recipe asks. */
export function balanceClasses(rows: number[], labels: ArrayLike<number>, { balance, seed }: Recipe): number[] {
  if (balance === 'none') return rows;
  const random = seededRandom(seed);
  const rowsByClass = [...groupBy(rows, (row) => labels[row])]
    .sort(([a], [b]) => a - b)
    .map(([, classRows]) => shuffleInPlace(classRows, random));
  const size = (balance === 'oversample' ? Math.max : Math.min)(...rowsByClass.map(({ length }) => length));
  return rowsByClass.flatMap((classRows) => Array.from({ length: size }, (_, at) => classRows[at % classRows.length]));
}
