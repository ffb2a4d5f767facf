/** Labelling, simulated with the labels that people gave public sets. Arguments: `check`, `teach` or `page`; then other sets. */

import { join } from 'node:path';
import { percent } from '../src/core/basics/format';
import type { Rows } from '../src/core/basics/identifiers';
import { groupBy, keepRows, mean } from '../src/core/basics/lists';
import { CLASSES } from '../src/core/basics/sentiment';
import { measureWindows, windowsOf } from '../src/core/drift/drift';
import { FilteredView } from '../src/core/drift/filtered-view';
import { indexesIn } from '../src/core/drift/placed';
import type { Series } from '../src/core/drift/series';
import { type Summary, summarise } from '../src/core/drift/summary';
import { correctShares } from '../src/core/labels/audit';
import { correctorOf } from '../src/core/labels/correction';
import { headlineOf } from '../src/core/labels/headline';
import { randomOrder } from '../src/core/labels/random-queue';
import { chooseInformativeRows } from '../src/core/labels/teaching';
import { type Performance, performanceOf } from '../src/core/learn/acceptance';
import { NO_ADAPTATION, withCandidate } from '../src/core/learn/adaptation';
import { correctionOf } from '../src/core/learn/adaptive';
import { examplesOf, learnFromLabels } from '../src/core/learn/from-labels';
import { type Estimate, halfWidth, netShare, share } from '../src/core/metrics/intervals';
import { SENTIMENT } from '../src/core/questions/sentiment';
import type { PostTable } from '../src/core/table/table';
import { contentTerms } from '../src/core/text/terms';
import { statusBecomes } from '../test/support/page';
import { DATA, readSet } from '../training/data';
import { median } from './inputs';
import { type ScoredSet, scoreSet, scoringService } from './scored-set';
import { install } from './tab';

const SAMPLES = 1000;
const CHECKED = 200;
const SIZES = [50, 100, 200, 300, 600];
const SEEDS = 5;
const ROUND = 50;
const FILTER_WORDS = 30;
const WINDOWS: Record<string, string> = { 'airline/all': '1d', 'gop-debate/all': '2h' };

interface Part {
  summary: Summary;
  rows: Rows;
}

function commonWords(table: PostTable, rows: Rows): string[] {
  const words = Array.from(rows).flatMap((row) => contentTerms(table.text(row)));
  const commonestFirst = [...groupBy(words, (word) => word)].sort(([, a], [, b]) => b.length - a.length);
  return commonestFirst.slice(0, FILTER_WORDS).map(([word]) => word);
}

function check(name: string, { table, rows, truth, topics }: ScoredSet): void {
  const countsOf = (some: Iterable<number>): number[] =>
    [0, 1, 2].map((c) => [...some].filter((row) => truth[row] === c).length);
  const fromLabels = (some: Iterable<number>): Estimate[] => {
    const counts = countsOf(some);
    const total = counts[0] + counts[1] + counts[2];
    return [...counts.map((count) => share(count, total)), netShare(counts[0], counts[2], total)];
  };
  const view = new FilteredView({ table });
  const all = { question: 'sentiment', search: '', where: [] };
  const series = view.series(all);
  const { periods } = windowsOf(series, { window: WINDOWS[name] ?? '', step: '', zone: 'UTC' });
  const groups = [...new Set(topics)].map((value) =>
    view.series({ ...all, where: [{ column: 'topic', test: '=', value }] }),
  );
  const filters = commonWords(table, rows).map((word) => view.series({ ...all, addedQueries: [word] }));
  const inWindows = (some: Series): Part[] =>
    measureWindows(some, periods).map((summary) => ({
      summary,
      rows: some.rows.subarray(...indexesIn(some, summary)),
    }));
  const asWhole = (some: Series): Part[] => [{ summary: summarise(some), rows: some.rows }];
  const kinds = [
    { kind: 'windows', sources: [series], partsOf: inWindows },
    { kind: 'groups', sources: groups, partsOf: asWhole },
    { kind: 'filters by a word', sources: filters, partsOf: asWhole },
    { kind: "groups' windows", sources: groups, partsOf: inWindows },
  ].map((kind) => ({
    ...kind,
    actual: kind.sources.flatMap(kind.partsOf).map((part) => fromLabels(part.rows)[3].value),
    results: [] as { isCovered: boolean; error: number; raw: number; halfWidth: number }[],
  }));
  const actual = fromLabels(rows).map(({ value }) => value);
  const tally = [...CLASSES, 'measure'].map(() => ({ covered: 0, width: 0, alone: 0, error: 0 }));
  for (let seed = 1; seed <= SAMPLES; seed++) {
    const sample = randomOrder(table, seed, rows).slice(0, CHECKED);
    const checked = sample.map((row) => ({ row, label: truth[row] }));
    const { shares, net } = correctShares(table, SENTIMENT.id, rows, checked);
    const alone = fromLabels(sample);
    for (const [at, { value, low, high }] of [...shares, net as Estimate].entries()) {
      tally[at].covered += Number(low <= actual[at] && actual[at] <= high);
      tally[at].width += high - low;
      tally[at].alone += alone[at].high - alone[at].low;
      tally[at].error += Math.abs(value - actual[at]);
    }
    if (seed % 5 > 0) continue;
    const corrector = correctorOf(table, SENTIMENT.id, checked);
    for (const { sources, partsOf, actual: ofParts, results } of kinds)
      for (const [at, { summary }] of sources.flatMap((some) => partsOf({ ...some, corrector })).entries()) {
        const { estimate, correction } = summary;
        if (!estimate || !correction) continue;
        results.push({
          isCovered: estimate.low <= ofParts[at] && ofParts[at] <= estimate.high,
          error: Math.abs(estimate.value - ofParts[at]),
          raw: Math.abs(correction.uncorrected.value - ofParts[at]),
          halfWidth: halfWidth(estimate),
        });
      }
  }
  const { raw } = correctShares(table, SENTIMENT.id, rows, [{ row: rows[0], label: 0 }]);
  console.log(`${name}: ${SAMPLES} samples of ${CHECKED} labels`);
  console.table(
    tally.map(({ covered, width, alone, error }, at) => ({
      figure: CLASSES[at] ?? 'measure',
      covers: percent(covered / SAMPLES),
      'narrower than the labels alone': percent(1 - width / alone),
      'raw error': percent(Math.abs((raw[at] ?? raw[2] - raw[0]) - actual[at])),
      'corrected error': percent(error / SAMPLES),
    })),
  );
  console.table(
    kinds.map(({ kind, results }) => {
      const [covers, rawError, error, either] = (['isCovered', 'raw', 'error', 'halfWidth'] as const).map((field) =>
        percent(mean(results.map((result) => Number(result[field])))),
      );
      return { 'net sentiment in': kind, covers, 'raw error': rawError, 'corrected error': error, '±': either };
    }),
  );
  const { nextCheck } = headlineOf(view, all);
  const widths = Array.from({ length: SAMPLES / 10 }, (_, seed) => {
    const sample = randomOrder(table, seed, rows).slice(0, nextCheck?.posts);
    const checked = sample.map((row) => ({ row, label: truth[row] }));
    return halfWidth(correctShares(table, SENTIMENT.id, rows, checked).net as Estimate);
  });
  console.log(
    `${nextCheck?.posts} labels: ±${percent(nextCheck?.halfWidth ?? 0)} promised, ±${percent(mean(widths))} got`,
  );
}

/** The gain in points on the rows that are not labelled, at each size. The chosen queue learns again after each round. */
async function curve({ table, rows, truth }: ScoredSet, queue: string, seed: number): Promise<number[][]> {
  const given: number[] = [];
  const order: number[] = randomOrder(table, seed, rows);
  const gains: number[][] = [];
  let adaptation = NO_ADAPTATION;
  table.sentiment.setCorrection(undefined);
  const shipped = Array.from(table.rows, (row) => table.sentiment.modelLabel(row));
  while (given.length < (SIZES.at(-1) as number)) {
    const isChosen = queue === 'chosen' && given.length > 0;
    const next = isChosen
      ? await chooseInformativeRows(table, SENTIMENT.id, scoringService, ROUND)
      : order.slice(given.length, given.length + ROUND);
    for (const row of next)
      table.sentiment.setAnnotations(row, [{ answer: truth[row], by: '', at: 0, queue: 'teach' }]);
    given.push(...next);
    if (queue !== 'chosen' && !SIZES.includes(given.length)) continue;
    const candidate = learnFromLabels(SENTIMENT, examplesOf(table, SENTIMENT.id), adaptation);
    adaptation = withCandidate(adaptation, candidate, () => 0);
    table.sentiment.setCorrection(correctionOf(SENTIMENT, adaptation.models.at(-1)));
    if (!SIZES.includes(given.length)) continue;
    const groups = new Set(given.map((row) => table.posts.firstCopy(row)));
    const others = keepRows(rows, (row) => !groups.has(table.posts.firstCopy(row)));
    const performanceBy = (labelOf: (row: number) => number): Performance =>
      performanceOf(
        SENTIMENT,
        Array.from(others, labelOf),
        Array.from(others, (row) => truth[row]),
      );
    const before = performanceBy((row) => shipped[row]);
    const after = performanceBy((row) => table.sentiment.modelLabel(row));
    gains.push((['accuracy', 'macroF1'] as const).map((name) => 100 * (after[name] - before[name])));
  }
  for (const row of given) table.sentiment.setAnnotations(row, []);
  return gains;
}

async function teach(name: string, set: ScoredSet): Promise<void> {
  const lines: Record<string, object> = {};
  for (const queue of ['random', 'chosen']) {
    const runs: number[][][] = [];
    for (let seed = 1; seed <= SEEDS; seed++) runs.push(await curve(set, queue, seed));
    const cell = (at: number): string => [0, 1].map((i) => mean(runs.map((run) => run[at][i])).toFixed(1)).join(' / ');
    lines[queue] = Object.fromEntries(SIZES.map((size, at) => [`${size} labels`, cell(at)]));
  }
  console.log(`${name}: points gained in accuracy / macro-F1, mean of ${SEEDS} seeds`);
  console.table(lines);
}

async function inPage(): Promise<void> {
  const app = await install();
  const page = await app.openWith('fast');
  await page.locator('input[type=file]').setInputFiles(join(DATA, 'exports/kaggle-airline/Tweets.csv'));
  await statusBecomes(page, /^Done/);
  await page.getByRole('button', { name: 'Label', exact: true }).click();
  await page.evaluate(`window.delays = []; addEventListener('keydown', ({ timeStamp }) => {
    const shown = () => document.querySelector('.card').textContent, before = shown();
    const look = () => shown() !== before && document.querySelector('.card blockquote') ? delays.push(performance.now() - timeStamp) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, true); 0`);
  for (const queue of ['Spot-check', 'Teach']) {
    await page.getByRole('button', { name: queue, exact: true }).click();
    for (let label = 0; label < 150; label++) {
      await page.locator('.card blockquote').waitFor();
      await page.keyboard.press(`${1 + (label % 3)}`);
      await page.waitForTimeout(200);
    }
    const delays = await page.evaluate<number[]>('delays.splice(0)');
    console.log(
      `${queue}, key to next post: median ${median(delays).toFixed(0)} ms, at most ${Math.max(...delays).toFixed(0)}`,
    );
  }
  const began = performance.now();
  await page.getByRole('button', { name: 'Learn from' }).click();
  // The keys were pressed blindly, so the learning is timed whether or not it is kept.
  await page.getByRole('columnheader', { name: 'Cross-validated' }).waitFor();
  console.log(`Learning from 300 labels, click to result: ${Math.round(performance.now() - began)} ms`);
  await app.close();
}

const [only, ...names] = process.argv.slice(2);
if (only !== 'page')
  for (const name of names.length > 0 ? names : [...Object.keys(WINDOWS), 'financial-news/val']) {
    const set = await scoreSet(readSet(name));
    if (only !== 'teach' && (name in WINDOWS || only === 'check')) check(name, set);
    if (only !== 'check') await teach(name, set);
  }
if (!only || only === 'page') await inPage();
