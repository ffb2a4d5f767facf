import AxeBuilder from '@axe-core/playwright';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  button,
  chooseFile,
  exportRows,
  press,
  scoreWithFastModel,
  showScreen,
  statusBecomes,
  storeAllModels,
} from '../support/page';
import { shareBrowser } from '../support/session';

const visit = shareBrowser();
const RUDE = 'Shut up you stupid piece of shit';
const SPANISH = 'El servicio fue horrible y no pienso volver';

/** For three days people are happy with Pepsi and not with Coke, and then they are furious with Pepsi. */
const POSTS = [
  'time,brand,text',
  ...Array.from({ length: 120 }, (_, at) => {
    const place = [...`${at * 7919}`].map((digit) => 'bdfgklmnpr'[+digit]).join('a');
    const text = at < 60 ? 'I love Pepsi, it makes me so happy' : 'I am furious with @PepsiCo';
    const time = new Date(Date.UTC(2024, 0, 1) + (at * 864e5) / 20).toISOString();
    return `${time},${at % 2 ? 'Pepsi' : 'Coke'},"${text}${at % 2 ? '' : ' but Coke is disgusting'} in ${place}"`;
  }),
  `2024-01-02T00:00:00Z,Pepsi,${SPANISH}`,
].join('\n');

const card = (page: Page, title: string) =>
  page.getByLabel('Ask the posts').getByRole('button', { name: new RegExp(`^${title}`) });
const answered = (page: Page, title: string, figures: RegExp) =>
  expect.poll(() => card(page, title).innerText(), { timeout: 100_000 }).toMatch(figures);

async function open(page: Page, posts: string) {
  await scoreWithFastModel(page);
  await chooseFile(page, 'posts.csv', posts);
  await statusBecomes(page, /^Done/);
}

async function labelInQueue(page: Page, count: number, keysFor: (text: string) => string[]) {
  const post = page.getByLabel('Post to label');
  for (let at = 0; at < count; at++) {
    const text = await post.locator('blockquote').innerText();
    for (const key of keysFor(text)) await page.keyboard.press(key);
    await post.getByText(text, { exact: true }).waitFor({ state: 'detached' });
  }
}

test('once everything is stored, each question is one click away with no network, and works as sentiment does', async () => {
  let isBroken = true;
  const { page, context, server } = await visit({}, (request, response) => {
    if (isBroken && request.url?.includes('tasks/weights')) response.writeHead(503).end();
    return response.writableEnded;
  });
  await page.getByText('Ready offline').waitFor({ timeout: 90_000 });
  await open(page, POSTS);
  await answered(page, 'Emotions', /Ask: [\d.]+ MB/);
  await card(page, 'Emotions').click();
  await page.getByRole('alert').getByText('could not be loaded').waitFor();
  await press(page, /^Model/);
  await button(page, 'Store everything').click();
  await page.getByText('A file could not be fetched').waitFor();
  await button(page, 'Close').click();
  isBroken = false;
  await storeAllModels(page);
  server.stop();
  await (await context.newCDPSession(page)).send('Network.clearBrowserCache');

  await button(page, 'Try Emotions again').first().click();
  await answered(page, 'Emotions', /\d+%$/);
  await page.getByLabel('Figure to chart').selectOption({ label: 'Share of “joy”' });
  await page
    .getByLabel('Changes', { exact: true })
    .getByText(/The share of “joy” fell/)
    .waitFor();
  await button(page, /^Compare$/).click();
  await page
    .getByLabel('Comparison of groups')
    .getByRole('button', { name: /^Coke 60 joy/ })
    .waitFor();
  await card(page, 'Sarcasm').click();
  await answered(page, 'Sarcasm', /possibly sarcastic \d+%$/);
  await page.getByText(/natural mix.*28%/).waitFor();
  await card(page, 'Offensive').click();
  await answered(page, 'Offensive', /offensive \d+%$/);

  // People find every post offensive, and the model hardly any.
  await showScreen(page, 'Label');
  await labelInQueue(page, 30, () => ['1']);
  await button(page, 'Teach').click();
  await button(page, 'Learn from 30 labels').click();
  await page.getByText('In use: the learning from 30 labels').waitFor();
  await page.reload();
  await statusBecomes(page, /^Done/);
  await showScreen(page, 'Overview');
  await answered(page, 'Offensive', /offensive (?:9\d|100)%, corrected/);
  const rows = await exportRows(page);
  expect(rows[1]).toMatchObject({ moodline_emotion: expect.stringMatching(/^joy/), moodline_offensive: 'yes' });
  expect(rows[120]).toMatchObject({ moodline_sarcasm: '', moodline_sarcasm_note: 'not scored: not English' });

  await button(page, 'Remove Offensive language').click();
  await button(page, 'Remove it').click();
  await answered(page, 'Offensive', /Ask$/);
  await button(page, /^Undo removing/).click();
  await answered(page, 'Offensive', /%, corrected/);
});

test('a file opened after a question does not inherit it, and is scored the same by models that made room for it', async () => {
  const { page } = await visit();
  async function scores(name: string) {
    await chooseFile(page, name, POSTS);
    await answered(page, 'Emotions', /Ask/);
    await statusBecomes(page, /^Done/);
    return (await exportRows(page)).map((row) => row.moodline_positive);
  }
  await press(page, /^Model/);
  await page.getByLabel('Score with').selectOption('full');
  await button(page, 'Close').click();
  const before = await scores('first.csv');
  expect(Number(before[1])).toBeGreaterThan(0.5);
  await card(page, 'Emotions').click();
  await answered(page, 'Emotions', /\d+%$/);
  expect(await scores('second.csv')).toEqual(before);
});

test('targets are suggested, compared, spot-checked, exported and undone, by name and from a column', async () => {
  const { page } = await visit();
  await open(page, POSTS);
  await button(page, 'Toward a target').click();
  await button(page, /^\+ Pepsi/).click();
  await page.getByLabel("A target's name").fill('Coca-Cola');
  await page.keyboard.press('Enter');
  await page.getByLabel('Other names of Coca-Cola').fill('Coke');
  await page.keyboard.press('Escape');
  const targets = page.getByLabel('Targets', { exact: true });
  await targets.getByRole('button', { name: /^Coca-Cola in 60 posts negative 100%/ }).click({ timeout: 100_000 });
  await page.getByText('60 of 121 posts').waitFor();
  await expect.poll(() => targets.locator('circle').count()).toBeGreaterThanOrEqual(12);
  await targets.getByRole('button', { name: /^Pepsi\w* in 120 posts negative/ }).waitFor();
  expect((await new AxeBuilder({ page }).include('.targets').include('.ask-panel').analyze()).violations).toEqual([]);

  await showScreen(page, 'Label');
  await labelInQueue(page, 3, (text) => [text.includes('Coke') ? '1' : '3']);
  await page.getByLabel('Results').getByText('100.0%').first().waitFor();
  await showScreen(page, 'Overview');
  await button(page, 'Edit targets').click();
  await page.getByLabel("each post's target").selectOption('brand');
  await answered(page, 'Sentiment toward each', /net \S+$/);
  expect((await exportRows(page)).slice(0, 2)).toMatchObject([
    { moodline_toward_pepsi: 'positive', moodline_toward_cocacola: 'negative', moodline_toward: 'negative' },
    { moodline_toward_cocacola: '', moodline_toward_cocacola_note: 'not mentioned', moodline_toward: 'positive' },
  ]);
  await showScreen(page, 'Label');
  await page
    .getByLabel('Post to label')
    .getByText(/^Toward (?:Pepsi|Coke)$/)
    .waitFor();
  await button(page, /^Undo the targets in/).click();
  await expect.poll(() => page.getByRole('combobox', { name: 'Question' }).inputValue()).toBe('sentiment');
});

test('a projector shows no post until it is checked, says when it cannot check, and reveals by keyboard', async () => {
  let isBroken = true;
  const { page } = await visit(undefined, (request, response) => {
    if (isBroken && request.url?.includes('tasks/weights')) response.writeHead(503).end();
    return response.writableEnded;
  });
  const shown = () => page.locator('.scroller .text button:not(.reveal, [inert] *)').allInnerTexts();
  await open(page, `text\n${RUDE}\nWhat a lovely day\n${SPANISH}`);
  await page.getByRole('button', { name: RUDE }).click();
  await press(page, 'Projector mode');
  expect(await shown()).toEqual([]);
  await page.getByRole('alert').getByText('they stay blurred').waitFor();
  expect(await shown()).toEqual([]);
  isBroken = false;
  await button(page, 'Check again').click();
  await expect.poll(shown).toEqual(['What a lovely day']);
  await button(page, 'Cannot be checked').waitFor();
  const unblurred = page
    .locator(':not([inert], [inert] *, [hidden] *)')
    .filter({ hasText: /stupid/ })
    .filter({ hasNot: page.locator('[inert]') });
  expect(await unblurred.count()).toBe(0);

  await button(page, 'Possibly offensive').first().focus();
  await page.keyboard.press('Enter');
  await expect.poll(shown).toEqual([RUDE, 'What a lovely day']);
  await page.keyboard.press('Enter');
  await expect.poll(shown).toEqual(['What a lovely day']);
  await press(page, 'Projector mode');
  await expect.poll(shown).toHaveLength(3);
  expect(Object.keys((await exportRows(page))[0])).not.toContain('moodline_offensive');
});
