import { join } from 'node:path';
import Papa from 'papaparse';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { moodline } from '../support/cli';
import {
  button,
  chooseFile,
  downloaded,
  exportRows,
  press,
  revealed,
  savedReport,
  scoreWithFastModel,
  statusBecomes,
} from '../support/page';
import { shareBrowser } from '../support/session';
import { makeStream } from '../support/streams';

const visit = shareBrowser();
const SAMPLE = join(import.meta.dirname, '../../public/sample-bus-app.csv');

async function drag(page: Page, from: number, to: number) {
  const { x, y, width } = (await page.getByRole('slider').boundingBox()) as DOMRect;
  await page.mouse.move(x + from * width, y + 40);
  await page.mouse.down();
  await page.mouse.move(x + to * width, y + 40);
  await page.mouse.up();
}

const listShows = (page: Page, posts: string) =>
  page
    .getByRole('region', { name: 'Posts' })
    .getByText(new RegExp(`^${posts} of `))
    .waitFor();

async function savedText(page: Page, name: string) {
  if (name === 'as HTML') return savedReport(page);
  await press(page, 'Save chart');
  const text = String(await downloaded(page, name));
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  return text;
}

async function openSample() {
  const visited = await visit();
  await scoreWithFastModel(visited.page);
  await button(visited.page, 'Open the sample').click();
  await statusBecomes(visited.page, /^Done/);
  return visited.page;
}

test("the sample's change is found and explained, with the command line's numbers; ranges and zoom work", async () => {
  const page = await openSample();
  const options = ['--model', 'fast', '--window', '2d', '--step', '12h'];
  const { changes } = JSON.parse(moodline(['drift', SAMPLE, ...options, '--format', 'json']).stdout);
  await page.getByRole('region', { name: 'Changes' }).getByText(changes[0].sentence).waitFor();
  for (const [name, size] of [
    ['Window size', '2d'],
    ['Step, for sliding', '12h'],
  ]) {
    await (await revealed(page.getByLabel(name))).fill(size);
    await page.keyboard.press('Enter');
  }
  await page.getByText('sliding by 12 hours').waitFor();
  await press(page, 'Save chart');
  const windows = await exportRows(page, 'Windows as CSV');
  expect(windows[0].note).toContain('Model: fast');
  expect(Papa.unparse(windows.map(({ note: _, ...cells }) => cells))).toBe(
    moodline(['drift', SAMPLE, ...options, '--format', 'csv']).stdout.trimEnd(),
  );
  expect(String((await downloaded(page, 'as PNG')).subarray(1, 4))).toBe('PNG');
  expect(String(await downloaded(page, 'as SVG'))).toMatch(/^<svg(?!.*var\().*recharts-line-curve/s);
  await button(page, 'Close').click();

  await button(page, 'Why change 1').click();
  const why = page.getByRole('region', { name: 'Why' });
  await why.getByLabel('Split by').selectOption('Words');
  const word = why.getByRole('listitem').filter({ hasText: 'Posts with “update”' });
  const link = word.getByRole('button', { name: /^\d+ posts after$/ });
  const [counted] = (await link.innerText()).split(' ');
  await link.click();
  await listShows(page, counted);
  await page.locator('.condition', { hasText: 'update' }).click();
  await page.getByText(/^of [\d,]+ scored posts$/).waitFor();
  // The later range is kept first.
  for (const [from, to] of [
    [0.6, 0.9],
    [0.05, 0.4],
  ]) {
    await drag(page, from, to);
    await button(page, 'Keep as a range').click();
  }
  await button(page, 'Compare the ranges').click();
  await why.getByText(/^Sentiment fell/).waitFor();
  await button(page, 'Close').click();
  expect(await savedText(page, 'as HTML')).toMatch(/From range B to range A<\/h3>.{0,60}Sentiment fell/);
  await page.locator('.recharts-line-dot').first().waitFor();
  const dots = await page.locator('.recharts-line-dot').count();
  await drag(page, 0.4, 0.6);
  await button(page, 'Zoom in').click();
  await expect.poll(() => page.locator('.recharts-line-dot').count()).toBeLessThan(dots / 3);
  await page.getByLabel('Group by').selectOption('(keywords)');
  await page.getByLabel('Keywords to compare').fill('app, bus, late, map, fare, stop, up');
  await button(page, /^Compare$/).click();
  await page.getByLabel('Draw as lines').check();
  await page.getByText('lines for only 6 of the 7 groups').waitFor();
  await expect.poll(() => page.locator('.recharts-line').count()).toBe(7);
  expect(await page.locator('.band').count()).toBe(6);
  expect(await savedText(page, 'Windows as CSV')).toMatch(/^\ufeff.*,flip,group,note\r\n.*,fare,/s);
  const group = page.locator('.group').last();
  const [, posts] = (await group.innerText()).split('\n');
  await group.click();
  await listShows(page, posts);
});

test('a viral post is marked and can be hidden, and a report keeps posts as text', async () => {
  const { page, context } = await visit();
  await scoreWithFastModel(page);
  const viral = 'I hate <img src=x onerror=alert(1)></style><script>document.title=1</script>';
  const rows = makeStream(1, { posts: 600 }).map(
    ({ time, text }) => `${new Date(time).toISOString()},I love the ${text.slice(0, 6)}`,
  );
  await chooseFile(
    page,
    'posts.csv',
    `date,text\n${rows.join('\n')}\n${`2024-01-10T10:00Z,${viral}\n`.repeat(500)},no time`,
  );
  await statusBecomes(page, /^Done/);
  await page.getByText('A viral post: 500 copies').waitFor();
  await page.getByText('No change was found').waitFor();
  const saved = await savedReport(page);
  const report = await context.newPage();
  await report.setContent(saved);
  await report.getByLabel('Appendix').getByText(viral).waitFor();
  await report.getByRole('img', { name: /^Net sentiment/ }).waitFor();
  expect([await report.title(), await report.locator('img, script').count()]).toEqual([
    await report.locator('h1').innerText(),
    0,
  ]);
  await report.close();
  await page.getByLabel('Hide copies').check();
  await page.getByText('602 of 1,101 posts').waitFor();
  await button(page, '1 post with no time').click();
  await page.getByText('1 of 1,101 posts').waitFor();
});

test("a class's share is charted and kept, a step ends with its window, and no table drops a row", async () => {
  const page = await openSample();
  await page.getByLabel('Figure to chart').selectOption('Share of “negative”');
  const options = ['--model', 'fast', '--share', 'negative', '--window', '1h', '--format', 'json'];
  const { windows, changes } = JSON.parse(moodline(['drift', SAMPLE, ...options]).stdout);
  expect(windows.length).toBeGreaterThan(400);
  await page.getByText(changes[0].sentence).waitFor();
  await (await revealed(page.getByLabel('Step, for sliding'))).fill('3d');
  await page.keyboard.press('Enter');
  await page.getByText('The step is longer than the window').waitFor();
  await button(page, 'Hour').click();
  await page.getByText('Share of “negative”, per hour (UTC)').waitFor();
  await press(page, 'As a table');
  await button(page, 'Later').click();
  await expect.poll(() => page.getByRole('dialog').getByRole('rowheader').count()).toBe(windows.length - 250);
  await button(page, 'Close').click();
  expect((await savedReport(page)).split('aria-label="Windows"')[1].match(/scope="row"/g)).toHaveLength(windows.length);
  await page.reload();
  await page.getByText(changes[0].sentence).waitFor();
});

test('a gap and a stray date are named on arrival and in exports, and the chart keeps to the posts', async () => {
  const { page } = await visit();
  await scoreWithFastModel(page);
  const rows = makeStream(1, { posts: 3000, days: 8 })
    .map(({ time, text }) => ({ date: new Date(time).toISOString(), word: text.slice(0, 6) }))
    .filter(({ date }) => date < '2024-01-04T02' || date > '2024-01-04T22')
    .map(({ date, word }) => `${date},I ${date < '2024-01-04T12' ? 'love' : 'hate'} the ${word}`);
  await chooseFile(page, 'posts.csv', `date,text\n${rows.join('\n')}\n2001-05-05T10:00Z,I love the old days`);
  await statusBecomes(page, /^Done/);
  await page.getByText(/1 gap, with no posts: 4 Jan 2024, 01:\d\d to 4 Jan 2024, 22/).waitFor();
  await page
    .getByLabel('Findings')
    .getByText(/Sentiment fell.*between 4 Jan 2024.*across a gap/)
    .waitFor();
  await page.getByText('per day (UTC)').waitFor();
  expect((await page.locator('.recharts-line-curve').getAttribute('d'))?.match(/M/g)).toHaveLength(2);
  await button(page, 'Show the earlier posts').click();
  await listShows(page, '1');
  await button(page, 'I love the old days').waitFor();
  await page.getByLabel('Search posts').fill('the');
  await page.getByText('scored posts with “the”').waitFor();
  for (const name of ['as HTML', 'as SVG', 'Windows as CSV']) {
    const text = await savedText(page, name);
    for (const note of ['with “the”', 'Model: fast', '1 gap', 'dated long before']) expect(text).toContain(note);
  }
});

test('what is saved during a replay says how far it had come', async () => {
  const page = await openSample();
  await press(page, 'Stream…');
  await button(page, 'Replay this project').click();
  await page.locator('.recharts-line-dot').first().waitFor();
  await expect.poll(async () => Number(await page.getByLabel('Replayed').getAttribute('value'))).toBeGreaterThan(0.03);
  await button(page, 'Pause').click();
  for (const name of ['as HTML', 'as SVG', 'Windows as CSV'])
    expect(await savedText(page, name)).toContain('a replay that has reached only');
});
