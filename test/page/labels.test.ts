import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { describeShare } from '../../src/core/metrics/intervals';
import { readBrowserStorage, restoreBrowserStorage } from '../support/browser-storage';
import { moodline } from '../support/cli';
import {
  asFile,
  button,
  choose,
  chooseFile,
  downloaded,
  exportRows,
  press,
  savedReport,
  showScreen,
  statusBecomes,
} from '../support/page';
import { distinctPosts } from '../support/posts';
import { shareBrowser } from '../support/session';

const visit = shareBrowser();
const TEXTS = distinctPosts(210);
const FILE = `date,text\n${TEXTS.map((text, at) => `2022-01-${10 + (at % 7)},"${text}"`).join('\n')}`;
/** A meaning that no model ships with. */
const keyFor = (text: string) => (/match|order|film/.test(text) ? '3' : /train|update/.test(text) ? '1' : '2');

async function opened(content: string | Buffer = FILE, name = 'posts.csv') {
  const { page } = await visit();
  // The neural runtimes of the page and the command may differ in the last digit.
  await press(page, /^Model/);
  await page.getByLabel('Score with').selectOption('fast');
  await button(page, 'Close').click();
  await chooseFile(page, name, content);
  await statusBecomes(page, /^Done/);
  await showScreen(page, 'Label');
  return page;
}

async function label(page: Page, count: number, keyOf = keyFor) {
  const shown = page.locator('.card blockquote');
  const texts = [] as string[];
  while (texts.length < count) {
    await expect.poll(() => shown.innerText(), { interval: 10 }).not.toBe(texts.at(-1));
    texts.push(await shown.innerText());
    await page.keyboard.press(keyOf(texts[texts.length - 1]));
  }
  return texts;
}

const byPeople = async (page: Page) => (await exportRows(page)).filter((row) => row.moodline_note.includes('person'));

test("the spot-check gives the command line's figures, and learning lifts them until it is undone", async () => {
  const page = await opened();
  await label(page, 3, () => 'i');
  await page.getByText('3 labels so far').waitFor();
  for (const key of 'uuu') await page.keyboard.press(key);
  await page.getByText('0 labels so far').waitFor();
  await label(page, 1, () => 'i');
  await page.keyboard.press('u');
  const texts = await label(page, 60);
  await page.getByText('60 labels so far').waitFor();
  const names = { 1: 'negative', 2: 'neutral', 3: 'positive' };
  const csv = `text,label\n${TEXTS.map((text) => `"${text}",${texts.includes(text) ? names[keyFor(text)] : ''}`).join('\n')}`;
  const { intervals, shares } = JSON.parse(
    moodline(['evaluate', '-', '--model', 'fast', '--format', 'json'], csv).stdout,
  );
  const results = await page.getByLabel('Results').innerText();
  expect(results).toContain(describeShare(intervals.accuracy));
  expect(results).toContain(describeShare({ ...shares.negative, value: shares.negative.corrected }));

  const rightOnOthers = async () => {
    const others = (await exportRows(page)).filter(({ text }) => !texts.includes(text));
    return others.filter((row) => row.moodline_label === names[keyFor(row.text)]).length / others.length;
  };
  const before = await rightOnOthers();
  await button(page, /^Teach$/).click();
  await button(page, 'Learn from 60 labels').click();
  await page.getByText('It is better').waitFor();
  expect(await rightOnOthers()).toBeGreaterThan(before + 0.2);
  await button(page, 'Undo the learning').click();
  await page.getByText('In use: the model as it ships').waitFor();
  expect(await rightOnOthers()).toBe(before);
  expect(texts).not.toContain((await label(page, 1))[0]);
  await showScreen(page, 'Overview');
  await page.getByText('Corrected by a blind spot-check of 60 random posts').waitFor();
});

test('when a second learning is undone, the panel says that the first is in use', async () => {
  const page = await opened();
  const results = page.getByLabel('Results');
  await label(page, 40);
  await button(page, /^Teach$/).click();
  await button(page, 'Learn from 40 labels').click();
  await results.getByText('It is better than the model as it ships').waitFor();
  await button(page, 'Spot-check').click();
  await label(page, 60);
  await page.getByText('100 labels so far').waitFor();
  const afterFirst = await exportRows(page);
  await button(page, /^Teach$/).click();
  await button(page, 'Learn from 100 labels').click();
  await results.getByText('It is better than the learning that was in use').waitFor();
  expect(await exportRows(page)).not.toEqual(afterFirst);
  await button(page, 'Undo the learning').click();
  await results.getByText('In use: the learning from 40 labels').waitFor();
  expect(await results.innerText()).toMatch(
    /From 40 labels.*better than the model as it ships.*The last attempt.*From 100 labels.*It has been undone/s,
  );
  expect(await exportRows(page)).toEqual(afterFirst);
});

test('a note that is not yet given stays with its post through a reload, and goes with its project', async () => {
  const page = await opened();
  const note = page.getByLabel('Note');
  const shown = page.locator('.card blockquote');
  await button(page, /^Teach$/).click();
  await label(page, 3);
  await button(page, 'Learn from 3 labels').waitFor();
  const text = await shown.innerText();
  await note.fill('half a thought');
  await page.reload();
  expect([await shown.innerText(), await note.inputValue()]).toEqual([text, 'half a thought']);
  await label(page, 1);
  await button(page, 'Learn from 4 labels').waitFor();
  expect(await note.inputValue()).toBe('');

  await note.fill('a secret');
  const storage = () => page.evaluate(() => JSON.stringify(localStorage));
  expect(await storage()).toMatch(/^(?!.*half a thought).*a secret/);
  await button(page, /^Projects/).click();
  await button(page, 'Delete posts').click();
  await button(page, 'Delete for good').click();
  await expect.poll(storage).not.toContain('a secret');
});

test('every kind of undo keeps the queue, its notes and the guideline in step, and a double click gives one label', async () => {
  const page = await opened();
  const note = page.getByLabel('Note');
  const shows = (text: string) => expect.poll(() => page.locator('.card blockquote').innerText()).toBe(text);
  await note.fill('hard one');
  await note.press('Enter');
  const [first, second] = await label(page, 2, () => '1');
  await page.getByText('2 labels so far').waitFor();
  await page.reload();
  await statusBecomes(page, /^Done/);
  await showScreen(page, 'Label');
  await button(page, /^Undo$/).click();
  await shows(second);
  await note.fill('a draft');
  await button(page, /^Undo$/).click();
  await shows(first);
  expect(await note.inputValue()).toBe('hard one');
  await page.keyboard.press('Control+Shift+Z');
  await shows(second);
  expect(await note.inputValue()).toBe('a draft');
  await page.keyboard.press('Control+Z');
  await shows(first);
  await button(page, /^positive$/).dblclick();
  await showScreen(page, 'Overview');
  await showScreen(page, 'Label');
  await shows(second);
  await page.getByText('1 label so far').waitFor();

  const guideline = page.getByLabel("This project's guideline");
  const before = await guideline.inputValue();
  await guideline.press('Control+End');
  await guideline.pressSequentially(' Jokes are neutral.');
  await button(page, 'Undo the change to the guideline').click();
  await expect.poll(() => guideline.inputValue()).toBe(before);
  await button(page, 'Redo').click();
  await expect.poll(() => guideline.inputValue()).toBe(`${before} Jokes are neutral.`);

  await showScreen(page, 'Overview');
  await page.getByLabel('Search posts').fill(/\(\d+\)/.exec(first)?.[0] ?? '');
  await page.getByText('1 of 210 posts').waitFor();
  const chip = page.locator('.picker .chip');
  await page.getByLabel('Label of row').selectOption('negative');
  await expect.poll(() => chip.innerText()).toMatch(/^negative\s+by a person/);
  await page.getByLabel('Label of row').selectOption('positive, given in the spot-check');
  await expect.poll(() => chip.innerText()).toMatch(/^positive\s+by a person/);
});

test('in a browser that Moodline 0.1 used, a person keeps their labels under a new name', async () => {
  const { page, server } = await visit();
  const storage = readBrowserStorage(new URL('../fixtures/format-1/browser-storage.json', import.meta.url));
  await restoreBrowserStorage(page, server.url, storage);
  await page.goto(server.url);
  await button(page, /^rich/).first().click();
  await statusBecomes(page, /^Done/);
  await showScreen(page, 'Label');
  await button(page, /^Batch$/).click();
  await page.getByLabel('Your name').fill('Adelaide');
  await page.getByText(/^Adelaide \(you\): \d+ labels · Bo: 10 labels$/).waitFor();
});

test('a label survives a reload in the same moment', async () => {
  const page = await opened();
  const text = await page.locator('.card blockquote').innerText();
  await page.getByLabel('Note').fill('hard one');
  await Promise.all([
    page.waitForEvent('load'),
    page.evaluate(() => {
      document.querySelector<HTMLElement>('.answers .negative')?.click();
      location.reload();
    }),
  ]);
  await statusBecomes(page, /^Done/);
  await expect.poll(() => byPeople(page)).toMatchObject([{ text, moodline_label: 'negative' }]);
  await showScreen(page, 'Overview');
  await page.getByLabel('Search posts').fill(/\(\d+\)/.exec(text)?.[0] ?? '');
  await button(page, text).click();
  await page.getByText('hard one').waitFor();
});

test("a bulk label spares hand labels and is removed after a reload, a file's column is taken, and a post is explained", async () => {
  const page = await opened('text,rating\nThe soup was wonderful,0\nThe soup is at noon,2\nThe bus was a disaster,4\n');
  await showScreen(page, 'Overview');
  await page.getByLabel('Search posts').fill('soup');
  await page.getByText('2 of 3 posts').waitFor();
  await page.getByLabel('Label of row 2').selectOption('positive');
  await page.getByText('by a person').waitFor();
  await button(page, 'Label all…').click();
  await page.getByText('1 of the 2 listed posts. It spares 1 labelled by hand').waitFor();
  await button(page, 'Choose irrelevant').click();
  await button(page, 'Label 1 post as irrelevant').click();
  await page.getByText('in bulk').waitFor();
  await page.getByLabel('Label of row 2').selectOption("the model's");
  await button(page, 'Undo removing the label of row 2').waitFor();
  await page.reload();
  await statusBecomes(page, /2 posts scored, 1 irrelevant/);
  await button(page, 'Label all…').click();
  await button(page, 'Remove all bulk labels').click();
  await statusBecomes(page, /3 posts scored$/);

  await button(page, 'was wonderful').click();
  await page.locator('mark.positive', { hasText: 'wonderful' }).waitFor();
  await button(page, 'Try other words').click();
  await page.getByLabel('Text to try').fill('The soup was revolting');
  await page.locator('mark.negative', { hasText: 'revolting' }).waitFor();

  await button(page, 'Use the labels in rating').click();
  await button(page, "Take them as people's labels").click();
  await button(page, 'Using the labels').waitFor();
  expect((await byPeople(page)).map((row) => row.moodline_label)).toEqual(['negative', 'neutral', 'positive']);

  await choose(page, 'Add files', asFile('more.csv', 'text,rating\nThe tea was cold,1\nThe tea was fine,4\n'));
  await button(page, 'but not the new values of 1 post').click();
  await page.getByLabel('“1” (1) would mean').selectOption({ label: 'negative' });
  await button(page, "Take them as people's labels").click();
  await button(page, /^Using the labels in rating$/).waitFor();
  expect((await byPeople(page)).length).toBe(5);
});

test('two people with one name label a batch; their files merge twice into a fresh profile, and a disagreement is settled', async () => {
  const owner = await opened();
  await button(owner, /^Batch$/).click();
  await owner.getByLabel('A random batch').selectOption({ label: '10 posts' });
  const batch = await downloaded(owner, 'Hand out');
  for (const [name, number] of [
    ['Hand out', 2],
    ['Save batch 1 again', 1],
  ] as const) {
    const [download] = await Promise.all([owner.waitForEvent('download'), button(owner, name).click()]);
    expect(download.suggestedFilename()).toBe(`posts-batch-${number}.moodline`);
  }
  const files = [];
  for (const name of ['First', 'Second']) {
    const page = await opened(batch, 'batch.moodline');
    await page.getByLabel('Your name').fill(name);
    await page.keyboard.press('Enter');
    await label(page, 1, () => (name === 'First' ? '1' : '3'));
    await page.getByText('You have labelled 1 of').waitFor();
    await page.getByLabel('Your name').fill('Sam');
    await page.keyboard.press('Enter');
    await label(page, 9);
    await page.getByText('Sam (you): 10 labels', { exact: true }).waitFor();
    files.push(asFile(`${name}.csv`, await downloaded(page, 'Export labels')));
  }

  const page = await opened();
  await button(page, 'Disagreements').click();
  await choose(page, 'Merge labels', files);
  await page.getByText('Second.csv: 10 new labels').waitFor();
  await choose(page, 'Merge labels', files);
  await page.getByText('Second.csv: 0 new labels, 10 already here').waitFor();
  await page.getByText('Sam (2): 10 labels · Sam: 10 labels').waitFor();
  expect(await page.getByLabel('Agreement', { exact: true }).innerText()).toMatch(/10\s+90%\s+0\.\d\d/);
  await label(page, 1, () => 's');
  await page.getByText('which you skipped').waitFor();
  const [text] = await label(page, 1, () => '2');
  await page.getByText('0 disagreements to settle').waitFor();
  const rows = await byPeople(page);
  expect([rows.length, rows.find((row) => row.text === text)?.moodline_label]).toEqual([10, 'neutral']);

  const edited = asFile('edited.csv', String(files[0].buffer).replace(',negative,Sam,', ',positive,Sam,'));
  await choose(page, 'Merge labels', edited);
  await button(page, 'Merge, and replace 1 label').click();
  await page.getByText('edited.csv: 0 new labels, 1 in place of others, 9 already here').waitFor();

  await chooseFile(page, 'other.txt', 'Quite another post');
  await statusBecomes(page, /^Done: 1 post/);
  await showScreen(page, 'Label');
  await button(page, /^Batch$/).click();
  await choose(page, 'Merge labels', files[0]);
  await page.getByText('0 of its 10 labels matched').waitFor();
});

test("the report gives people's labels and the corrected shares, and a replay leaves Label's figures alone", async () => {
  const page = await opened();
  await label(page, 25);
  await page.getByText('25 labels so far').waitFor();
  const table = page.getByLabel('Corrected shares');
  const figures = await table.innerText();
  const negative = await table.getByRole('cell').nth(1).innerText();
  await showScreen(page, 'Overview');
  const texts = [await savedReport(page)];
  await press(page, 'Save chart');
  for (const name of ['as SVG', 'Windows as CSV']) texts.push(String(await downloaded(page, name)));
  for (const text of texts) {
    expect(text).toContain('People gave 25 of the 210 labels: 25 by hand.');
    expect(text).toContain(`spot-check of 25 random posts: negative ${negative}`);
  }
  await button(page, 'Close').click();
  await press(page, 'Stream…');
  await button(page, 'Replay this project').click();
  await button(page, 'Pause').click();
  await showScreen(page, 'Label');
  await page.getByText('25 labels so far').waitFor();
  expect(await table.innerText()).toBe(figures);
});

test("the lab leaves out the spot-check's posts, and its panel of them fits a phone", async () => {
  const rows = TEXTS.map((text, at) => `"${text}",${['negative', 'neutral', 'positive'][at % 3]}`);
  const page = await opened(
    ['text,airline_sentiment', ...rows].join('\n'),
    'airline_posts_from_the_second_half_of_february_2015.csv',
  );
  await label(page, 3);
  await page.getByText('3 labels so far').waitFor();
  await button(page, /^Teach$/).click();
  await page.getByText('Teach the model').waitFor();
  await label(page, 1);
  await button(page, 'Learn from 4 labels').waitFor();
  await page.setViewportSize({ width: 375, height: 700 });
  await showScreen(page, 'Lab');
  await button(page, 'This project').click();
  const panel = page.getByLabel('Labelled posts');
  await panel.getByText(/leaves out \d+ labelled posts that the open project's spot-check holds/).waitFor();
  const rightEdges = await panel
    .locator('*')
    .evaluateAll((all) => all.map((part) => part.getBoundingClientRect().right));
  expect(Math.max(...rightEdges)).toBeLessThanOrEqual(375);
});

test('Teach says which labels tested the learning, and when those that it came from have gone', async () => {
  const page = await opened();
  await label(page, 60);
  await page.getByText('60 labels so far').waitFor();
  await showScreen(page, 'Overview');
  await page.getByLabel('Search posts').fill('film');
  await page.getByText(/^\d\d of 210 posts/).waitFor();
  await button(page, 'Label all…').click();
  await button(page, 'Choose positive').click();
  await button(page, /^Label \d+ posts as positive/).click();
  await page.getByText('in bulk').first().waitFor();
  await showScreen(page, 'Label');
  await button(page, /^Teach$/).click();
  await page.getByText('only labels that were given post by post can test it').waitFor();
  await button(page, /^Learn from/).click();
  await page.getByText('It was tested on the 60 labels').waitFor();
  await showScreen(page, 'Overview');
  await button(page, 'Label all…').click();
  await button(page, 'Remove all bulk labels').click();
  await showScreen(page, 'Label');
  await button(page, /^Teach$/).click();
  await page.getByText('It came from labels that have since changed').waitFor();
});
