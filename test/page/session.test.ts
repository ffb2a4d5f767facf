import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { readBrowserStorage, restoreBrowserStorage } from '../support/browser-storage';
import {
  asFile,
  button,
  choose,
  chooseFile,
  exportRows,
  menuItem,
  press,
  scoreWithFastModel,
  showScreen,
  statusBecomes,
} from '../support/page';
import { shareBrowser } from '../support/session';

const visit = shareBrowser();
const fixturePath = (name: string) => join(import.meta.dirname, '../fixtures/format-1', name);
const fixture = (name: string) => readFileSync(fixturePath(name));
const alert = (page: Page, hasText: RegExp) => page.getByRole('alert').filter({ hasText }).waitFor();

async function drop(page: Page, name: string, how: 'drop' | 'paste' = 'drop', path = fixturePath(name)) {
  await page.evaluate(
    ({ name, how, bytes }) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(
        how === 'drop'
          ? new DragEvent(how, { dataTransfer: data, bubbles: true })
          : new ClipboardEvent(how, { clipboardData: data, bubbles: true }),
      );
    },
    { name, how, bytes: [...readFileSync(path)] },
  );
}

test("a browser's database of format 1 opens whole, and again once it is saved in format 2", async () => {
  const { page, server } = await visit();
  await restoreBrowserStorage(page, server.url, readBrowserStorage(fixturePath('browser-storage.json')));
  await page.goto(server.url);
  await page.getByRole('button', { name: /^rich/ }).first().click();
  const expected = Papa.parse(String(fixture('rich.expected.csv')), { header: true, skipEmptyLines: true }).data;
  for (let round = 0; round < 2; round++) {
    await statusBecomes(page, /^Done/);
    expect(await exportRows(page)).toEqual(expected);
    await page.reload();
  }
});

test('a change of model says what it sets aside, and is undone after a change of screen and a reload', async () => {
  const { page } = await visit();
  await drop(page, 'rich.moodline');
  await statusBecomes(page, /^Done/);
  const isAdapted = async () => (await exportRows(page)).some((row) => row.moodline_note.includes('adapted model'));
  await press(page, /^Model/);
  await page.getByLabel('Score with').selectOption('lexicon');
  await page.getByText(/What was learnt from \d+ labels/).waitFor();
  await button(page, 'Cancel').click();
  expect(await page.getByLabel('Score with').inputValue()).toBe('ensemble');
  await page.getByLabel('Score with').selectOption('lexicon');
  await button(page, 'Change the model').click();
  await menuItem(page, 'Model: lexicon').waitFor({ state: 'attached' });
  await page.keyboard.press('Escape');
  await statusBecomes(page, /^Done/);
  expect(await isAdapted()).toBe(false);
  await showScreen(page, 'Label');
  await page.reload();
  await page.getByLabel('Post to label').waitFor();
  await button(page, 'Undo the change of model').click();
  await alert(page, /Undid the change of model/);
  await statusBecomes(page, /^Done/);
  expect(await isAdapted()).toBe(true);
});

test('our own files go to their places from any drop, and a batch does not choose the next model', async () => {
  const { page } = await visit();
  await drop(page, 'labels-Bo.csv');
  await alert(page, /file of labels/);
  await drop(page, 'batch.moodline');
  await page.getByLabel('Post to label').waitFor();
  await statusBecomes(page, /^Done/);
  await drop(page, 'labels-Bo.csv');
  await alert(page, /labels-Bo.csv: \d+ new labels/);
  await chooseFile(page, 'posts.txt', 'I love it\nI hate it');
  await statusBecomes(page, /^Done: 2/);
  await menuItem(page, 'Model: ensemble').waitFor({ state: 'attached' });

  await drop(page, 'lab.moodline-model');
  await button(page, 'Score posts with lab').click();
  await menuItem(page, 'Model: lab').waitFor({ state: 'attached' });
  await expect.poll(async () => (await exportRows(page))[0].moodline_note).toBe('scored by lab');
  await statusBecomes(page, /^Done/);
  await page.reload();
  await menuItem(page, 'Model: lab').waitFor({ state: 'attached' });
  await choose(page, 'Add files', asFile('more.txt', 'What a day'));
  await statusBecomes(page, /^Done: 3/);
  expect((await exportRows(page))[2].moodline_note).toBe('scored by lab');
});

test('pasted screenshots collect in the open project, each once', async () => {
  const { page } = await visit();
  await scoreWithFastModel(page);
  const paste = (name: string) => drop(page, 'image.png', 'paste', fixturePath(`../${name}`));
  await paste('screenshot-light.jpg');
  await statusBecomes(page, /^Done: 1 post/);
  await paste('screenshot-dark.webp');
  await statusBecomes(page, /^Done: 2 posts/);
  await paste('screenshot-light.jpg');
  await alert(page, /New posts: 0. Already here: 1/);
});

test('files are listed, asked about, removed and put back', async () => {
  const { page } = await visit();
  await scoreWithFastModel(page);
  await chooseFile(page, 'first.csv', 'text,n\nI love it,1\nI hate it,2');
  await statusBecomes(page, /^Done: 2/);
  await choose(page, 'Add files', asFile('second.csv', 'text,n\nI hate it,1\nIt is noon,2'));
  await alert(page, /text of 1 post in second.csv/);
  await button(page, 'count them once').click();
  await statusBecomes(page, /^Done: 3/);
  await button(page, 'Check or change').click();
  await button(page, 'Remove first.csv').click();
  await page.getByText('It gives 2 posts').waitFor();
  await button(page, 'Remove it').click();
  await statusBecomes(page, /^Done: 2/);
  await page.reload();
  await statusBecomes(page, /^Done: 2/);
  expect((await exportRows(page)).map(({ text }) => text)).toEqual(['I hate it', 'It is noon']);
  await page.keyboard.press('Control+z');
  await statusBecomes(page, /^Done: 3/);
});

test('Back and Forward move between screens and projects, and a reload keeps the screen and the class', async () => {
  const { page } = await visit();
  await scoreWithFastModel(page);
  await chooseFile(page, 'posts.txt', 'I love it\nI hate it');
  await statusBecomes(page, /^Done/);
  await page.getByLabel('Class').selectOption('negative');
  await page.getByText('1 of 2 posts').waitFor();
  await showScreen(page, 'Label');
  await page.reload();
  await page.getByLabel('Post to label').waitFor();
  await page.goBack();
  await page.getByText('1 of 2 posts').waitFor();
  await page.goBack();
  await button(page, 'Open the sample').waitFor();
  await page.goForward();
  await statusBecomes(page, /^Done: 2/);
});
