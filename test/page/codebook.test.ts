import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  asFile,
  button,
  choose,
  chooseFile,
  downloaded,
  exportRows,
  scoreWithFastModel,
  showScreen,
  statusBecomes,
} from '../support/page';
import { shareBrowser } from '../support/session';

const visit = shareBrowser();
const THINGS = { q: ['suitcase', 'bag', 'backpack'], 2: ['dinner', 'coffee', 'sandwich'], 3: ['rain', 'snow', 'fog'] };
const TEXTS = [THINGS.q, THINGS[2], THINGS[3]]
  .flat()
  .flatMap((thing) => [`about the ${thing}`, `that ${thing} again`, `so much for the ${thing}`, `what ${thing}`]);
const FILE = `date,text\n${TEXTS.map((text, at) => `2022-01-1${at % 3},${text}`).join('\n')}`;
const keyFor = (text: string) => Object.keys(THINGS).find((key) => THINGS[key].some((thing) => text.includes(thing)));

async function codesOf(page: Page) {
  const rows = await exportRows(page);
  return [0, 12, 24].map((start) => [...new Set(rows.slice(start, start + 12).map((row) => row.moodline_code))].join());
}

test('a codebook is typed, taught by its keys, merged, undone after a reload, and codes another file', async () => {
  const { page } = await visit();
  await scoreWithFastModel(page);
  await chooseFile(page, 'posts.csv', FILE);
  await statusBecomes(page, /^Done/);
  await button(page, 'New codebook').click();
  await page.getByLabel('Name of code 1').click();
  await page.keyboard.type('luggage\nnone\nNone');
  await button(page, 'Create the codebook').click();
  await page.getByRole('alert').getByText('Two codes are called').waitFor();
  await page.getByLabel('Name of code 3').fill('NA');
  await page.getByLabel('Key of code 1').selectOption('Q');
  await page.getByLabel('Colour of code 1').fill('#112233');
  await button(page, 'Create the codebook').click();

  const shown = page.locator('.card blockquote');
  for (let given = 0, last = ''; given < 21; given++) {
    await expect.poll(() => shown.innerText(), { interval: 10 }).not.toBe(last);
    last = await shown.innerText();
    await page.keyboard.press(keyFor(last));
  }
  const colour = await button(page, /^luggage$/).evaluate((element) => getComputedStyle(element).backgroundColor);
  expect(colour).toBe('rgb(17, 34, 51)');
  await page.getByRole('table', { name: 'Corrected shares' }).waitFor();
  await page.getByText('Too few labels to trust').waitFor();
  await button(page, /^Teach$/).click();
  await page.getByText('It has learnt from 21 posts').waitFor();
  expect(await codesOf(page)).toEqual(['luggage', 'none', 'NA']);
  const saved = await downloaded(page, 'Save as a file');

  await button(page, 'Edit the codes').click();
  await page.getByLabel('Merge code 3 into').selectOption('none');
  await button(page, 'Save the changes').click();
  await expect.poll(() => codesOf(page)).toEqual(['luggage', 'none', 'none']);
  await page.reload();
  await statusBecomes(page, /^Done/);
  await page.keyboard.press('Control+z');
  await expect.poll(() => codesOf(page)).toEqual(['luggage', 'none', 'NA']);

  await chooseFile(page, 'next.csv', 'text\nmy lunch was cold\na storm is coming');
  await showScreen(page, 'Overview');
  await page.getByText('my lunch was cold').first().waitFor();
  await button(page, 'New codebook').click();
  await choose(page, 'A codebook file', asFile('saved.moodline-codebook', saved));
  await expect.poll(async () => (await exportRows(page)).map((row) => row.moodline_code)).toEqual(['none', 'NA']);
});

test('the fourth lesson measures a show of hands, and leads to a codebook and its batch', async () => {
  const { page } = await visit();
  await scoreWithFastModel(page);
  await showScreen(page, 'Lab');
  await button(page, 'Lesson 4').click();
  await page.getByLabel('Hands for Schoolwork, post 1').fill('2');
  await page.getByLabel('Hands for Friends, post 2').fill('3');
  await page.getByText('Your agreement is 1.00').waitFor();
  await page.getByLabel('Hands for Food, post 2').fill('1');
  await page.getByText('Your agreement is 0.55').waitFor();

  await button(page, 'Open the school posts').click();
  await button(page, 'New codebook').click();
  await page.getByLabel('Name of code 1').click();
  await page.keyboard.type('Lessons\nSport');
  await button(page, 'Create the codebook').click();
  await page.getByLabel('Hands for Lessons, post 1').waitFor();
  await chooseFile(page, 'batch.moodline', await downloaded(page, 'Hand out'));
  await page.getByRole('group', { name: 'Your answer' }).getByRole('button', { name: 'Sport' }).click();
  await page.getByText('You have labelled 1 of the 50').waitFor();
});

test('ticks that wait in a queue follow their codes through a merge and a reload', async () => {
  const { page } = await visit();
  await scoreWithFastModel(page);
  await chooseFile(page, 'posts.csv', FILE);
  await statusBecomes(page, /^Done/);
  await button(page, 'New codebook').click();
  await page.getByLabel('Name of code 1').click();
  await page.keyboard.type('luggage\nfood\nweather');
  await page.getByLabel('A post gets').selectOption({ index: 1 });
  await button(page, 'Create the codebook').click();
  await button(page, /^Teach$/).click();
  const ticked = () => page.locator('.classes [aria-pressed=true]').allInnerTexts();
  await button(page, /^food$/).click();
  await button(page, 'Edit the codes').click();
  await page.getByLabel('Merge code 2 into').selectOption('luggage');
  await button(page, 'Save the changes').click();
  await button(page, /^food$/).waitFor({ state: 'detached' });
  await expect.poll(ticked).toEqual([expect.stringContaining('luggage')]);
  await page.reload();
  await expect.poll(ticked).toEqual([expect.stringContaining('luggage')]);
});
