/** Sentiment140's 1.6 million rows and a tenth of them, first pass only: reading, the command line and the page. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import Papa from 'papaparse';
import type { Page } from 'playwright-core';
import { seededRandom } from '../src/core/basics/random';
import { measureWindows, windowsOf } from '../src/core/drift/drift';
import { FilteredView } from '../src/core/drift/filtered-view';
import { readFiles } from '../src/core/ingest/files';
import { readRows } from '../src/core/ingest/formats';
import { Repeats } from '../src/core/posts/repeats';
import { exportedAnnotations } from '../src/core/questions/annotation';
import { filterRows, selectRows } from '../src/core/table/select';
import { PostTable } from '../src/core/table/table';
import { inputsAt } from '../src/node/inputs';
import { COMMAND } from '../test/support/cli';
import { readSet, write } from '../training/data';
import { median } from './inputs';
import { install, peakMegabytesOf, watch } from './tab';

const SIZES = [160_000, 1_600_000];
const fileOf = (size: number): string => join(import.meta.dirname, `work/sentiment140-${size}.csv`);
const batchesOf = (size: number): ReturnType<typeof readFiles> =>
  readFiles(inputsAt(fileOf(size)), { options: {}, repeats: new Repeats(), onSkip: console.error });

/** Our copy has no ids, dates or authors, so they are made up in the original's shape. */
function writeFiles(): void {
  const posts = readSet('sentiment140/train');
  for (const size of SIZES) {
    const rows = posts.slice(0, size).map(({ text, label }, row) => {
      const [day, date, month, year, clock] = new Date(Date.UTC(2009, 3, 6) + (row * 80 * 864e5) / size)
        .toUTCString()
        .split(/,? /);
      return [
        label === 'negative' ? 0 : 4,
        1_467_810_369 + row * 7,
        `${day} ${month} ${date} ${clock} PDT ${year}`,
        `user${(row * 7919) % 660_001}`,
        text,
      ];
    });
    write(fileOf(size), Papa.unparse([['target', 'id', 'date', 'user', 'text'], ...rows]));
  }
}

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return Math.round(performance.now() - began);
}

async function reading(size: number): Promise<object> {
  const readers = {
    async 'Moodline, ms'(): Promise<number> {
      let rows = 0;
      for await (const { posts } of batchesOf(size)) rows += posts.length;
      return rows;
    },
    async 'Moodline, cells only, ms'(): Promise<number> {
      let count = 0;
      for await (const { rows } of readRows(inputsAt(fileOf(size))[0], {})) count += rows.length;
      return count;
    },
    'Papa Parse, ms': (): Promise<number> =>
      new Promise((resolve) => {
        let rows = -1;
        Papa.parse(createReadStream(fileOf(size), 'utf8'), {
          chunk({ data }) {
            rows += data.length;
          },
          complete: () => resolve(rows),
        });
      }),
  };
  const times = Object.keys(readers).map((): number[] => []);
  for (let run = 0; run < 5; run++)
    for (const [at, read] of Object.values(readers).entries())
      times[at].push(
        await milliseconds(async () => {
          if ((await read()) !== size) throw new Error('Rows were lost.');
        }),
      );
  return Object.fromEntries(Object.keys(readers).map((name, at) => [name, median(times[at])]));
}

async function commandLine(size: number): Promise<object> {
  const child = spawn(process.execPath, [COMMAND, 'score', fileOf(size), '--model', 'fast'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let pieces = 0;
  let peak = 0;
  child.stdout.on('data', () => {
    if (pieces++ % 50 === 0 && child.exitCode === null) peak = peakMegabytesOf(child.pid as number) || peak;
  });
  const time = await milliseconds(() => once(child, 'close'));
  if (child.exitCode !== 0) throw new Error(`moodline exited with ${child.exitCode}`);
  return { ms: time, 'peak MB': peak };
}

/** On made-up labels with three changes: their values do not matter to the time. */
async function drift(size: number): Promise<object> {
  const table = new PostTable();
  for await (const { source, posts } of batchesOf(size)) table.append(source, posts);
  const filtered = new FilteredView({ table });
  const filter = { question: 'sentiment', search: '', where: [] };
  const random = seededRandom(1);
  for (let row = 0; row < size; row++)
    table.sentiment.setAnnotations(
      row,
      exportedAnnotations(Math.floor(random() * (2.6 + 0.1 * Math.floor((4 * row) / size)))),
    );
  const index = await milliseconds(async () => filtered.timeline);
  const times: number[] = [];
  for (let run = 0; run < 7; run++) {
    table.labelsVersion++;
    times.push(
      await milliseconds(async () => {
        const series = filtered.series(filter);
        measureWindows(series, windowsOf(series, { window: '1h', step: '', zone: 'Europe/Berlin' }).periods);
        filtered.changes(filter);
      }),
    );
  }
  return {
    'index, once, ms': index,
    'windows and changes, first, ms': times[0],
    'the same, median, ms': median(times),
  };
}

const QUERIES = [
  'work',
  'the',
  'bag OR luggage',
  '"so tired" -work',
  '(miss* OR lost) NEAR/3 phone',
  'bag* OR luggage OR suitcase OR delay* OR cancel* OR refund OR late OR hold',
  'caf* sentiment:negative target:<1',
  'user:user7*',
];

/** The least CPU time of five runs, which a busy machine does not lengthen. */
function cpuMilliseconds(work: () => unknown): number {
  const times = Array.from({ length: 5 }, () => {
    const began = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(began);
    return (user + system) / 1000;
  });
  return Math.round(Math.min(...times));
}

/** Nothing is kept from one run to the next. The labels are made up. */
async function queries(size: number): Promise<object> {
  const table = new PostTable();
  for await (const { source, posts } of batchesOf(size)) table.append(source, posts);
  const random = seededRandom(1);
  const labels = [0, 1, 2].map((label) => exportedAnnotations(label));
  for (let row = 0; row < size; row++) table.sentiment.setAnnotations(row, labels[Math.floor(random() * 3)]);
  const where = [{ column: 'target', test: '=', value: '4' } as const];
  return {
    ...Object.fromEntries(
      QUERIES.map((search) => [search, cpuMilliseconds(() => filterRows(table, { search, where: [] }))]),
    ),
    'column filter': cpuMilliseconds(() => filterRows(table, { search: '', where })),
    'class filter': cpuMilliseconds(() => selectRows(table.sentiment, table.rows, { classFilter: 2 }, () => 0)),
  };
}

/** From the input event to the first change of what `selector` shows. */
async function answerTime(page: Page, selector: string, act: () => Promise<unknown>): Promise<number> {
  await page.evaluate(`window.answered = new Promise((resolve) => {
    let began;
    const shown = () => document.querySelector('${selector}')?.textContent, before = shown();
    for (const type of ['input', 'click']) addEventListener(type, () => { began ??= performance.now(); }, true);
    const changes = new MutationObserver(() => {
      if (!shown() || shown() === before) return;
      changes.disconnect();
      resolve(Math.round(performance.now() - began));
    });
    changes.observe(document.body, { childList: true, characterData: true, subtree: true });
  }); 0`);
  await act();
  const time = await page.evaluate<number>('window.answered');
  await page.waitForTimeout(700);
  return time;
}

/** Timed in the page, since a locator looks only twice a second. */
async function reloadTime(page: Page): Promise<number> {
  await page.reload({ waitUntil: 'commit' });
  return page.evaluate<number>(`new Promise(function look(resolve) {
    if (document.querySelector('[role=status]')?.textContent.startsWith('Done')) resolve(Math.round(performance.now()));
    else setTimeout(look, 10, resolve);
  })`);
}

async function inPage(size: number): Promise<object> {
  const app = await install();
  const page = await app.openWith('fast');
  const { time, firstRow } = await watch(page, () => page.locator('input[type=file]').setInputFiles(fileOf(size)));
  await page.locator('.scroller').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await page.locator(`tr[aria-rowindex="${size}"] .text`).waitFor();
  const listed = '.post-list .panel-head .quiet';
  const search = page.getByLabel('Search posts');
  const figures: Record<string, number> = { 'first rows, ms': Math.round(firstRow), 'Done, ms': Math.round(time) };
  for (const words of ['work', 'bag OR luggage', 'so tired today', ''])
    figures[`search "${words}", ms`] = await answerTime(page, listed, () => search.fill(words));
  figures['window, ms'] = await answerTime(page, '.legend', () =>
    page.getByRole('button', { name: 'Day', exact: true }).click(),
  );
  await page.getByLabel('Group by').selectOption('(sentiment)');
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  for (const column of ['user', 'target'])
    figures[`group by ${column}, ms`] = await answerTime(page, '.sheet .group-list', () =>
      page.getByLabel('Group by').selectOption(column),
    );
  figures['column filter, ms'] = await answerTime(page, listed, () => page.locator('.sheet .group').first().click());
  figures['class filter, ms'] = await answerTime(page, listed, () => page.getByLabel('Class').selectOption('positive'));
  figures['longest task, ms'] = await page.evaluate<number>('window.longest');
  figures['peak MB'] = await app.peakMegabytes();
  figures['export CSV, ms'] = await milliseconds(() =>
    Promise.all([
      page.waitForEvent('download', { timeout: 0 }),
      page.getByRole('button', { name: 'Export CSV' }).click(),
    ]),
  );
  figures['peak MB with it'] = await app.peakMegabytes();
  figures['reload, ms'] = await reloadTime(page);
  await app.close();
  return figures;
}

/** Saving and reopening should cost the same however many files the posts came in. */
async function manyFiles(): Promise<void> {
  const texts = readSet('sentiment140/train')
    .slice(0, 5000)
    .map(({ text }) => [text]);
  const csvOf = (rows: string[][]): Buffer => Buffer.from(Papa.unparse([['text'], ...rows]));
  const figures: Record<string, object> = {};
  for (const parts of [[texts], texts.map((row) => [row])]) {
    const archive = join(import.meta.dirname, 'work/files.zip');
    write(archive, zipSync(Object.fromEntries(parts.map((rows, at) => [`${at}.csv`, csvOf(rows)]))));
    const app = await install();
    const page = await app.openWith('fast');
    const { time } = await watch(page, () => page.locator('input[type=file]').setInputFiles(archive));
    figures[`${parts.length} files`] = {
      'Done, ms': Math.round(time),
      'reload, ms': await reloadTime(page),
    };
    await app.close();
  }
  console.table(figures);
}

if (!process.argv[2] || process.argv[2] === 'files') await manyFiles();
if (!SIZES.map(fileOf).every(existsSync)) writeFiles();
for (const [name, measure] of Object.entries({ reading, drift, queries, cli: commandLine, page: inPage })) {
  if (process.argv[2] && process.argv[2] !== name) continue;
  const table: Record<string, Record<number, unknown>> = {};
  for (const size of SIZES)
    for (const [figure, value] of Object.entries(await measure(size)))
      table[figure] = { ...table[figure], [size]: value };
  console.log(name);
  console.table(table);
}
