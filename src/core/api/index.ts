/** The one way into Moodline's work from outside the page. */

import type { Result } from '../export/results';
import type { TrainingSummary } from '../lab/train-classifier';
import { analyseDrift, type DriftResult, driftResultOf } from './drift';
import { type EvaluateResult, evaluatePosts } from './evaluate';
import type { Host } from './host';
import { knownOptions } from './option-names';
import type {
  DriftOptions,
  EvaluateOptions,
  PostInput,
  ReportOptions,
  ScoreOptions,
  ThemesOptions,
  TrainOptions,
} from './options';
import { writeReport } from './report';
import { scorePosts } from './score';
import { analyseThemes, type ThemesResult } from './themes';
import { trainOnPosts } from './train';

export interface Moodline {
  score(posts: PostInput, options?: ScoreOptions): Promise<Result[]>;
  drift(posts: PostInput, options?: DriftOptions): Promise<DriftResult>;
  themes(posts: PostInput, options?: ThemesOptions): Promise<ThemesResult>;
  report(posts: PostInput, options?: ReportOptions): Promise<string>;
  evaluate(posts: PostInput, options?: EvaluateOptions): Promise<EvaluateResult>;
  train(posts: PostInput, options?: TrainOptions): Promise<TrainingSummary>;
}

export const createMoodline = (host: Host): Moodline => ({
  score: async (posts, options = {}) => scorePosts(host, posts, knownOptions('score', options)),
  drift: async (posts, options = {}) => driftResultOf(await analyseDrift(host, posts, knownOptions('drift', options))),
  themes: async (posts, options = {}) => analyseThemes(host, posts, knownOptions('themes', options)),
  report: async (posts, options = {}) => writeReport(host, posts, knownOptions('report', options)),
  evaluate: async (posts, options = {}) => evaluatePosts(host, posts, knownOptions('evaluate', options)),
  train: async (posts, options = {}) => trainOnPosts(host, posts, knownOptions('train', options)),
});
