/** What `import … from 'moodline'` gives. No worker starts until the first call. */
import { createMoodline, type Moodline } from '../core/api';
import { nodeHost } from './node-host';
import { NodeWorkers } from './workers';

export type { DriftResult } from '../core/api/drift';
export type { EvaluateResult } from '../core/api/evaluate';
export type {
  DriftOptions,
  EvaluateOptions,
  Post,
  PostInput,
  ReportOptions,
  ScoreOptions,
  TaskProgress,
  ThemesOptions,
  TrainOptions,
} from '../core/api/options';
export type { ThemesResult } from '../core/api/themes';
export type { Result } from '../core/export/results';
export type { TrainingSummary } from '../core/lab/train-classifier';

const moodline = createMoodline(nodeHost(new NodeWorkers({ isGuest: true }), (option) => option));

/** Gives one result for each post, in order. */
export const score: Moodline['score'] = moodline.score;

/** Follows sentiment, or another question's answers, through time, and finds where it changed. */
export const drift: Moodline['drift'] = moodline.drift;

/** Finds what the posts are about, with each theme's size, net sentiment and typical posts. */
export const themes: Moodline['themes'] = moodline.themes;

/** Gives the one-page report, as the text of an HTML file. */
export const report: Moodline['report'] = moodline.report;

/** Checks the model against the labelled posts, which must be a random sample, and corrects the shares. */
export const evaluate: Moodline['evaluate'] = moodline.evaluate;

/** Trains a classifier on labelled posts, and tests it. */
export const train: Moodline['train'] = moodline.train;
