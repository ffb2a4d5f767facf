/**
 * How far the models' shares are from people's on topics that they did not train on. With `--write`, it stores the
 * allowances that the headline's range adds. Run that whenever the weights change.
 */
import { join } from 'node:path';
import { percent } from '../src/core/basics/format';
import type { Row } from '../src/core/basics/identifiers';
import { evenSample, groupBy, mean, sum } from '../src/core/basics/lists';
import { CLASSES } from '../src/core/basics/sentiment';
import { DAY, HOUR } from '../src/core/basics/time';
import { estimateOf, type Measure, measureOf, valueOfLabel } from '../src/core/drift/measure';
import { ENSEMBLE } from '../src/core/ensemble/shipped';
import { widened, Z } from '../src/core/metrics/intervals';
import { SENTIMENT } from '../src/core/questions/sentiment';
import { type Example, readSet, write } from '../training/data';
import { inPoints } from './figures';
import { type ScoredSet, scoreSet } from './scored-set';

const MAX_POSTS = { withTopics: 3500, whole: 1200 };
const MIN_TOPIC_POSTS = 100;
/** Each set, with the length of a window where its times are of use. */
const SETS: Record<string, { hasTopics?: boolean; window?: number }> = {
  'airline/all': { hasTopics: true, window: DAY },
  'gop-debate/all': { hasTopics: true, window: 2 * HOUR },
  'tweeteval-sentiment/test': { hasTopics: true },
  'sentiment140/test': {},
  'tweet-sentiment-extraction/test': {},
  'dynasent/r1-test': {},
  'financial-news/val': {},
};
const MEASURES: Record<string, Measure> = {
  net: measureOf(SENTIMENT),
  ...Object.fromEntries(CLASSES.map((name, index) => [name, measureOf(SENTIMENT, index)])),
};

/** A set with many topics gives its largest ones whole, since a thin sample of each would leave none to measure. */
function postsOf(name: string): Example[] {
  const posts = readSet(name);
  if (!SETS[name].hasTopics) return evenSample(posts, MAX_POSTS.whole);
  const topics = [...groupBy(posts, ({ topic }) => topic).values()].sort((a, b) => b.length - a.length);
  const maxTopics = MAX_POSTS.withTopics / MIN_TOPIC_POSTS;
  return topics.length > maxTopics
    ? topics.flat().slice(0, MAX_POSTS.withTopics)
    : topics.flatMap((topic) => evenSample(topic, MAX_POSTS.withTopics / topics.length));
}

interface PartError {
  /** The model's figure less people's. */
  error: number;
  /** The variance that so few posts alone give that error. */
  noise: number;
  isCovered(allowance: number): boolean;
}

function errorOf({ table, truth }: ScoredSet, rows: Row[], measure: Measure): PartError {
  const values = rows.map((row) => valueOfLabel(measure, table.sentiment.modelLabel(row)));
  const errors = rows.map((row, at) => values[at] - valueOfLabel(measure, truth[row]));
  const error = mean(errors);
  const estimate = estimateOf(measure, { sum: sum(values), nonZero: sum(values.map(Math.abs)) }, rows.length);
  return {
    error,
    noise: mean(errors.map((each) => (each - error) ** 2)) / rows.length,
    isCovered(allowance) {
      const { low, high } = widened(estimate, allowance, -1);
      return low <= estimate.value - error && estimate.value - error <= high;
    },
  };
}

function errorsBy(set: ScoredSet, keyOf: (row: Row) => unknown, measure: Measure): PartError[] {
  const parts = [...groupBy(set.rows, keyOf).values()].filter((rows) => rows.length >= MIN_TOPIC_POSTS);
  return parts.map((rows) => errorOf(set, rows, measure));
}

/** The root mean square of the errors about `centre`, less what chance adds. */
const spreadOf = (parts: PartError[], centre = 0): number =>
  Math.sqrt(Math.max(0, mean(parts.map(({ error, noise }) => (error - centre) ** 2 - noise))));

/** Each set has the same weight, however many topics it has. */
const allowanceOf = (sets: PartError[][]): number => Z * Math.sqrt(mean(sets.map((parts) => spreadOf(parts) ** 2)));

/** The error that is left in the difference between two parts of one file. */
function errorInDifferences(parts: PartError[]): number | undefined {
  if (parts.length < 2) return undefined;
  const centre = mean(parts.map(({ error }) => error));
  const variance = sum(parts.map(({ error }) => (error - centre) ** 2)) / (parts.length - 1);
  return inPoints(Math.sqrt(2 * Math.max(0, variance - mean(parts.map(({ noise }) => noise)))));
}

const names = Object.keys(SETS);
const allowances: Record<string, Record<string, number>> = {};
for (const choice of ['ensemble', 'fast'] as const) {
  const sets: ScoredSet[] = [];
  for (const name of names) sets.push(await scoreSet(postsOf(name), choice));
  allowances[choice] = {};
  const summary: Record<string, object> = {};
  for (const [figure, measure] of Object.entries(MEASURES)) {
    const errors = sets.map((set, at) => errorsBy(set, (row) => SETS[names[at]].hasTopics && set.topics[row], measure));
    const allowance = allowanceOf(errors);
    const coverage = (at: number, used: number): number => mean(errors[at].map((part) => Number(part.isCovered(used))));
    const leftOut = errors.map((_, at) => coverage(at, allowanceOf(errors.toSpliced(at, 1))));
    allowances[choice][figure] = +allowance.toFixed(3);
    summary[figure] = {
      'allowance, points': inPoints(allowance),
      covers: percent(mean(errors.map((_, at) => coverage(at, allowance)))),
      'covers the set that is left out': percent(mean(leftOut)),
      'sampling alone covers': percent(mean(errors.map((_, at) => coverage(at, 0)))),
    };
    if (figure !== 'net') continue;
    console.log(`\n${choice}: the error in net sentiment, in points`);
    const lines = sets.map((set, at) => {
      const { window } = SETS[names[at]];
      const byWindow = window ? errorsBy(set, (row) => Math.floor(set.table.time(row) / window), measure) : [];
      const line = {
        posts: set.rows.length,
        topics: errors[at].length,
        mean: inPoints(mean(errors[at].map(({ error }) => error))),
        typical: inPoints(spreadOf(errors[at])),
        'between topics': errorInDifferences(errors[at]),
        'between windows': errorInDifferences(byWindow),
        'covered when left out': percent(leftOut[at], 0),
      };
      return [names[at], line];
    });
    console.table(Object.fromEntries(lines));
  }
  console.table(summary);
}
if (process.argv.includes('--write'))
  write(
    join(import.meta.dirname, '../src/core/labels/model-error.json'),
    `${JSON.stringify({ version: ENSEMBLE.version, ...allowances }, null, 2)}\n`,
  );
