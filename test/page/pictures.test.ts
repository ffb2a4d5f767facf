import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { scoreFiles, scoreTexts } from '../support/cli';
import {
  button,
  chooseFile,
  exportRows,
  SENTENCE_MODEL_FILES,
  sentenceModelIsStored,
  showScreen,
  statusBecomes,
  storeAllModels,
} from '../support/page';
import { hugePicture, photo } from '../support/pictures';
import { shareBrowser } from '../support/session';

const visit = shareBrowser();

test('offline, screenshots are read in every format and posture, and bad pictures say why; the command line agrees', async () => {
  const { page, server, requests } = await visit({});
  const [light, dark] = ['light.jpg', 'dark.webp'].map((name) =>
    readFileSync(join(import.meta.dirname, `../fixtures/screenshot-${name}`)),
  );
  const ink = await sharp(light).greyscale().negate().png().toBuffer();
  const black = await sharp(light).linear(0, 0).png().toBuffer();
  const shots = {
    'clear.png': await sharp(black).joinChannel(ink).png().toBuffer(),
    'dark.webp': dark,
    'light.gif': await sharp(light).gif().toBuffer(),
    'turned.jpg': await sharp(await sharp(light).rotate(270).toBuffer())
      .withMetadata({ orientation: 6 })
      .toBuffer(),
  };
  const others = {
    'x-cut.png': black.subarray(0, 40),
    'y-huge.png': await hugePicture(),
    'z-photo.jpg': await photo(),
  };
  const zip = Buffer.from(zipSync({ ...shots, ...others }));

  await sentenceModelIsStored(page);
  expect(server.requests.filter((url) => url.includes('assets/on-demand'))).toHaveLength(SENTENCE_MODEL_FILES);
  await storeAllModels(page);
  server.stop();
  await chooseFile(page, 'pictures.zip', zip);
  await statusBecomes(page, /^Done: 5 posts scored, 2 not/);
  await page.getByText('2 pictures missing or damaged').waitFor();
  const rows = await exportRows(page);
  for (const row of rows.slice(0, 4))
    expect(row).toMatchObject({
      moodline_text: expect.stringMatching(/^The new library is wonderful.*corner of it$/s),
      moodline_label: 'positive',
    });
  expect(rows[3].moodline_time).toMatch(/^2023-03-04/);
  expect(rows.slice(4, 6).map((row) => row.moodline_note)).toEqual([
    expect.stringMatching(/damaged/),
    expect.stringMatching(/30,000 by 30,000/),
  ]);
  const file = join(mkdtempSync(join(tmpdir(), 'moodline-')), 'pictures.zip');
  writeFileSync(file, zip);
  const results = scoreFiles([file]);
  expect(results.map(({ label }) => label ?? '').slice(0, 6)).toEqual(
    rows.map((row) => row.moodline_label).slice(0, 6),
  );
  expect(Math.abs((results[6].positive as number) - +rows[6].moodline_positive)).toBeLessThan(0.1);

  await button(page, 'The new library').first().click();
  const words = page.getByLabel('Words in the picture', { exact: true });
  await words.fill('The new library');
  await words.pressSequentially(' is awful and I hate it');
  await button(page, 'is awful and I hate it').waitFor();
  await expect.poll(async () => (await exportRows(page))[0].moodline_label).toBe('negative');
  await page.getByLabel('Read it as').selectOption({ label: 'a photo' });
  await page.getByText('A photo alone is a weak signal').waitFor();
  expect(await words.inputValue()).toBe('The new library is awful and I hate it');
  await page.reload();
  await statusBecomes(page, /^Done: 5/);
  await showScreen(page, 'Label');
  await page.locator('.card').getByAltText('Attached to the post').waitFor();
  expect(requests.filter((url) => !url.includes(new URL(server.url).host) && !url.startsWith('data:'))).toEqual([]);
});

test('a table names its pictures: those posts are fused, the others score as before, and no address is fetched', async () => {
  const { page, server, requests } = await visit();
  const texts = [
    'Here we are again',
    'What an awful day',
    'The bus leaves at nine',
    'Gone for lunch',
    'Ужасный сервис, больше не приду',
  ];
  const names = ['a.jpg', 'media/B.jpg', '', `${server.url}remote.jpg`, 'a.jpg'];
  const table = `text,image\n${texts.map((text, at) => `"${text}",${names[at]}`).join('\n')}`;
  const zip = zipSync({ 'posts.csv': strToU8(table), 'a.jpg': await photo(), 'media/B.jpg': await photo(2) });
  await chooseFile(page, 'posts.zip', Buffer.from(zip));
  await statusBecomes(page, /^Done: 5 posts scored$/);
  const rows = await exportRows(page);
  const alone = scoreTexts(texts);
  const isAsBefore = rows.map(
    (row, at) => Math.abs(+row.moodline_positive / (alone[at].positive as number) - 1) < 0.05,
  );
  expect(isAsBefore.slice(0, 4)).toEqual([false, false, true, true]);
  expect(rows[4].moodline_note).not.toMatch(/not scored|from a photo alone/);
  await button(page, 'What an awful day').click();
  expect(await page.getByLabel("Each part's score").innerText()).toMatch(/Its text\s+negative.*The picture alone/s);
  expect(requests.filter((url) => url.includes('remote.jpg'))).toEqual([]);
});
