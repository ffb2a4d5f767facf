import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { HOUR } from '../../src/core/basics/time';
import { moodline } from '../support/cli';
import { button, chooseFile, exportRows, scoreWithFastModel, statusBecomes } from '../support/page';
import { shareBrowser } from '../support/session';
import { makeStream, START } from '../support/streams';

const visit = shareBrowser();
const BRANCHES = ['=North', 'South', 'East', 'West', 'Harbour', 'Airport', 'Old town'];
const STEADY = makeStream(1, { posts: 1400, days: 8 });
const RUSH = makeStream(2, { posts: 140, days: 0.04 }).map((post) => ({ ...post, time: post.time + 100 * HOUR }));
const ROWS = [...STEADY, ...RUSH].map(({ time, text }, at) => {
  const mood = at % 7 === 0 || at % 5 === 0 ? 'hate the queue at' : 'love the staff at';
  return `${new Date(time).toISOString()},I ${mood} the ${text.slice(0, 6)},${BRANCHES[at % 7]}`;
});
const FILE = `date,text,branch\n${ROWS.join('\n')}`;

const listShows = (page: Page, posts: number | string) =>
  page
    .getByRole('region', { name: 'Posts' })
    .getByText(new RegExp(`^${posts} of `))
    .waitFor();

test('groups open on the obvious column, and their list, heat map, reasons and spikes lead to the posts', async () => {
  const { page } = await visit();
  await scoreWithFastModel(page);
  await chooseFile(page, 'posts.csv', FILE);
  await statusBecomes(page, /^Done/);
  await page.getByLabel('Ranking').getByRole('button').last().getByText('=North').waitFor();
  await button(page, /^Compare$/).click();
  const groups = page.getByRole('region', { name: 'Comparison of groups' });
  await groups.getByLabel('Sort the groups').selectOption('lowest');
  await groups.locator('.group').first().getByLabel('below the rest').waitFor();
  const [lowest] = await exportRows(page, 'Save the groups as CSV');
  expect(lowest).toMatchObject({ branch: "'=North", posts: '220', beyond_chance: 'below' });

  await button(page, 'Why the groups differ').click();
  const why = page.getByRole('region', { name: 'Why' });
  await why.getByText(/points lower for =North than for/).waitFor();
  await why.getByText(/points come from/).waitFor();
  const link = why.getByRole('button', { name: /^\d+ posts for =North$/ }).first();
  const [linked] = (await link.innerText()).split(' ');
  await link.click();
  await listShows(page, linked);
  await why.getByRole('button', { name: 'Close' }).click();
  while ((await page.locator('.condition').count()) > 0) await page.locator('.condition').first().click();

  await button(page, 'Heat map').click();
  await groups.getByLabel('Cross with').selectOption('(sentiment)');
  const cell = groups.getByTitle(/^South and negative/);
  const [, posts] = /: (\d+) posts/.exec((await cell.getAttribute('title')) ?? '') ?? [];
  await cell.click();
  await listShows(page, posts);
  await cell.click();
  await listShows(page, '1,540');
  await button(page, 'Share of voice').click();
  await expect.poll(() => groups.locator('.recharts-line').count()).toBe(6);

  const { spikes } = JSON.parse(moodline(['drift', '-', '--model', 'fast', '--format', 'json'], FILE).stdout);
  expect(spikes).toMatchObject([{ start: new Date(START + 100 * HOUR).toISOString() }]);
  await page.getByText(spikes[0].sentence).waitFor();
  await button(page, /^The posts of/).click();
  await listShows(page, spikes[0].posts);
});
