/** Refuses an option that a call does not take. Plain JavaScript would pass a misspelt one with no word. */
import { InputError } from '../basics/errors';
import type {
  DriftOptions,
  EvaluateOptions,
  ReportOptions,
  ScoreOptions,
  ThemesOptions,
  TrainOptions,
} from './options';

/** Requires every option of a call, and no other. */
type Names<Options> = Record<keyof Options, true>;

const namesOf = <Name extends string>(...names: Name[]): Record<Name, true> =>
  Object.fromEntries(names.map((name) => [name, true])) as Record<Name, true>;

const TASK = namesOf('onWarning', 'onProgress', 'signal', 'textColumn', 'labelMap');
const MODELS = {
  ...TASK,
  ...namesOf('timeColumn', 'idColumn', 'authorColumn', 'imageColumn', 'tz', 'dateOrder'),
  ...namesOf('model', 'otherModel', 'otherRole', 'otherLabelMap', 'multilingual', 'learnFrom'),
};
const SCORING = { ...MODELS, ...namesOf('ask', 'toward', 'towardColumn', 'codebook') };
const SEARCH = namesOf('search', 'where', 'hideCopies');
const DRIFT = {
  ...SCORING,
  ...SEARCH,
  ...namesOf('labelColumn', 'spotCheck', 'share', 'window', 'step', 'textScores'),
};

const OPTION_NAMES = {
  score: SCORING satisfies Names<ScoreOptions>,
  drift: DRIFT satisfies Names<DriftOptions>,
  report: {
    ...DRIFT,
    ...namesOf('title', 'groupBy', 'appendix', 'hideNames', 'skipThemes'),
  } satisfies Names<ReportOptions>,
  themes: { ...MODELS, ...SEARCH, ...namesOf('count') } satisfies Names<ThemesOptions>,
  evaluate: { ...SCORING, ...namesOf('labelColumn') } satisfies Names<EvaluateOptions>,
  train: {
    ...TASK,
    ...namesOf('labelColumn', 'learner', 'combine', 'test', 'folds', 'features', 'weighting', 'with', 'without'),
    ...namesOf('select', 'terms', 'balance', 'fromScratch', 'seed', 'save'),
  } satisfies Names<TrainOptions>,
};

export function knownOptions<Options extends object>(call: keyof typeof OPTION_NAMES, options: Options): Options {
  const names = Object.keys(OPTION_NAMES[call]);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown === undefined) return options;
  throw new InputError(`${call} has no option "${unknown}". It takes ${names.sort().join(', ')}.`);
}
