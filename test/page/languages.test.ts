import { expect, test } from 'vitest';
import { SOFTWARE_GPU } from '../support/browser';
import { button, chooseFile, exportRows, revealed, statusBecomes } from '../support/page';
import { shareBrowser } from '../support/session';

const visit = shareBrowser(SOFTWARE_GPU);
const COMPLAINT = 'Ужасный сервис, больше не приду';
const PRAISE = 'Me encanta este lugar, es precioso';
const isForModel = (url = '') => url.includes('/multilingual/');

test('a few posts in other languages are offered the model, and opening one names it', async () => {
  let isReachable = false;
  const { page, server } = await visit(undefined, (request, response) => {
    if (isReachable || !isForModel(request.url)) return false;
    response.destroy();
    return true;
  });
  await chooseFile(page, 'posts.txt', `${COMPLAINT}\n${'I love it so much, thank you\n'.repeat(60)}`);
  await statusBecomes(page, /^Done: 60 posts scored, 1 not scored/);
  expect(server.requests.filter(isForModel)).toEqual([]);
  const offer = button(page, /^Score 1 post in other languages \(5\d\.\d MB\)/);
  await offer.click();
  await page.getByRole('alert').filter({ hasText: 'could not be loaded' }).waitFor();
  isReachable = true;
  await offer.click();
  await statusBecomes(page, /^Done: 61 posts scored$/);
  expect(await offer.count()).toBe(0);
  await button(page, COMPLAINT).click();
  await page.getByText('Labelled by: Multilingual model').waitFor();
  expect(await page.getByLabel("Each model's vote").innerText()).toMatch(/^Multilingual model\s+negative/);
});

test('many such posts fetch the model with no click, and WebGPU agrees with WASM', async () => {
  const scores = [];
  for (const backend of ['wasm', 'webgpu']) {
    const { page } = await visit();
    await (await revealed(page.getByLabel('Back end'))).selectOption(backend);
    await page.keyboard.press('Escape');
    await chooseFile(page, 'posts.txt', `${COMPLAINT}\n${PRAISE}`);
    await statusBecomes(page, /^Done/, 170_000);
    const rows = await exportRows(page);
    expect(rows.map((row) => row.moodline_label)).toEqual(['negative', 'positive']);
    expect(await page.getByTestId('backend').textContent()).toMatch(new RegExp(`on ${backend}`, 'i'));
    scores.push(Number(rows[0].moodline_negative));
    await page.close();
  }
  expect(scores[0]).toBeCloseTo(scores[1], 1);
});
