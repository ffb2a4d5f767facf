/**
 * Each question's speed and memory, in the page and the command. `--posts 1000`, `--questions emotion,toward` and
 * `--where page` choose a part. A question in the page is stopped after `--seconds`, and gives its speed until then.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import Papa from 'papaparse';
import type { Page } from 'playwright-core';
import { COMMAND } from '../test/support/cli';
import { button, statusBecomes } from '../test/support/page';
import { readSet, write } from '../training/data';
import { install, peakMegabytesOf } from './tab';

const POSTS_FILE = join(import.meta.dirname, 'work/questions.csv');
const CODES_FILE = join(import.meta.dirname, 'work/codes.csv');
const LABELLED_POSTS = 100;
const POLL_MILLISECONDS = 100;

interface Asked {
  /** Of its card in the page. */
  title: string;
  /** Absent for a question that only the page has. */
  flags?: string[];
  /** All but the last click, which it gives. Without it, the question's card is clicked. */
  prepare?(page: Page): Promise<() => Promise<unknown>>;
}

const QUESTIONS: Record<string, Asked> = {
  emotion: { title: 'Emotions', flags: ['--ask', 'emotion'] },
  sarcasm: { title: 'Sarcasm', flags: ['--ask', 'sarcasm'] },
  offensive: { title: 'Offensive', flags: ['--ask', 'offensive'] },
  toward: {
    title: 'Toward',
    flags: ['--toward', 'Acme'],
    async prepare(page) {
      await button(page, 'Toward a target').click();
      await page.getByLabel("A target's name").fill('Acme');
      return () => page.keyboard.press('Enter').then(() => button(page, /^Close$/).click());
    },
  },
  'toward-column': {
    title: 'Sentiment toward',
    flags: ['--toward-column', 'brand'],
    async prepare(page) {
      await button(page, 'Toward a target').click();
      await page.getByLabel("each post's target").waitFor();
      return () => page.getByLabel("each post's target").selectOption('brand');
    },
  },
  // The page finds themes by itself once sentiment is done.
  theme: { title: 'Theme', flags: ['--ask', 'theme'], prepare: async () => async () => {} },
  code: {
    title: 'Timed codes',
    flags: ['--codebook', CODES_FILE],
    async prepare(page) {
      await button(page, 'New codebook').click();
      await page.getByLabel('A column').selectOption({ label: 'code' });
      await page.getByText('The cells of the column become labels').waitFor();
      await page.getByLabel('Name', { exact: true }).fill('Timed codes');
      return async () => {
        await button(page, 'Create the codebook').click();
        await page.getByLabel('Post to label').waitFor();
        await button(page, /^Overview$/).click();
      };
    },
  },
  language: { title: 'Language', flags: ['--ask', 'language'] },
  queries: {
    title: 'Saved queries',
    async prepare(page) {
      await button(page, /^Queries/)
        .first()
        .click();
      await page.getByLabel('Query', { exact: true }).fill('work* OR school');
      await page.getByLabel('Name of the query').fill('Duties');
      return () => page.keyboard.press('Enter').then(() => button(page, /^Close$/).click());
    },
  },
};

const { values } = parseArgs({
  options: {
    posts: { type: 'string', default: '1000,100000' },
    questions: { type: 'string', default: Object.keys(QUESTIONS).join() },
    where: { type: 'string', default: 'command,page' },
    seconds: { type: 'string', default: '60' },
    /** Of sentiment. The default, `ensemble`, holds BERT in memory too, and takes minutes on 100,000 posts. */
    model: { type: 'string', default: 'fast' },
  },
});
const names = values.questions.split(',');
const unknown = names.find((name) => !(name in QUESTIONS));
if (unknown) throw new Error(`There is no question "${unknown}". They are: ${Object.keys(QUESTIONS).join(', ')}.`);

const texts = [...new Set(readSet('sentiment140/train').map(({ text }) => text))];

/** A quarter of the posts mention the target. The codes serve only to be timed, so they go by a post's length. */
function writeInputs(size: number): void {
  const rows = texts.slice(0, size).map((text, row) => ({
    time: new Date(1.6e12 + (row * 1e9) / size).toISOString(),
    text: row % 4 === 0 ? `@Acme ${text}` : text,
    brand: row % 4 === 0 ? 'Acme' : 'Zephyr',
    code: row < LABELLED_POSTS ? ['short', 'middling', 'long'][Math.min(2, Math.floor(text.length / 50))] : '',
  }));
  write(POSTS_FILE, Papa.unparse(rows));
  write(CODES_FILE, Papa.unparse(rows.slice(0, LABELLED_POSTS).map(({ text, code }) => ({ text, label: code }))));
}

const secondsSince = (began: number): number => +((performance.now() - began) / 1000).toFixed(1);

/** From launch to exit, with sentiment scored too. */
async function inCommand(size: number, flags: string[]): Promise<object> {
  const began = performance.now();
  const child = spawn(process.execPath, [COMMAND, 'score', POSTS_FILE, '--model', values.model, ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let peak = 0;
  child.stdout.on('data', () => {
    if (child.exitCode === null) peak = peakMegabytesOf(child.pid as number) || peak;
  });
  const [status] = await once(child, 'close');
  if (status !== 0) throw new Error(`moodline exited with ${status}`);
  const seconds = secondsSince(began);
  return { seconds, 'posts/s': Math.round(size / seconds), 'peak MB': peak };
}

/** Themes would otherwise take half of the workers from the question that is being timed. */
async function stopThemes(page: Page): Promise<void> {
  await page
    .getByLabel('Ask the posts')
    .getByRole('button', { name: /^Theme.*%/ })
    .click();
  await page.getByRole('heading', { name: /^Share of/ }).waitFor();
  await page.evaluate(`document.querySelector('[aria-label^="Stop answering Theme"]')?.click()`);
}

/** From the click, with the model stored and not loaded. */
async function inPage(page: Page, size: number, { title, prepare }: Asked): Promise<object> {
  page.setDefaultTimeout(120_000);
  await page.locator('input[type=file]').first().setInputFiles(POSTS_FILE);
  await statusBecomes(page, /^Done/, 0);
  if (title !== QUESTIONS.theme.title) await stopThemes(page);
  const card = page
    .getByLabel('Ask the posts')
    .getByRole('listitem')
    .filter({ hasText: new RegExp(`^${title}`) });
  const ask = (await prepare?.(page)) ?? (() => card.getByRole('button').click());
  const began = performance.now();
  await ask();
  await card.filter({ hasText: /\d%|net /s }).waitFor();
  const firstShares = secondsSince(began);
  const shareDone = (): Promise<number> => card.evaluate((element) => element.querySelector('progress')?.value ?? 1);
  while ((await shareDone()) < 1 && secondsSince(began) < Number(values.seconds))
    await page.waitForTimeout(POLL_MILLISECONDS);
  const share = await shareDone();
  const seconds = secondsSince(began);
  return {
    seconds,
    'posts/s': Math.round((share * size) / seconds),
    'first shares, s': firstShares,
    answered: Math.round(share * size),
  };
}

/** Tabs of one app share a process, so a second tab's peak memory would include the first's. */
async function inFreshBrowser(size: number, question: Asked): Promise<object> {
  const app = await install(true);
  try {
    const figures = await inPage(await app.openWith(values.model), size, question);
    return { ...figures, 'peak MB': await app.peakMegabytes() };
  } finally {
    await app.close();
  }
}

const places = values.where.split(',');
const rows: object[] = [];

/** A run takes many minutes, so each row is printed as it comes, and a failure does not end the others. */
async function record(question: string, where: string, posts: number, measure: () => Promise<object>): Promise<void> {
  const figures = await measure().catch((error: unknown) => {
    console.error(error);
    process.exitCode = 1;
    return { seconds: 'failed' };
  });
  rows.push({ question, where, posts, ...figures });
  console.log(JSON.stringify(rows.at(-1)));
}

for (const posts of values.posts.split(',').map(Number)) {
  writeInputs(posts);
  if (places.includes('command')) await record('sentiment alone', 'command', posts, () => inCommand(posts, []));
  for (const question of names) {
    const { flags } = QUESTIONS[question];
    if (places.includes('command') && flags) await record(question, 'command', posts, () => inCommand(posts, flags));
    if (places.includes('page'))
      await record(question, 'page', posts, () => inFreshBrowser(posts, QUESTIONS[question]));
  }
}
console.table(rows);
