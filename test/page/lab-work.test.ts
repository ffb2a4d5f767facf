import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { readBrowserStorage, restoreBrowserStorage } from '../support/browser-storage';
import { asFile, button, choose, downloaded, menuItem, showScreen, statusBecomes } from '../support/page';
import { distinctPosts } from '../support/posts';
import { shareBrowser } from '../support/session';

const visit = shareBrowser();
const PHONE = { serviceWorkers: 'block', viewport: { width: 360, height: 640 } } as const;
const trainedRows = (page: Page) => page.locator('.board .trained');
const savedModels = (page: Page) => page.getByLabel('Saved models').locator('.listed');

async function train(page: Page, rows: number) {
  await button(page, /^Train:/).click();
  await trainedRows(page)
    .nth(rows - 1)
    .waitFor();
}

async function reloadLab(page: Page) {
  await page.reload();
  await showScreen(page, 'Lab');
}

async function isOnScreen(locator: Locator) {
  const box = await locator.boundingBox();
  return box !== null && box.y >= 0 && box.y + box.height <= PHONE.viewport.height;
}

test('trained models and lessons outlive a new seed, a change of tab and a reload', async () => {
  const { page } = await visit();
  await showScreen(page, 'Lab');
  await train(page, 1);
  const figures = await page.locator('.board .chosen').innerText();
  await page.getByRole('combobox', { name: 'Seed' }).selectOption({ label: '2' });
  await trainedRows(page).waitFor({ state: 'detached' });
  await button(page, 'Lesson 1').click();
  await button(page, 'Learn from 30 posts').click();
  const result = await page.getByText('With 30 examples').innerText();
  await page.getByLabel('A post to try').fill('A dreadful day');
  await button(page, 'Lesson 3').click();
  await button(page, 'It did not').click();

  await reloadLab(page);
  await page.getByText("Moodline's test found").waitFor();
  await button(page, 'Lesson 1').click();
  expect(await page.getByText('With 30 examples').innerText()).toBe(result);
  expect(await page.getByLabel('A post to try').inputValue()).toBe('A dreadful day');
  await button(page, 'Build and compare').click();
  await button(page, 'Show sample-school-posts, seed 1').click();
  expect(await page.locator('.board .chosen').innerText()).toBe(figures);
  await page.getByText(/Your model says (negative|neutral|positive)/).waitFor();

  await button(page, 'Delete sample-school-posts, seed 1').click();
  await button(page, 'Delete 1 trained model').click();
  await page.getByLabel('Your work').waitFor({ state: 'detached' });
  await reloadLab(page);
  await page.locator('.board').waitFor();
  expect(await trainedRows(page).count()).toBe(0);
});

test('the label column can be changed, and two models under one name are both saved', async () => {
  const { page } = await visit();
  await showScreen(page, 'Lab');
  const rows = distinctPosts(40).map((text, row) => `"${text}",${row % 2},${row % 4 ? 'north' : 'south'}`);
  await choose(page, 'A labelled file', asFile('mine.csv', ['text,label,branch', ...rows].join('\n')));
  await page.getByText('20 negative, 20 positive').waitFor();
  await train(page, 1);
  await button(page, /^Save$/).click();
  await savedModels(page).waitFor();
  const first = await downloaded(page, 'Share as a file');
  await page.getByLabel('Labels from').selectOption({ label: 'the column “branch”' });
  await page.getByText('30 north, 10 south').waitFor();
  await train(page, 1);
  await button(page, /^Save$/).click();
  await savedModels(page).getByText('on mine (2)').waitFor();
  await choose(page, 'Open a model file', asFile('Logistic regression on mine.moodline-model', first));
  await page.locator('.listed.chosen', { hasNotText: '(2)' }).waitFor();
  expect(await savedModels(page).count()).toBe(2);
  await reloadLab(page);
  await page.getByText('30 north, 10 south').waitFor();
  await button(page, 'Delete Logistic regression on mine (2)').click();
  await button(page, 'Delete the model').click();
  await expect.poll(() => savedModels(page).count()).toBe(1);
});

test('on a phone, a stalled download locks nothing and can be cancelled, and a failed one is explained', async () => {
  const { page } = await visit(PHONE, ({ url = '' }, response) => {
    if (/tfjs-backend-wasm.*\.wasm/.test(url)) return Boolean(response.writeHead(503).end());
    return url.endsWith('weights.bin') || url.endsWith('lr.safetensors');
  });
  await showScreen(page, 'Lab');
  await page.locator('.board').waitFor();
  await button(page, 'Lesson 1').click();
  await button(page, 'Learn from 10 posts').click();
  await page.getByText('With 10 examples').waitFor();
  await button(page, 'Build and compare').click();
  await page.getByLabel('Dense head on frozen BERT').check();
  await button(page, /^Train:/).click();
  await page.getByText('BERT is reading').waitFor();
  expect(await isOnScreen(button(page, 'Cancel'))).toBe(true);
  await button(page, 'Cancel').click();
  await page.getByLabel('Progress in the lab').waitFor({ state: 'detached' });
  await page.getByLabel('Dense head on frozen BERT').uncheck();
  await page.getByLabel('LSTM', { exact: true }).check();
  await button(page, /^Train:/).click();
  const problem = page.getByText('could not load the code that runs neural networks');
  await problem.waitFor();
  expect(await isOnScreen(problem)).toBe(true);
});

test('a model that the first release saved in the browser is listed, and scores posts', async () => {
  const { page, server } = await visit();
  const storage = readBrowserStorage(join(import.meta.dirname, '../fixtures/format-1/browser-storage.json'));
  const stores = storage.database.stores.map((store) => (store.name === 'models' ? store : { ...store, records: [] }));
  await restoreBrowserStorage(page, server.url, { localStorage: {}, database: { ...storage.database, stores } });
  await page.goto(server.url);
  await page.locator('input[type=file]').first().setInputFiles(asFile('posts.txt', 'I love this great school'));
  await statusBecomes(page, /^Done: 1/);
  await showScreen(page, 'Lab');
  await button(page, /^Score posts with Logistic/).click();
  await menuItem(page, /^Model: Logistic/).waitFor({ state: 'attached' });
  await statusBecomes(page, /^Done: 1/);
  await page.reload();
  await statusBecomes(page, /^Done: 1/);
  await menuItem(page, /^Model: Logistic/).waitFor({ state: 'attached' });
});
