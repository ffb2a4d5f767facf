/** What a user does in the page. */
import { readdirSync, readFileSync } from 'node:fs';
import Papa from 'papaparse';
import type { FileChooser, Locator, Page } from 'playwright-core';

export const button = (page: Page, name: string | RegExp): Locator => page.getByRole('button', { name });

/** Opens the menu that holds a control, if one does. */
export async function revealed(control: Locator): Promise<Locator> {
  const menu = await control.evaluate((element) => element.closest('[popover]:not(:popover-open)')?.id);
  if (menu) await control.page().locator(`[popovertarget="${menu}"]`).click();
  return control;
}

/** A button that may lie in a closed menu. */
export const menuItem = (page: Page, name: string | RegExp): Locator =>
  page.getByRole('button', { name, includeHidden: true });

export const press = async (page: Page, name: string | RegExp): Promise<void> =>
  (await revealed(menuItem(page, name).first())).click();

export const showScreen = (page: Page, name: 'Overview' | 'Label' | 'Lab'): Promise<void> =>
  page.getByLabel('Screens').getByRole('button', { name, exact: true }).click();

export const asFile = (name: string, content: string | Uint8Array) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(content),
});

export function chooseFile(page: Page, name: string, content: string | Buffer): Promise<void> {
  return page.locator('input[type=file]').first().setInputFiles(asFile(name, content));
}

export function statusBecomes(page: Page, pattern: RegExp, timeout = 100_000): Promise<void> {
  return page.getByRole('status').filter({ hasText: pattern }).waitFor({ timeout });
}

/** Answers the chooser that a button opens. */
export async function choose(page: Page, name: string, files: Parameters<FileChooser['setFiles']>[0]): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, name)]);
  await chooser.setFiles(files);
}

export async function downloaded(page: Page, name: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
  return readFileSync(await download.path());
}

export async function exportRows(page: Page, button = 'Export CSV'): Promise<Record<string, string>[]> {
  return Papa.parse<Record<string, string>>(String(await downloaded(page, button)), {
    header: true,
    skipEmptyLines: true,
  }).data;
}

export const SENTENCE_MODEL_FILES = readdirSync(new URL('../../models/sentence', import.meta.url)).length;

/** It is stored in the background after "Ready offline", and no other on-demand model is. */
export async function sentenceModelIsStored(page: Page): Promise<void> {
  const storedFiles = (): Promise<number> =>
    page.evaluate(`caches.keys()
      .then((names) => Promise.all(names.map(async (name) => (await caches.open(name)).keys())))
      .then((requests) => requests.flat().filter(({ url }) => url.includes('on-demand')).length)`);
  await page.getByText('Ready offline').waitFor({ timeout: 90_000 });
  while ((await storedFiles()) < SENTENCE_MODEL_FILES) await page.evaluate('new Promise(requestAnimationFrame)');
}

export async function storeAllModels(page: Page): Promise<void> {
  await press(page, /^Model/);
  await page.getByRole('button', { name: 'Store everything for offline use' }).click();
  await page.getByText('Everything is stored').waitFor({ timeout: 90_000 });
  await page.getByRole('button', { name: 'Close' }).click();
}

export async function scoreWithFastModel(page: Page): Promise<void> {
  await press(page, /^Model/);
  await page.getByLabel('Score with').selectOption('fast');
  await button(page, 'Close').click();
}

export const showReport = (page: Page): Promise<void> =>
  page.getByRole('button', { name: 'Report', exact: true }).click();

/** The report with its appendix, as the saved file's text. The page is then back on the overview. */
export async function savedReport(page: Page): Promise<string> {
  await showReport(page);
  await page.getByLabel('Add an appendix').check();
  await page.getByLabel('Preview').getByLabel('Appendix').waitFor();
  const text = String(await downloaded(page, 'Save as HTML'));
  await showScreen(page, 'Overview');
  // The chart moves down when the findings come.
  await page.getByLabel('Findings').getByRole('listitem').first().waitFor();
  return text;
}
