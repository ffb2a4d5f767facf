import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { percent } from '../../src/core/basics/format';
import { moodline } from '../support/cli';
import {
  asFile,
  button,
  choose,
  chooseFile,
  downloaded,
  exportRows,
  menuItem,
  showScreen,
  statusBecomes,
} from '../support/page';
import { photo } from '../support/pictures';
import { distinctPosts } from '../support/posts';
import { shareBrowser } from '../support/session';

/** The browser finds this name on our own server, and takes it for another machine. */
const HOST = 'classroom.test';
const visit = shareBrowser([`--host-resolver-rules=MAP ${HOST} 127.0.0.1`, '--no-proxy-server']);
const SAMPLE = join(import.meta.dirname, '../../public/sample-school-posts.csv');

async function openLab(page: Page) {
  await showScreen(page, 'Lab');
  await page.getByText('comes with Moodline').nth(4).waitFor({ timeout: 90_000 });
}

async function train(page: Page, name: string) {
  await button(page, `Train: ${name}`).click();
  await page.getByRole('heading', { name, exact: true }).waitFor({ timeout: 90_000 });
}

test('over plain HTTP on a network, scoring, pictures, labelling and the lab all work', async () => {
  const { page, server } = await visit();
  await page.goto(server.url.replace('127.0.0.1', HOST));
  expect(await page.evaluate(() => [isSecureContext, 'subtle' in crypto, 'gpu' in navigator])).toEqual([
    false,
    false,
    false,
  ]);
  await chooseFile(page, 'photo.jpg', await photo());
  await statusBecomes(page, /^Done: 1 post scored$/);
  await chooseFile(page, 'posts.txt', distinctPosts(30).join('\n'));
  await statusBecomes(page, /^Done: 30/);
  await showScreen(page, 'Label');
  await button(page, /^neutral$/).click();
  await page.getByText('1 label so far').waitFor();
  await page.reload();
  await statusBecomes(page, /^Done: 30/);
  expect((await exportRows(page)).filter((row) => row.moodline_note.includes('person'))).toHaveLength(1);

  await openLab(page);
  await page.getByLabel('Logistic regression', { exact: true }).uncheck();
  await page.getByLabel('CNN-LSTM', { exact: true }).check();
  await train(page, 'CNN-LSTM');
  await page.getByRole('region', { name: 'Loss' }).waitFor();
});

test("a model is trained with the command line's result, looked into, shared and used on a project", async () => {
  const { page } = await visit();
  await openLab(page);
  await page.getByLabel('Stem', { exact: true }).check();
  await expect.poll(() => page.getByTestId('prepared').innerText()).toContain('queue ');
  await page.getByLabel('Decision tree').check();
  await page.getByLabel('Combine by').selectOption({ label: 'stacking' });
  await train(page, 'Stack of Logistic regression, Decision tree');
  const flags = '--with stems --learner lr,tree --combine stack --format json'.split(' ');
  const { accuracy } = JSON.parse(moodline(['train', SAMPLE, ...flags]).stdout);
  expect(await page.locator('.board .chosen td').first().innerText()).toContain(percent(accuracy));
  await page.getByLabel('The top of the tree').waitFor();
  const cell = page.getByLabel('Chosen model').locator('td button').first();
  const posts = Number.parseInt(await cell.innerText(), 10);
  await cell.click();
  await expect.poll(() => page.locator('dialog .prediction').count()).toBe(posts);
  await button(page, 'Close').click();
  const file = await downloaded(page, 'Share as a file');

  const { page: other } = await visit();
  await chooseFile(other, 'posts.txt', 'I love this great school\nI hate this awful homework');
  await statusBecomes(other, /^Done: 2/);
  const before = await exportRows(other);
  await openLab(other);
  await choose(other, 'Open a model file', [
    asFile('cut.moodline-model', file.subarray(0, 999)),
    asFile('ours.moodline-model', file),
  ]);
  await other.getByText('Cannot open cut.moodline-model').waitFor();
  await button(other, 'Score posts with ours').click();
  await menuItem(other, 'Model: ours').waitFor({ state: 'attached' });
  await statusBecomes(other, /^Done: 2/);
  const after = await exportRows(other);
  expect(after.map((row) => row.moodline_label)).toEqual(['positive', 'negative']);
  expect(after[0].moodline_positive).not.toBe(before[0].moodline_positive);
});

test('a long training can be cancelled, and a file of one class is refused', async () => {
  const { page } = await visit();
  await openLab(page);
  await choose(
    page,
    'A labelled file',
    asFile(
      'one.csv',
      `text,label\n${distinctPosts(30)
        .map((text) => `"${text}",positive`)
        .join('\n')}`,
    ),
  );
  await page.getByText('every post has the label').waitFor();
  await page.getByLabel('Test on').selectOption({ label: 'each of 10 folds' });
  await page.getByLabel('Stacked LSTM').check();
  await button(page, /^Train/).click();
  await page.getByRole('region', { name: 'Loss' }).waitFor();
  await button(page, 'Cancel').click();
  await page.getByLabel('Stacked LSTM').uncheck();
  await train(page, 'Logistic regression');
  expect(await page.locator('.board').innerText()).not.toContain('Stacked');
});

test('the three lessons run with no network', async () => {
  const { page, server } = await visit({});
  await page.getByText('Ready offline').waitFor({ timeout: 90_000 });
  server.stop();
  await openLab(page);
  await button(page, 'Lesson 1').click();
  await button(page, 'Learn from 100 posts').click();
  await page.getByText('With 100 examples it gets').waitFor();
  await button(page, 'Lesson 2').click();
  await page.getByLabel('The tricky post').fill('This is dreadful');
  await page.locator('mark.negative', { hasText: 'dreadful' }).waitFor();
  await button(page, 'Lesson 3').click();
  await button(page, 'It really changed').click();
  await page.getByText("Moodline's test found").waitFor();
  const size = () => page.evaluate(() => Number.parseFloat(getComputedStyle(document.body).fontSize));
  const usual = await size();
  await button(page, 'Projector').click();
  expect(await size()).toBeGreaterThan(usual * 1.3);
});
