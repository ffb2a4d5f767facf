import { expect, onTestFinished, test } from 'vitest';
import { jetstreamServer, mastodonServer } from '../support/live-servers';
import { button, exportRows, press, scoreWithFastModel, showScreen, statusBecomes } from '../support/page';
import { shareBrowser } from '../support/session';

const visit = shareBrowser();

test('a replay pauses, raises an alert and retrains; undo brings the first labels back', async () => {
  const { page } = await visit();
  await scoreWithFastModel(page);
  await button(page, 'Open the sample').click();
  await statusBecomes(page, /^Done/);
  const before = await exportRows(page);
  await press(page, 'Stream…');
  await button(page, 'Replay this project').click();
  await button(page, 'Pause').click();
  await button(page, 'Adaptation: off').click();
  await page.getByLabel('Retrain after').check();
  await button(page, 'Propose').click();
  await expect.poll(() => page.getByLabel('Domain vocabulary').inputValue()).toContain('update');
  await button(page, 'Close').click();
  expect(Number(await page.getByLabel('Replayed').getAttribute('value'))).toBeLessThan(0.3);
  await page.getByLabel('Speed').selectOption('1 day a second');
  await button(page, 'Play').click();
  await page
    .getByRole('alert')
    .filter({ hasText: /Sentiment fell.* 1[23] Mar/ })
    .waitFor({ timeout: 60_000 });
  await page.getByText('The adapted model labels').waitFor({ timeout: 60_000 });
  await button(page, /^Stop$/).click();
  await page.getByLabel('Replayed').waitFor({ state: 'detached' });
  await showScreen(page, 'Label');
  await page.getByRole('alert').filter({ hasText: 'Sentiment fell' }).first().waitFor();
  await showScreen(page, 'Overview');
  await page.reload();
  await statusBecomes(page, /^Done/);
  expect((await exportRows(page)).every((row) => row.moodline_note.includes('adapted model'))).toBe(true);
  await button(page, 'Adaptation: on').click();
  expect(await page.getByLabel('Retrainings').innerText()).toMatch(/^(?!.*Accuracy).*Agreement/s);
  await button(page, 'Undo all').click();
  await button(page, 'Close').click();
  await button(page, 'Undo dropping all learning').waitFor();
  expect(await exportRows(page)).toEqual(before);
});

test('live posts are scored, charted, alerted on, deleted and kept, with no other request', async () => {
  const { page, requests, server } = await visit();
  const bluesky = await jetstreamServer(2);
  const mastodon = await mastodonServer();
  onTestFinished(() => void [bluesky.stop(), mastodon.stop()]);
  async function follow(network: string, asks: string, address: string) {
    await press(page, 'Stream…');
    await page.getByLabel('Network').selectOption(network);
    await page.getByLabel(asks).fill('tea');
    await page.getByLabel('Server').fill(address);
    await page.getByRole('button', { name: 'Start', exact: true }).click();
  }
  await follow('Bluesky', 'Keywords', bluesky.address);
  await expect.poll(() => bluesky.clients.size).toBe(1);
  for (const [round, verb] of ['love', 'hate'].entries()) {
    for (let at = 0; at < 60; at++) bluesky.post(`${verb}${at}`, `I ${verb} tea ${at}`);
    await statusBecomes(page, new RegExp(`^Live: ${60 * (round + 1)} `));
  }
  await page.getByRole('alert').filter({ hasText: 'Sentiment fell' }).waitFor();
  await page.locator('.recharts-line-dot').first().waitFor();
  await button(page, 'I love tea 2').first().click();
  bluesky.delete('love0');
  await page.getByText('1 deleted by their authors').waitFor();
  await button(page, 'Label it neutral').click();
  await page.getByRole('button', { name: 'Label it neutral', pressed: true }).waitFor();
  await page.reload();
  await statusBecomes(page, /^Done: 119/);
  expect((await exportRows(page))[1]).toMatchObject({ text: 'I love tea 2', moodline_label: 'neutral' });

  await follow('Bluesky', 'Keywords', mastodon.address);
  await page
    .getByRole('alert')
    .filter({ hasText: new URL(mastodon.address).host })
    .waitFor();
  await button(page, 'Go on with the stream').click();
  await expect.poll(() => bluesky.clients.size).toBe(1);
  bluesky.post('again', 'tea once more');
  await statusBecomes(page, /^Live: 120 /);

  mastodon.post('I love #tea');
  await follow('Mastodon', 'Hashtags', mastodon.address);
  await statusBecomes(page, /^Live: 1 post/);
  expect(
    requests.filter((url) => ![server.url, 'blob:', mastodon.address].some((start) => url.startsWith(start))),
  ).toEqual([]);
});
