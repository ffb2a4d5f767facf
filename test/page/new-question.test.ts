/** Builds a copy of the app with the example of docs/architecture.md added, and nothing else changed. */
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sirv from 'sirv';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BUILD_INPUTS } from '../../src/build/inputs';
import { button, chooseFile, exportRows, scoreWithFastModel, showScreen, statusBecomes } from '../support/page';
import { shareBrowser } from '../support/session';

const visit = shareBrowser();
const ROOT = join(import.meta.dirname, '../..');
const copy = mkdtempSync(join(tmpdir(), 'moodline-'));
const KINDS = ['repost', 'reply', 'question', 'link', 'statement'];

/** Reposts are a fifth of the first three days' posts, and three fifths after that. */
const kindOf = (at: number) => (at >= 150 && at % 5 < 3 ? 0 : at % 5);
const POSTS = [
  'time,text',
  ...Array.from({ length: 300 }, (_, at) => {
    const words = `the bus to ${[...`${at * 7919}`].map((digit) => 'bdfgklmnpr'[+digit]).join('a')}`;
    const text = [`RT @bus: ${words}`, `@bus ${words}`, `is it ${words}?`, `${words} https://t.co/x`, words][
      kindOf(at)
    ];
    return `${new Date(Date.UTC(2024, 0, 1) + (at * 864e5) / 50).toISOString()},${text}`;
  }),
].join('\n');

beforeAll(() => {
  for (const name of BUILD_INPUTS) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  const section =
    /### Adding a question(.*?)\n## /s.exec(readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8'))?.[1] ?? '';
  const [file, line] = [...section.matchAll(/```ts\r?\n(.*?)```/gs)].map(([, code]) => code);
  writeFileSync(join(copy, 'src/core/questions/post-kind.ts'), file);
  const registry = join(copy, 'src/core/questions/registry.ts');
  const listed = readFileSync(registry, 'utf8').replace(/^export const QUESTIONS.*/m, line);
  writeFileSync(registry, `import { POST_KIND } from './post-kind';\n${listed}`);
  execFileSync(process.execPath, ['--import', 'tsx', 'src/build/build.ts'], {
    cwd: copy,
    stdio: 'pipe',
    env: { ...process.env, NODE_ENV: 'production' },
  });
}, 180_000);
afterAll(() => rmSync(copy, { recursive: true }));

test('the question gets shares, a chart with its change, a spot-check and an export, and outlives a reload', async () => {
  const files = sirv(join(copy, 'dist/app'));
  const { page } = await visit({ serviceWorkers: 'block' }, (request, response) => {
    files(request, response);
    return true;
  });
  await scoreWithFastModel(page);
  await chooseFile(page, 'posts.csv', POSTS);
  await statusBecomes(page, /^Done/);
  await button(page, /^Kind of post/).click();
  await page
    .getByLabel('Shares')
    .getByRole('button', { name: /^repost 40\.0%/ })
    .waitFor();
  await expect.poll(() => page.locator('.recharts-line-dot').count()).toBe(6);
  await page
    .getByLabel('Changes', { exact: true })
    .getByText(/repost.* rose/)
    .waitFor();

  await showScreen(page, 'Label');
  const card = page.getByLabel('Post to label');
  for (let given = 0; given < 25; given++) {
    await page.getByText(new RegExp(`\\b${given} labels? so far`)).waitFor();
    const row = Number(/Row (\d+)/.exec(await card.getByText(/^Row/).innerText())?.[1]);
    // This person takes every link for a statement.
    await page.keyboard.press(`${(kindOf(row - 1) === 3 ? 4 : kindOf(row - 1)) + 1}`);
  }
  await page.getByText('25 labels so far').waitFor();
  await page.reload();
  await expect.poll(() => page.getByLabel('Corrected shares').innerText()).toMatch(/link\s+20\.0%\s+[0-4]\.\d%/);

  const rows = await exportRows(page);
  const unlabelled = [...rows.entries()].filter(([, row]) => !row.moodline_kind_note);
  expect(unlabelled.map(([, row]) => row.moodline_kind)).toEqual(unlabelled.map(([at]) => KINDS[kindOf(at)]));
  expect(unlabelled.length).toBe(275);
  await showScreen(page, 'Overview');
  await button(page, /^Sentiment/).click();
  await button(page, /^neutral/).waitFor();
});

test('the command answers it and follows it', () => {
  const run = (...args: string[]) =>
    execFileSync(process.execPath, [join(copy, 'dist/cli/main.js'), ...args, '-', '--ask', 'kind', '--model', 'fast'], {
      input: POSTS,
      encoding: 'utf8',
    });
  const results = run('score', '--format', 'jsonl').trim().split('\n');
  expect(results.map((line) => JSON.parse(line).answers.kind.labels)).toEqual(
    results.map((_, at) => [KINDS[kindOf(at)]]),
  );
  const { windows } = JSON.parse(run('drift', '--format', 'json', '--window', '3d'));
  expect(windows.map(({ measure }) => measure)).toEqual([0.2, 0.6]);
});
