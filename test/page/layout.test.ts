/** Every screen at every usual width. With `SCREENSHOTS` set to a folder, it also saves each there, in light and dark. */
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { button, chooseFile, press, scoreWithFastModel, showScreen, statusBecomes } from '../support/page';
import { shareBrowser } from '../support/session';

const visit = shareBrowser();
const WIDTHS = [360, 820, 1024, 1366, 1920];

/** What is wrong with the page as it stands. */
const faultsOf = (page: Page) =>
  page.evaluate(() => {
    const all = (selector: string) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
    const isInView = (element?: Element) => {
      const box = element?.getBoundingClientRect();
      return box && box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
    };
    const exportButton = all('header > button').find(({ textContent }) => textContent === 'Export CSV');
    return [
      ...all('html, .screen, .figures-area, .rail, .centre, .panel')
        .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1)
        .map(({ className, tagName }) => `too wide: ${className || tagName}`),
      ...all('.scroller .text button, .detail blockquote, .card blockquote')
        .filter((text) => Math.min(text.clientWidth, text.closest('.scroller, .panel')?.clientWidth ?? 0) < 200)
        .map(() => 'a narrow text'),
      ...[all('[role=status]')[0], all('.offline')[0], exportButton]
        .filter((element) => !isInView(element))
        .map((element) => `out of view: ${element?.textContent}`),
    ];
  });

async function checkAtEveryWidth(page: Page, name: string) {
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: width > 1500 ? 1080 : 768 });
    await expect.poll(() => faultsOf(page), { message: `${name} at ${width}`, timeout: 5000 }).toEqual([]);
    for (const colorScheme of process.env.SCREENSHOTS ? (['dark', 'light'] as const) : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(`${process.env.SCREENSHOTS}`, `${name}-${width}-${colorScheme}.png`) });
    }
  }
}

test('the overview fits a laptop, and every screen fits every width, on a projector too', async () => {
  const { page } = await visit({ serviceWorkers: 'block', viewport: { width: 1366, height: 768 } });
  await scoreWithFastModel(page);
  await press(page, 'Open the sample');
  await page.locator('.theme-list li').nth(5).waitFor({ timeout: 100_000 });
  await page
    .locator('.change')
    .getByText(/^Fell \d+ points/)
    .waitFor();
  for (const name of ['Headline', 'Findings', 'Drift', 'Themes', 'Groups', 'Changes', 'Posts']) {
    const box = await page.getByRole('region', { name, exact: true }).boundingBox();
    expect(box && box.y + box.height, name).toBeLessThanOrEqual(768);
  }
  for (const mode of ['', 'projector-']) {
    await checkAtEveryWidth(page, `${mode}overview`);
    await button(page, 'Why change 1').click();
    await page
      .locator('.sheet')
      .getByText(/ points/)
      .first()
      .waitFor();
    await checkAtEveryWidth(page, `${mode}why`);
    await page.locator('.sheet').getByRole('button', { name: 'Close' }).click();
    await page.locator('.scroller .text button').first().click();
    await page.locator('.detail .votes').waitFor();
    await checkAtEveryWidth(page, `${mode}post`);
    await showScreen(page, 'Label');
    await page.locator('.card blockquote').waitFor();
    await checkAtEveryWidth(page, `${mode}label`);
    await button(page, /^Report$/).click();
    await button(page, 'Print').waitFor();
    await checkAtEveryWidth(page, `${mode}report`);
    await showScreen(page, 'Lab');
    await button(page, 'Lesson 1').waitFor();
    await checkAtEveryWidth(page, `${mode}lab`);
    await press(page, 'Projector mode');
    await showScreen(page, 'Overview');
    await page.locator('.detail').getByRole('button', { name: 'Close' }).click();
  }
}, 240_000);

test('a small paste has no empty panels; Back, Forward and a reload keep their places', async () => {
  const { page } = await visit();
  await scoreWithFastModel(page);
  await chooseFile(page, 'three.txt', 'What a lovely day\nThe bus was late again\nIt is noon');
  await statusBecomes(page, /^Done: 3/);
  await page.locator('.scroller .text button').nth(2).waitFor();
  expect(await page.locator('.themes, .groups, .drift, .changes').count()).toBe(0);
  await checkAtEveryWidth(page, 'paste');
  const shown = { label: page.getByLabel('Post to label'), report: button(page, 'Print') };
  await showScreen(page, 'Label');
  await button(page, /^Report$/).click();
  await shown.report.waitFor();
  await page.reload();
  await shown.report.waitFor();
  await page.goBack();
  await shown.label.waitFor();
  await page.goForward();
  await shown.report.waitFor();
});
