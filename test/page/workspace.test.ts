import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scoreTexts } from '../support/cli';
import { choose, chooseFile, exportRows, press, revealed, statusBecomes } from '../support/page';
import { distinctPosts } from '../support/posts';
import { shareBrowser } from '../support/session';

const visit = shareBrowser();
const TINY = join(import.meta.dirname, '../fixtures/tiny-model');
const RUSSIAN = 'Ужасный сервис, больше не приду';

test('the sample is scored, charted with its change, searched and explained, with no foreign request', async () => {
  const { page, server, requests } = await visit();
  await page.getByRole('button', { name: 'Open the sample' }).waitFor();
  expect(server.requests.filter((url) => /\.(?:wasm|bin)|cnn-lstm|transformers|Drift|Workspace/.test(url))).toEqual([]);
  await page.getByRole('button', { name: 'Open the sample' }).click();
  await statusBecomes(page, /^Done/);
  expect(await page.getByTestId('backend').textContent()).toMatch(/WASM/);

  const dots = page.locator('.recharts-line-dot');
  await expect.poll(() => dots.count()).toBe(21);
  const heights = await dots.evaluateAll((all) => all.map((dot) => Number(dot.getAttribute('cy'))));
  expect(Math.max(...heights.slice(0, 11))).toBeLessThan(Math.min(...heights.slice(11)));

  const list = page.getByRole('region', { name: 'Posts' });
  const rows = await exportRows(page);
  const shown = (count: number) =>
    list.getByText(`${count.toLocaleString('en')} of ${rows.length.toLocaleString('en')} posts`).waitFor();
  await shown(rows.length);
  expect(await list.locator('tr').count()).toBeLessThan(40);
  await dots.nth(11).hover({ force: true });
  await page.getByText('Click for its posts').waitFor();
  await dots.nth(11).click({ force: true });
  await shown(rows.filter((row) => row.moodline_time.startsWith('2026-03-13')).length);
  await page.getByRole('button', { name: /^negative/ }).click();
  await page.getByLabel('Search posts').fill('CRASHES');
  await shown(rows.filter((row) => row.moodline_label === 'negative' && row.text.includes('crashes')).length);
  await list
    .getByRole('button', { name: /crashes/ })
    .first()
    .click();
  await expect.poll(() => page.getByRole('table', { name: "Each model's vote" }).locator('tr').count()).toBe(9);

  await page.getByLabel('Search posts').fill('');
  await page.getByRole('button', { name: 'Week', exact: true }).click();
  await expect.poll(() => dots.count()).toBe(3);
  await (await revealed(page.getByLabel('Window size'))).fill('1s');
  await page.keyboard.press('Enter');
  await page.getByText('Choose a longer window').waitFor();
  expect(requests.filter((url) => !url.startsWith(server.url) && !url.startsWith('blob:'))).toEqual([]);
});

test('cancelling leaves provisional labels that say so, and resuming ends as the command line does', async () => {
  const { page } = await visit();
  const texts = distinctPosts(4000);
  await chooseFile(page, 'posts.txt', texts.join('\n'));
  await statusBecomes(page, /^Refining/);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await statusBecomes(page, /^Paused/);
  const paused = await exportRows(page);
  expect(paused.every((row) => row.moodline_label)).toBe(true);
  expect(paused.some((row) => row.moodline_note === 'provisional')).toBe(true);
  await page.getByRole('button', { name: 'Resume' }).click();
  await statusBecomes(page, /^Done: 4,000/);
  const rows = await exportRows(page);
  const expected = scoreTexts(texts);
  expect(rows.filter((row) => row.moodline_note)).toEqual([]);
  expect(rows.filter((row, i) => row.moodline_label === expected[i].label).length / rows.length).toBeGreaterThan(0.97);

  await page.locator('.scroller').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await page.getByText('(3999)').waitFor();
});

test('a bad file names its cause and leaves the open work, and pasted markup stays text', async () => {
  const { page } = await visit();
  await page.getByLabel('Posts to score').fill('I love <img src=x onerror=alert(1)> this\n=1+1 is awful');
  await page.getByRole('button', { name: 'Score', exact: true }).click();
  await statusBecomes(page, /^Done: 2 posts/);
  await page.getByText('<img src=x').waitFor();
  const before = await exportRows(page);
  expect(before[1].text).toBe("'=1+1 is awful");
  for (const [content, cause] of [
    ['', /empty/],
    [readFileSync(join(import.meta.dirname, '../../models/bert/weights.bin')).subarray(0, 9000), /binary/],
    ['id,amount\n1,2\n3,4', /no text column/],
  ] as const) {
    await chooseFile(page, 'bad.csv', content);
    await page.getByRole('alert').filter({ hasText: cause }).waitFor();
    await statusBecomes(page, /^Done: 2 posts/);
  }
  expect(await exportRows(page)).toEqual(before);
});

test('a dropped file with unclear dates asks, and Russian rows that cannot be scored raise no drift', async () => {
  const { page } = await visit({ serviceWorkers: 'block', timezoneId: 'Asia/Singapore' }, (request, response) =>
    Boolean(request.url?.includes('/multilingual/') && response.destroy()),
  );
  const content = `date;text\n${'03/04/2022;I love it\n'.repeat(50)}${`04/04/2022;${RUSSIAN}\n`.repeat(50)}`;
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'mixed.csv'));
    return transfer;
  }, content);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await page.getByRole('button', { name: 'Day first' }).click();
  await statusBecomes(page, /^Done: 50 posts scored, 50 not scored/);
  await page.getByRole('button', { name: 'Day', exact: true }).click();
  await page.getByText('per day (UTC)').waitFor();
  await expect.poll(() => page.locator('.recharts-line-dot').count()).toBe(1);
  const rows = await exportRows(page);
  expect(rows[0].moodline_time).toBe('2022-04-03T00:00:00.000Z');
  expect(rows[99]).toMatchObject({
    moodline_label: '',
    moodline_neutral: '',
    moodline_note: 'not scored: not English',
  });
});

test('an unusable model is refused and ours go on; a usable one is mapped and used', async () => {
  const { page, context } = await visit();
  const labels = async () => (await exportRows(page)).map((row) => row.moodline_label);
  await press(page, /^Model/);
  await choose(page, 'Choose a folder', join(TINY, 'onnx'));
  await page
    .getByRole('alert')
    .filter({ hasText: /Cannot use the model onnx: config\.json/ })
    .waitFor();
  await page.getByRole('button', { name: 'Close' }).click();
  await chooseFile(page, 'posts.txt', `I hate this rain\n${RUSSIAN}`);
  await statusBecomes(page, /^Done: 2 posts/);
  expect(await labels()).toEqual(['negative', 'negative']);

  async function use(name: string, meanings: string[]) {
    for (const [i, meaning] of meanings.entries()) await page.getByLabel(`LABEL_${i} means`).selectOption(meaning);
    await page.getByLabel('It reads other languages').check();
    await page.getByRole('button', { name: `Use ${name}` }).click();
    await expect.poll(labels).toEqual(meanings.toReversed());
  }
  await press(page, /^Model/);
  await choose(page, 'Choose a folder', TINY);
  await use('tiny-model', ['negative', 'positive']);

  // The hub is played by this route; nothing leaves the machine.
  await context.route('https://huggingface.co/**', (route) => {
    const path = join(TINY, route.request().url().split('/resolve/main/')[1]);
    const headers = { 'access-control-allow-origin': '*' };
    return route.fulfill(path.includes('model_') ? { status: 404, headers } : { path, headers });
  });
  await press(page, /^Model/);
  await page.getByLabel('Hub name').fill('owner/tiny');
  await page.getByRole('button', { name: 'Download' }).click();
  await use('owner/tiny', ['neutral', 'negative']);
});
