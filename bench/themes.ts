/**
 * Themes. Names of sections run only those: `quality`, `peer`, `distilled`, `page` and `large`. `peer` needs `PYTHON` to
 * name a Python with BERTopic. `--set` is the peer's data set, and `--rows` the size of the large file.
 */

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import Papa from 'papaparse';
import type { Page } from 'playwright-core';
import { percent } from '../src/core/basics/format';
import { EmbeddingCache } from '../src/core/ensemble/embedding-cache';
import type { AnswerContext } from '../src/core/questions/question';
import { embedForThemes, themeModel } from '../src/core/themes/assign';
import type { ThemesDefinition } from '../src/core/themes/definition';
import { distil } from '../src/core/themes/distil';
import { findThemes, THEME_SAMPLE_SIZE } from '../src/core/themes/find';
import { sampleTexts } from '../src/core/themes/sample';
import { indexOfMax } from '../src/core/themes/vectors';
import { launchBrowser } from '../test/support/browser';
import { COMMAND, scoreFiles } from '../test/support/cli';
import { chooseFile, scoreWithFastModel, statusBecomes } from '../test/support/page';
import { fileOf, projectOf } from '../test/support/posts';
import { scoringHere } from '../test/support/scoring';
import { serveApp } from '../test/support/server';
import { readSet, write } from '../training/data';
import { unseen } from './inputs';
import { adjustedMutualInformation } from './mutual-information';
import { peakMegabytesOf } from './tab';

const { values, positionals } = parseArgs({
  options: { set: { type: 'string', default: 'airline-reasons' }, rows: { type: 'string', default: '1600000' } },
  allowPositionals: true,
});
const FILE = join(import.meta.dirname, 'work/themes.jsonl');
const LONG_MILLISECONDS = 3_600_000;

const jsonLinesOf = (set: string): string =>
  readSet(`${set}/all`)
    .map(({ text }) => JSON.stringify({ text }))
    .join('\n');

function agreement(set: string, topics: unknown[], none: unknown): object {
  const labels = readSet(`${set}/all`).map(({ label }) => label);
  return {
    AMI: +adjustedMutualInformation(labels, topics).toFixed(4),
    themes: new Set(topics.filter((topic) => topic !== none)).size,
    'with none': percent(topics.filter((topic) => topic === none).length / topics.length),
  };
}

function quality(): void {
  const rows = ['airline-reasons', 'gop-subjects'].map((set) => {
    const results = scoreFiles(['-', '--ask', 'theme', '--model', 'fast'], jsonLinesOf(set));
    const topics = results.map(({ answers }) => answers?.theme.labels[0]);
    return [set, agreement(set, topics, undefined)];
  });
  console.table(Object.fromEntries(rows));
}

/** Seconds of CPU time that this process's finished children took. Linux only. */
function cpuSeconds(): number {
  if (process.platform !== 'linux') return Number.NaN;
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

/** From launch to exit. */
function timed(command: string, args: string[]): { stdout: string; times: object } {
  const began = { wall: performance.now(), cpu: cpuSeconds() };
  const { status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(stderr);
  const seconds = (performance.now() - began.wall) / 1000;
  return { stdout, times: { s: +seconds.toFixed(1), 'CPU s': +(cpuSeconds() - began.cpu).toFixed(1) } };
}

function peer(): void {
  write(FILE, jsonLinesOf(values.set));
  const ours = timed(process.execPath, [COMMAND, 'themes', FILE, '--format', 'json']);
  const theirs = timed(process.env.PYTHON ?? 'python3', [join(import.meta.dirname, 'bertopic_peer.py'), FILE]);
  console.table({
    'moodline themes, with sentiment': ours.times,
    BERTopic: { ...theirs.times, ...agreement(values.set, JSON.parse(theirs.stdout), -1) },
  });
}

/** How often the distilled model gives the encoder's theme, on 1,000 posts that neither was fitted on. */
async function distilled(): Promise<void> {
  const encoders = new EmbeddingCache().around(scoringHere().encoders);
  const context = { embed: encoders.embed, pause() {} };
  for (const set of ['unlabelled-covid-2020', 'airline']) {
    const { table } = await projectOf([fileOf('posts.jsonl', jsonLinesOf(set))]);
    const exact = { ...((await findThemes(table, context)) as ThemesDefinition), distilled: undefined };
    const texts = await sampleTexts(table, table.rows, 40_000, context);
    const sample = await embedForThemes(texts.slice(0, THEME_SAMPLE_SIZE), exact, context);
    const themesBy = async (definition: ThemesDefinition): Promise<unknown[]> => {
      const heldOut = texts.slice(THEME_SAMPLE_SIZE, THEME_SAMPLE_SIZE + 1000);
      const answers = await themeModel(definition).answer(heldOut, { encoders } as AnswerContext);
      return answers.map((answer) => answer && indexOfMax(answer as number[]));
    };
    const truth = await themesBy(exact);
    const cheap = await themesBy({ ...exact, distilled: await distil(exact, texts, sample, context) });
    console.log(set, percent(cheap.filter((theme, at) => theme === truth[at]).length / truth.length));
  }
}

/** Each step's own time, in a fresh tab. The memory is the tab's peak so far. */
async function inPage(isFast: boolean, open: (tab: Page) => Promise<void>): Promise<void> {
  const browser = await launchBrowser();
  const server = await serveApp();
  const tools = await browser.newBrowserCDPSession();
  const tab = await browser.newPage({ serviceWorkers: 'block' });
  tab.setDefaultTimeout(LONG_MILLISECONDS);
  await tab.goto(server.url);
  if (isFast) await scoreWithFastModel(tab);
  async function gauges(): Promise<{ wall: number; cpu: number; megabytes: number }> {
    const { processInfo } = await tools.send('SystemInfo.getProcessInfo');
    const [{ id, cpuTime }] = processInfo
      .filter(({ type }) => type === 'renderer')
      .sort((a, b) => b.cpuTime - a.cpuTime);
    return { wall: performance.now() / 1000, cpu: cpuTime, megabytes: peakMegabytesOf(id) };
  }
  const steps = {
    '"Done"': () => open(tab).then(() => statusBecomes(tab, /^Done/, LONG_MILLISECONDS)),
    'first themes': () => tab.locator('.theme-list li').first().waitFor(),
    'every post has one': () => tab.getByText(/posts so far/).waitFor({ state: 'detached' }),
  };
  for (const [name, step] of Object.entries(steps)) {
    const before = await gauges();
    await step();
    const { wall, cpu, megabytes } = await gauges();
    console.log(name, {
      s: +(wall - before.wall).toFixed(1),
      'CPU s': +(cpu - before.cpu).toFixed(1),
      MB: megabytes,
    });
  }
  await browser.close();
  server.stop();
}

const page = (): Promise<void> => inPage(false, (tab) => chooseFile(tab, 'airline.csv', unseen()[0].csv));

function large(): Promise<void> {
  const path = join(import.meta.dirname, 'work/themes.csv');
  const posts = readSet('sentiment140/train').slice(0, Number(values.rows));
  const rows = posts.map(({ text }, row) => [new Date(1.24e12 + row * 4000).toISOString(), text]);
  write(path, Papa.unparse([['time', 'text'], ...rows]));
  return inPage(true, (tab) => tab.locator('input[type=file]').first().setInputFiles(path));
}

for (const section of [quality, peer, distilled, page, large])
  if (positionals.length === 0 || positionals.includes(section.name)) await section();
