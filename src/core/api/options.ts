/** The options of the library. Each is also a flag of the command: `textColumn` is `--text-column`. */

import type { Sentiment } from '../basics/sentiment';
import type { ModelChoice } from '../ensemble/plan';
import type { Feature, Learner, PreparationStep, Recipe } from '../lab/recipe';
import type { TermSelection } from '../learn/selection';
import type { DateOrder } from '../posts/source';
import type { Question } from '../questions/question';
import { SENTIMENT } from '../questions/sentiment';
import { NO_THEMES } from '../themes/definition';

export const DATE_ORDERS: readonly DateOrder[] = ['dmy', 'mdy'];
export const OTHER_ROLES = ['alone', 'last'] as const;
export const DEFAULT_TERMS = 2000;

/** The questions that can be asked by name. One with no model has only people's labels, so it is not among them. */
export const askableQuestions = (questions: readonly Question[]): Question[] => [
  ...questions.filter(({ id, model }) => id === SENTIMENT.id || model),
  NO_THEMES,
];

/** A text, or a row of a table such as `{ text, time, label }`. A missing text is an empty post. */
export type Post = string | object | null | undefined;

/** Posts in memory, or the paths of files and folders. */
export type PostInput = readonly Post[] | { files: string | readonly string[] };

/** A column's name, or its number from 1. */
export type Column = string | number;

export type OneOrMore<Item> = Item | readonly Item[];

export interface TaskProgress {
  /** Such as "Reading" or "Scoring". */
  activity: string;
  /** The finished share of the activity, from 0 to 1, where it is known. */
  share?: number;
  /** How many posts the activity has finished, where it counts them. */
  posts?: number;
}

export interface TaskOptions {
  /** Hears of every row that is left out, and of every guess that could change the result. */
  onWarning?(message: string): void;
  onProgress?(progress: TaskProgress): void;
  signal?: AbortSignal;
}

export interface InputOptions extends TaskOptions {
  /** Several columns are joined. */
  textColumn?: OneOrMore<Column>;
  timeColumn?: Column;
  idColumn?: Column;
  authorColumn?: Column;
  /** A column of picture files, with paths from the table. */
  imageColumn?: Column;
  /** The zone of times that name none, and of drift's windows. The default is UTC. */
  tz?: string;
  /** For dates such as 03/04/2022. */
  dateOrder?: DateOrder;
}

export interface LabelOptions {
  labelColumn?: Column;
  /** The class that each of a table's labels means. */
  labelMap?: Record<string, string>;
}

export interface ModelOptions extends Pick<LabelOptions, 'labelMap'> {
  model?: ModelChoice;
  /** A file that `train` saved, or a Transformers.js classifier from a folder or the hub. */
  otherModel?: string;
  /** Whether that model scores every post, which is the default, or takes the place of BERT. */
  otherRole?: (typeof OTHER_ROLES)[number];
  /** The class that each of that model's labels means. */
  otherLabelMap?: Record<string, Sentiment>;
  /** That model also gets the posts that are not English. */
  multilingual?: boolean;
  /** The path of a table whose text and label columns are learnt from first. */
  learnFrom?: string;
}

/** `score` answers all of these beside sentiment. `drift` and `evaluate` take one, in place of sentiment. */
export interface QuestionOptions {
  /** Such as `emotion`, `sarcasm` or `offensive`. */
  ask?: OneOrMore<string>;
  /** Asks for the sentiment toward a target. Its other names follow after bars, as in `Coca-Cola|Coke`. */
  toward?: OneOrMore<string>;
  /** Asks for the sentiment toward the target that this column gives for each post. */
  towardColumn?: Column;
  /** Asks for `code`. It is the path of a saved codebook, or of a table whose text and label columns are learnt from. */
  codebook?: string;
}

export interface ScoreOptions extends InputOptions, ModelOptions, QuestionOptions {}

/** They choose the posts that figures are about. */
export interface SearchOptions {
  /** A query, such as `(bag OR luggage) -sentiment:positive`. A question that it names is answered first. */
  search?: string;
  /** Conditions such as `lang=en` or `likes>=10`, which must all hold. */
  where?: OneOrMore<string>;
  /** Leaves out copies and bot-like accounts. */
  hideCopies?: boolean;
}

export interface DriftOptions extends InputOptions, SearchOptions, ModelOptions, LabelOptions, QuestionOptions {
  /** The class whose share is followed. The default is net sentiment, or the first class of another question (in a report, its commonest). */
  share?: string;
  /** Such as `6h`, `1mo` or `200posts`. The default suits the span. */
  window?: string;
  /** For sliding windows. */
  step?: string;
  /** Takes the labelled rows as a random sample: the model scores every row, and those labels correct the figures. */
  spotCheck?: boolean;
  /** In the windows too, a post with text and a picture counts by its text. */
  textScores?: boolean;
}

export interface ThemesOptions extends InputOptions, SearchOptions, ModelOptions {
  /** How many themes to find, from 2 to 40. The default suits the number of posts. */
  count?: number;
}

export interface ReportOptions extends DriftOptions {
  /** The default states the finding. */
  title?: string;
  /** The column whose groups are ranked. The default is the obvious one, if there is any. */
  groupBy?: string;
  /** Adds the methods and the tables, after the first page. */
  appendix?: boolean;
  /** Replaces handles, links and phone numbers in the posts that are quoted. */
  hideNames?: boolean;
  /** Finds no themes, which are the slowest part of a report. */
  skipThemes?: boolean;
}

export interface EvaluateOptions extends InputOptions, ModelOptions, LabelOptions, QuestionOptions {}

export interface TrainOptions extends TaskOptions, LabelOptions, Pick<InputOptions, 'textColumn'> {
  learner?: OneOrMore<Learner>;
  combine?: Recipe['combination'];
  /** Without `test` or `folds`, a fifth of the posts is the test set. */
  test?: PostInput;
  folds?: number;
  features?: OneOrMore<Feature>;
  weighting?: Recipe['weighting'];
  /** Preparation steps to add to the default ones. */
  with?: OneOrMore<PreparationStep>;
  without?: OneOrMore<PreparationStep>;
  /** How to choose the `terms` terms that are kept. */
  select?: TermSelection;
  terms?: number;
  balance?: Recipe['balance'];
  /** Starts a network from random word embeddings. */
  fromScratch?: boolean;
  seed?: number;
  /** The path to write the model to, for `otherModel` and the page. */
  save?: string;
}

export type OptionName = keyof ScoreOptions | keyof ReportOptions | keyof ThemesOptions | keyof TrainOptions;
