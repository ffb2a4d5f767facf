/** The labelled posts that the lab trains and tests on. */

import { InputError } from '../basics/errors';
import { counted } from '../basics/format';
import { CLASSES } from '../basics/sentiment';
import type { Samples } from './samples';

const MIN_POSTS = 20;
const MIN_POSTS_PER_CLASS = 5;
export const NO_CLASS = -1;
/** A column with more values than this holds names or ids, and not classes. */
export const MAX_LAB_CLASSES = 100;

/** The name of each class index, or null for an index that is not in use. There are at least three. */
export type ClassNames = (string | null)[];

/** Every post of a file or a project, with a label or without. */
export interface Corpus {
  texts: string[];
  /** Copies and near copies of a post share a number. */
  groups: Uint32Array;
}

export interface CorpusLabels {
  classes: ClassNames;
  /** Each post has a class index, or `NO_CLASS`. */
  labels: Int8Array;
  /** How many posts have lost their class because a spot-check holds them or a copy. */
  spotChecked?: number;
}

export interface Dataset extends Samples, Corpus {
  labels: Uint8Array;
  classes: ClassNames;
  /** The number of rows with no label or no text. */
  leftOut: number;
  /** The number of labelled rows that are left out for a spot-check's sake. */
  spotChecked?: number;
}

export const isSentiment = (classes: ClassNames): boolean =>
  classes.length <= CLASSES.length && classes.every((name, c) => name === null || name === CLASSES[c]);

/** Keeps the posts that have both a text and a class. */
export function labelledDataset(
  { texts, groups }: Corpus,
  { classes, labels, spotChecked = 0 }: CorpusLabels,
): Dataset {
  const rows = [...texts.keys()].filter((row) => labels[row] !== NO_CLASS && texts[row].trim() !== '');
  const keptLabels = Uint8Array.from(rows, (row) => labels[row]);
  return {
    texts: rows.map((row) => texts[row]),
    labels: keptLabels,
    groups: Uint32Array.from(rows, (row) => groups[row]),
    classes: classes.map((name, c) => (keptLabels.includes(c) ? name : null)),
    leftOut: texts.length - rows.length - spotChecked,
    spotChecked,
  };
}

export const classSizes = (labels: Uint8Array, classes: ClassNames): number[] =>
  classes.map((_, c) => labels.reduce((sum, label) => sum + Number(label === c), 0));

export const describeSpotChecked = (posts: number): string =>
  `The lab leaves out ${counted(posts, 'labelled post')} that the open project's spot-check holds, copies included, so that the spot-check stays a fair test.`;

export function assertTrainable({ labels, groups, classes, spotChecked }: Dataset): void {
  const refusal = (reason: string): InputError =>
    new InputError(spotChecked ? `${reason} ${describeSpotChecked(spotChecked)}` : reason);
  const names = classes.filter((name) => name !== null);
  if (names.length === 1)
    throw refusal(`every post has the label "${names[0]}". A classifier needs at least two classes.`);
  if (labels.length < MIN_POSTS)
    throw refusal(`training needs ${MIN_POSTS} labelled posts, and there are ${labels.length}.`);
  const [, second] = classes
    .map((name, c) => ({ name, size: new Set(groups.filter((_, row) => labels[row] === c)).size }))
    .sort((a, b) => b.size - a.size);
  if (second.size < MIN_POSTS_PER_CLASS)
    throw refusal(
      `two classes need ${MIN_POSTS_PER_CLASS} different posts each, and "${second.name}" has ${second.size}.`,
    );
}
