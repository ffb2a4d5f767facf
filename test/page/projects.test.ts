import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { X_ARCHIVE } from '../support/archives';
import {
  asFile,
  button,
  choose,
  chooseFile,
  downloaded,
  exportRows,
  menuItem,
  press,
  statusBecomes,
} from '../support/page';
import { distinctPosts } from '../support/posts';
import { shareBrowser } from '../support/session';

const visit = shareBrowser();
const week = (from: number, to: number) =>
  `id,date,text,brand\n${distinctPosts(to)
    .slice(from)
    .map(
      (text, n) =>
        `160000000000${1_000_001 + (from + n) * 2},2022-01-${10 + ((from + n) % 7)} 10:00Z,"${text}",${(from + n) % 4 ? 'Acme' : 'Zed'}`,
    )
    .join('\n')}`;
const heavyFile = () =>
  asFile(
    'heavy.csv',
    `text,noise\n${distinctPosts(20)
      .map((text) => `"${text}",${crypto.getRandomValues(Buffer.alloc(40_000)).toString('hex')}`)
      .join('\n')}`,
  );
const alert = (page: Page, hasText: RegExp) => page.getByRole('alert').filter({ hasText }).waitFor();
const byPeople = async (page: Page) =>
  (await exportRows(page)).flatMap((row, at) =>
    row.moodline_note.includes('person') ? [[at, row.moodline_label]] : [],
  );

async function label(page: Page, post: string, name: string) {
  await button(page, post).click();
  await button(page, `Label it ${name}`).click();
  await page.getByRole('button', { name: `Label it ${name}`, pressed: true }).waitFor();
}

test("next week's file adds only its new posts; labels and view survive that, a bad file and a reload", async () => {
  const { page } = await visit();
  await chooseFile(page, 'week 1.csv', week(0, 40));
  await statusBecomes(page, /^Done: 40/);
  await page.getByLabel('Group by').selectOption('brand');
  await button(page, /^Zed/).click();
  await label(page, '(0)', 'negative');
  await choose(page, 'Add files', asFile('week 2.csv', `${week(20, 60)}\n1,2,3,4,5,6`));
  await statusBecomes(page, /^Done: 60/);
  await choose(page, 'Add files', [asFile('week 3.csv', week(60, 80)), asFile('odd.csv', 'date,text\n03/04/2022,hi')]);
  await alert(page, /which comes first/);
  await page.reload();
  await statusBecomes(page, /^Done: 60/);
  await page.getByText('15 of 60 posts').waitFor();
  await page.getByText('81 rows = 60 scored + 0 not scored + 20 in an earlier file + 1 damaged').waitFor();
  expect(await byPeople(page)).toEqual([[0, 'negative']]);

  await press(page, 'Export…');
  await page.getByLabel('Anonymise').check();
  await page.getByText('wording can still identify it').waitFor();
  await page.getByRole('checkbox', { name: 'brand' }).check();
  const rows = await exportRows(page, 'Download');
  expect([rows.length, Object.keys(rows[0]).slice(0, 3)]).toEqual([15, ['text', 'brand', 'moodline_label']]);

  await button(page, '1 damaged').click();
  await page.getByText('Line 42 (row 41)').waitFor();
  await page.getByLabel('Column for text').selectOption('brand');
  await page.getByRole('dialog').getByRole('cell', { name: 'Zed' }).waitFor();
  await statusBecomes(page, /^Done/);
  await page.reload();
  await statusBecomes(page, /^Done/);
  expect((await exportRows(page))[0]).toMatchObject({ moodline_text: 'Zed', moodline_label: 'negative' });
});

test('a crash in mid-run resumes where it stopped', async () => {
  const { page, context } = await visit();
  const provisional = async (tab: Page) =>
    Number(/^Refining: ([\d,]+)/.exec(await tab.getByRole('status').innerText())?.[1].replace(',', ''));
  await press(page, /^Model/);
  await page.getByLabel('Score with').selectOption('full');
  await button(page, 'Close').click();
  await chooseFile(page, 'posts.txt', distinctPosts(6000).join('\n'));
  await expect.poll(() => provisional(page), { timeout: 90_000 }).toBeLessThan(4900);
  void (await context.newCDPSession(page)).send('Page.crash').catch(() => {});
  await page.waitForEvent('crash');
  const next = await context.newPage();
  await next.goto(page.url());
  await statusBecomes(next, /^Refining/);
  expect(await provisional(next)).toBeLessThan(5700);
  await menuItem(next, 'Model: full').waitFor({ state: 'attached' });
});

test('two tabs never overwrite each other, and see renaming and deleting', async () => {
  const { page, context, server } = await visit();
  await chooseFile(page, 'week.csv', week(0, 5));
  await statusBecomes(page, /^Done/);
  await label(page, '(0)', 'negative');
  const second = await context.newPage();
  await second.goto(server.url);
  await button(second, /^week$/).click();
  await statusBecomes(second, /^Done/);
  await label(second, '(1)', 'positive');
  await alert(page, /another tab/);
  await button(page, 'Label it neutral').click();
  await alert(page, /no longer change/);
  await button(page, 'Use it here').click();
  await alert(second, /another tab/);
  await statusBecomes(page, /^Done/);
  expect(await byPeople(page)).toEqual([
    [0, 'negative'],
    [1, 'positive'],
  ]);

  await button(second, /^Projects/).click();
  await button(second, 'Rename week').click();
  await second.getByLabel('Project name').fill('January');
  await second.keyboard.press('Enter');
  await button(page, 'January is open').waitFor();
  await button(second, 'Delete January').click();
  await button(second, 'Delete for good').click();
  await alert(page, /has been deleted/);
  await page.reload();
  await alert(page, /not in this browser/);
});

test('a full disk is shown, loses nothing that was saved, and saving goes on once there is room', async () => {
  const { page, context, server } = await visit();
  const tools = await context.newCDPSession(page);
  const origin = new URL(server.url).origin;
  await tools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 300_000 });
  await chooseFile(page, 'week.csv', week(0, 5));
  await statusBecomes(page, /^Done/);
  await label(page, '(0)', 'negative');
  const heavy = heavyFile();
  await choose(page, 'Add files', heavy);
  await alert(page, /Not saved.*full/);
  page.once('dialog', (dialog) => dialog.accept());
  await page.reload();
  await statusBecomes(page, /^Done: 5/);
  expect(await byPeople(page)).toEqual([[0, 'negative']]);

  await choose(page, 'Add files', heavy);
  await alert(page, /Not saved.*full/);
  await statusBecomes(page, /^Done: 25/);
  await page.getByLabel('Search posts').fill('(7)');
  await label(page, '(7)', 'positive');
  // The button is pressed at once, so this waits until the label's own save has failed.
  await alert(page, /2 changes of yours/);
  await (await context.newCDPSession(page)).send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1e9 });
  await button(page, 'Try again').click();
  await page.getByText('Not saved').waitFor({ state: 'detached' });
  await page.reload();
  await statusBecomes(page, /^Done: 25/);
  expect((await byPeople(page))[1]).toEqual([12, 'positive']);
});

test('work that a full disk left unsaved outlives another tab, and is dropped only after a question', async () => {
  const { page, context, server } = await visit();
  const origin = new URL(server.url).origin;
  await (await context.newCDPSession(page)).send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 300_000 });
  await chooseFile(page, 'week.csv', week(0, 5));
  await statusBecomes(page, /^Done/);
  await choose(page, 'Add files', heavyFile());
  await alert(page, /Not saved.*full/);
  const second = await context.newPage();
  await second.goto(page.url());
  await statusBecomes(second, /^Done: 5/);
  await alert(page, /Not saved.*another tab.*Only this tab has 20 posts/);
  await button(page, 'Use it here').click();
  await page.getByRole('dialog').getByText('Only this tab has 20 posts').waitFor();
  await button(page, 'Cancel').click();
  await (await context.newCDPSession(page)).send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1e9 });
  await button(page, 'Keep it as a copy').click();
  await button(page, 'week, copy is open').waitFor();
  await statusBecomes(page, /^Done: 25/);
  await page.reload();
  await statusBecomes(page, /^Done: 25/);
});

test('a project file carries an archive, its pictures and its labels to another profile', async () => {
  const { page } = await visit();
  await chooseFile(page, 'archive.zip', Buffer.from(zipSync(X_ARCHIVE)));
  await statusBecomes(page, /^Done: 3/);
  await label(page, 'I hate Mondays', 'neutral');
  const before = await exportRows(page);
  await press(page, 'Export…');
  const saved = await downloaded(page, 'Save a project file');

  const { page: other } = await visit();
  await chooseFile(other, 'archive.moodline', saved);
  await statusBecomes(other, /^Done: 3/);
  await other.reload();
  await expect
    .poll(() => other.getByAltText('Attached to the post').evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBe(192);
  expect(await exportRows(other)).toEqual(before);
});

test('a workbook of some size is written, and opens again', async () => {
  const { page } = await visit();
  await chooseFile(page, 'posts.txt', 'I love it\nI hate it\n'.repeat(4000));
  await statusBecomes(page, /^Done: 8,000/);
  const before = await exportRows(page);
  await press(page, 'Export…');
  await page.getByLabel('Format').selectOption('xlsx');
  await chooseFile(page, 'again.xlsx', await downloaded(page, 'Download'));
  await button(page, 'again is open').waitFor();
  await statusBecomes(page, /^Done: 8,000/);
  expect(await exportRows(page)).toEqual(before);
});

test('a folder opens whole, and a list too long for the browser scrolls to its last row', async () => {
  const folder = join(mkdtempSync(join(tmpdir(), 'moodline-')), 'exports');
  mkdirSync(folder);
  writeFileSync(join(folder, 'part 2.txt'), 'I love it\n'.repeat(900_000));
  writeFileSync(join(folder, 'part 10.txt'), 'The very last post');
  writeFileSync(join(folder, 'totals.csv'), 'day,views\n1,20');
  const { page } = await visit();
  await choose(page, 'a folder', folder);
  await statusBecomes(page, /^Done: 900,001/);
  await alert(page, /totals.csv: it has no text column/);
  const list = page.locator('.scroller');
  const firstRow = async () => Number(await list.locator('tr').first().getAttribute('aria-rowindex'));
  await list.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await expect.poll(firstRow).toBeGreaterThan(440_000);
  const before = await firstRow();
  await list.evaluate((element) => element.scrollBy(0, 2 * (element.querySelector('tr')?.offsetHeight ?? 0)));
  await expect.poll(firstRow).toBe(before + 2);
  await list.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await list.getByText('The very last post').waitFor();
});
