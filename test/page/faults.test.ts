import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { APP_FOLDER } from '../../src/node/paths';
import { asFile, button, choose, chooseFile, exportRows, showScreen, statusBecomes } from '../support/page';
import { distinctPosts } from '../support/posts';
import { shareBrowser } from '../support/session';
import { workspaceWorker } from '../support/workers';

const visit = shareBrowser();
const built = (url = '') => readFileSync(join(APP_FOLDER, url.replace(/\?.*/, '')), 'utf8');

/** Runs `script` first in the workers of that name. */
const visitWith = (worker: string, script: () => string) =>
  visit(undefined, (request, response) => {
    if (!request.url?.includes(`${worker}.worker`)) return false;
    response.writeHead(200, { 'content-type': 'text/javascript' }).end(`${script()};\n${built(request.url)}`);
    return true;
  });

test('a worker that dies in mid-job, with no word, loses no row', async () => {
  const DIE = `{ let calls = 0; addEventListener('message', (event) => { if (event.data.argumentList?.[1]?.value?.length && ++calls === 2) { event.stopImmediatePropagation(); close(); } }); }`;
  let started = 0;
  const { page, server } = await visitWith('scoring', () => (started++ === 0 ? DIE : ''));
  await chooseFile(page, 'posts.txt', distinctPosts(700).join('\n'));
  await statusBecomes(page, /^Done: 700 posts scored$/);
  const workers = Number(/(\d+) worker/.exec(await page.getByTestId('backend').textContent())?.[1]);
  expect(server.requests.filter((url) => url.includes('scoring.worker'))).toHaveLength(workers + 1);
});

test('a tab that is closed during a write leaves the project as it was last saved', async () => {
  const { page, context } = await visitWith(
    'workspace',
    () => `{
      const { put } = IDBObjectStore.prototype;
      let isArmed = false;
      new BroadcastChannel('arm').onmessage = ({ target }) => { isArmed = true; target.postMessage(''); };
      IDBObjectStore.prototype.put = function (...args) {
        const request = put.apply(this, args);
        if (isArmed) request.addEventListener('success', () => { console.log('writing'); for (;;); });
        return request;
      };
    }`,
  );
  await chooseFile(page, 'posts.txt', distinctPosts(20).join('\n'));
  await statusBecomes(page, /^Done: 20/);
  const before = await exportRows(page);
  const url = page.url();
  await page.evaluate(() =>
    new Promise((onmessage) => Object.assign(new BroadcastChannel('arm'), { onmessage }).postMessage('')).then(
      () => {},
    ),
  );
  const writing = page.waitForEvent('console', (message) => message.text() === 'writing');
  await choose(page, 'Add files', asFile('more.txt', 'One more post\n'.repeat(9000)));
  await writing;
  await page.close();
  const next = await context.newPage();
  await next.goto(url);
  await statusBecomes(next, /^Done: 20 /);
  expect(await exportRows(next)).toEqual(before);
});

test('where storage is refused, the page says so and still scores, labels and exports', async () => {
  const { page, context } = await visitWith(
    'workspace',
    () => `indexedDB.open = () => { throw new DOMException('Denied', 'SecurityError'); }`,
  );
  await context.addInitScript(
    `for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get() { throw new DOMException('Denied', 'SecurityError'); } })`,
  );
  await page.reload();
  await chooseFile(page, 'posts.txt', 'I love it\nI hate it');
  await statusBecomes(page, /^Done: 2/);
  await page.getByRole('alert').getByText('Not saved').waitFor();
  await page.getByLabel('Label of row 1').selectOption('neutral');
  await expect
    .poll(async () => (await exportRows(page)).map((row) => row.moodline_label))
    .toEqual(['neutral', 'negative']);
});

test('a model file that stays corrupt is named, and scoring resumes once it is sound', async () => {
  let isCorrupt = true;
  const { page } = await visit(undefined, (request, response) => {
    if (!isCorrupt || !request.url?.includes('svm.safetensors')) return false;
    response.end('half a file');
    return true;
  });
  await chooseFile(page, 'posts.txt', 'I love it');
  await statusBecomes(page, /^Scoring failed.*svm/);
  isCorrupt = false;
  await button(page, 'Resume').click();
  await statusBecomes(page, /^Done: 1/);
});

test('a dead workspace worker is noticed, and a label given to it is kept for the reload', async () => {
  const { page } = await visit();
  await chooseFile(page, 'posts.txt', 'I love it\nI hate it');
  await statusBecomes(page, /^Done: 2/);
  await page.getByLabel('Label of row 1').waitFor();
  await workspaceWorker(page).evaluate(() => void setTimeout(close));
  const alert = page.getByRole('alert').filter({ hasText: 'has stopped working' });
  await alert.getByRole('button', { name: 'Dismiss' }).click();
  await page.getByLabel('Label of row 1').selectOption('neutral');
  await alert.waitFor();
  await page.reload();
  await statusBecomes(page, /^Done: 2/);
  await expect.poll(async () => (await exportRows(page))[0].moodline_label).toBe('neutral');
});

test.each([
  ['delete AbortSignal.any', /too old.*Safari 17\.4/s],
  ['delete window.WebAssembly', /needs WebAssembly/],
])('after `%s`, the page says what it needs, and shows nothing else', async (script, message) => {
  const { page, context } = await visit();
  await context.addInitScript(script);
  await page.reload();
  expect(await page.getByRole('alert').innerText()).toMatch(message);
  expect(await page.getByRole('button').count()).toBe(0);
});

test('the page says where the browser may delete projects, and not where it has agreed to keep them', async () => {
  const { page, context } = await visit();
  const note = page.getByRole('note').filter({ hasText: 'may delete them' });
  await chooseFile(page, 'posts.txt', 'I love it');
  await statusBecomes(page, /^Done: 1/);
  await showScreen(page, 'Label');
  await note.waitFor();

  await context.addInitScript('navigator.storage.persisted = async () => (window.wasAsked = true)');
  await page.reload();
  await statusBecomes(page, /^Done: 1/);
  await showScreen(page, 'Label');
  await expect.poll(() => page.evaluate('window.wasAsked')).toBe(true);
  await page.locator('.card blockquote').waitFor();
  expect(await note.count()).toBe(0);
});
