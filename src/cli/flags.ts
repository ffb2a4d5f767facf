/** Every flag and its help. The library checks the values, and knows the defaults. */
import { Option } from 'commander';
import { askableQuestions, DATE_ORDERS, DEFAULT_TERMS, type OptionName, OTHER_ROLES } from '../core/api/options';
import { MODEL_CHOICES } from '../core/ensemble/plan';
import {
  BALANCES,
  COMBINATIONS,
  DEFAULT_RECIPE,
  FEATURE_NAMES,
  keysOf,
  LEARNER_NAMES,
  STEP_NAMES,
  WEIGHTINGS,
} from '../core/lab/recipe';
import { SELECTIONS } from '../core/learn/selection';
import { QUESTIONS } from '../core/questions/registry';

export const flagOf = (option: OptionName): string => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

/** `value` is empty for a switch. */
const flag = (option: OptionName, value: string, help: string): Option =>
  new Option(`${flagOf(option)} ${value}`.trim(), help);

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** From `LABEL_0=negative,LABEL_1=positive`. */
function parseLabelMap(text: string): Record<string, string> {
  const pairs = text
    .split(',')
    .filter(Boolean)
    .map((pair) => pair.split('=').map((part) => part.trim()));
  return Object.fromEntries(pairs.map(([label, name = '']) => [label, name]));
}

export const describeChoices = (choices: readonly string[], defaultChoice?: string): string =>
  choices.map((choice) => (choice === defaultChoice ? `${choice} (default)` : choice)).join(', ');

const questionNames = askableQuestions(QUESTIONS).map(({ id }) => id);
const optionalSteps = keysOf(STEP_NAMES).filter((step) => !DEFAULT_RECIPE.steps.includes(step));

const TEXT_COLUMN = flag('textColumn', '<column>', 'The text. Repeat it to join columns').argParser(repeated);
const LABEL_MAP = flag(
  'labelMap',
  '<label=class,...>',
  "What a table's labels mean, as in 0=negative,4=positive",
).argParser(parseLabelMap);

export const READING_FLAGS = [
  TEXT_COLUMN,
  flag('timeColumn', '<column>', 'The time'),
  flag('idColumn', '<column>', "The post's id"),
  flag('authorColumn', '<column>', 'The author'),
  flag('imageColumn', '<column>', 'Picture files, with paths from the table'),
  flag('tz', '<zone>', "The zone of times that name none, and of drift's windows. Default: UTC"),
  flag('dateOrder', '<order>', `For dates such as 03/04/2022: ${describeChoices(DATE_ORDERS)}`),
];

export const MODEL_FLAGS = [
  flag('model', '<name>', describeChoices(MODEL_CHOICES, 'ensemble')),
  flag('learnFrom', '<table>', "First learn from that table's text and label columns"),
  LABEL_MAP,
  flag(
    'otherModel',
    '<path|name>',
    'A model that train saved, or a Transformers.js classifier from a folder or the hub',
  ),
  flag('otherRole', '<role>', `On every post, or in place of BERT: ${describeChoices(OTHER_ROLES, 'alone')}`),
  flag(
    'otherLabelMap',
    '<label=class,...>',
    "What that model's labels mean, as in LABEL_0=negative,LABEL_1=positive. Default: as --label-map says",
  ).argParser(parseLabelMap),
  flag('multilingual', '', 'Give that model the posts that are not English too'),
];

const DEFINING_FLAGS = [
  flag('toward', '<name|alias>', 'Ask for the sentiment toward a target. score takes up to six').argParser(repeated),
  flag('towardColumn', '<column>', "The same, toward each post's own target"),
  flag(
    'codebook',
    '<file>',
    "Code the posts by a saved codebook, or by learning from a table's text and label columns",
  ),
];

export const SCORE_FLAGS = [
  flag(
    'ask',
    '<name,...>',
    `The questions to answer: ${describeChoices(questionNames)}. Sentiment is always answered`,
  ).argParser(repeated),
  ...DEFINING_FLAGS,
];

const SEARCH_FLAGS = [
  flag('search', '<query>', 'Only posts that match, as in "(bag* OR luggage) -lost likes:>10"'),
  flag('where', '<column=value>', 'Only such rows; also != > < >= <=. May be repeated').argParser(repeated),
  flag('hideCopies', '', 'Leave out copies and bot-like accounts'),
];

export const THEMES_FLAGS = [
  flag('count', '<number>', 'How many themes to find, from 2 to 40. Default: as many as suit the posts'),
  ...SEARCH_FLAGS,
];

export const DRIFT_FLAGS = [
  flag('window', '<size>', 'Such as 30m, 6h, 1d, 2w, 1mo or 200posts. Default: one that suits the span'),
  flag('step', '<size>', 'For sliding windows'),
  flag('ask', '<name>', `The question to follow: ${describeChoices(questionNames, 'sentiment')}`),
  ...DEFINING_FLAGS,
  flag(
    'share',
    '<class>',
    "Follow that class's share. Default: net sentiment, or another question's first class (in report, its commonest)",
  ),
  flag('labelColumn', '<column>', "Use the file's own labels, and load no model"),
  flag('spotCheck', '', 'The labelled rows are a random sample: score every row, and correct the figures by them'),
  ...SEARCH_FLAGS,
  flag('textScores', '', 'In the windows too, count a post with text and a picture by its text'),
];

export const REPORT_FLAGS = [
  flag('title', '<text>', 'Default: the main finding'),
  flag('groupBy', '<column>', 'The groups to rank. Default: the obvious column, such as the brand'),
  flag('appendix', '', 'Add the methods and the tables, after the first page'),
  flag('hideNames', '', 'Replace handles, links and phone numbers in the posts that are quoted'),
  flag('skipThemes', '', 'Find no themes, which are the slowest part'),
];

const LABEL_COLUMN = flag('labelColumn', '<column>', 'The labels');

export const EVALUATE_FLAGS = [
  LABEL_COLUMN,
  flag('ask', '<name>', `The question that the labels answer: ${describeChoices(questionNames, 'sentiment')}`),
  ...DEFINING_FLAGS,
];

export const TRAIN_FLAGS = [
  TEXT_COLUMN,
  LABEL_COLUMN,
  LABEL_MAP,
  flag('learner', '<name,...>', describeChoices(keysOf(LEARNER_NAMES), DEFAULT_RECIPE.learners[0])),
  flag('combine', '<how>', `For several learners: ${describeChoices(COMBINATIONS, DEFAULT_RECIPE.combination)}`),
  flag('test', '<file>', 'Test on that file. Default: on a fifth of the posts').argParser((path) => ({ files: path })),
  flag('folds', '<count>', 'Test by cross-validation'),
  flag('features', '<name,...>', describeChoices(keysOf(FEATURE_NAMES), DEFAULT_RECIPE.features[0])),
  flag('weighting', '<how>', describeChoices(WEIGHTINGS, DEFAULT_RECIPE.weighting)),
  flag('with', '<step,...>', `Add steps of preparation: ${describeChoices(optionalSteps)}`),
  flag('without', '<step,...>', `Leave steps out: ${describeChoices(DEFAULT_RECIPE.steps)}`),
  flag('select', '<method>', `Keep only the best terms: ${describeChoices(SELECTIONS)}`),
  flag('terms', '<count>', `How many terms --select keeps. Default: ${DEFAULT_TERMS}`),
  flag('balance', '<how>', describeChoices(BALANCES, DEFAULT_RECIPE.balance)),
  flag('fromScratch', '', 'Start a network from random word embeddings'),
  flag('seed', '<number>', `For the split and the learners. Default: ${DEFAULT_RECIPE.seed}`),
  flag('save', '<file>', 'Write the model, for --other-model and the page'),
];
