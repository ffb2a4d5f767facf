import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Grouping } from '../../src/core/drift/grouping';
import { FIRST_VIEW } from '../../src/core/project/view';
import { reportContentOf } from '../../src/core/report/content';
import { renderReport } from '../../src/core/report/render';
import { FIRST_REPORT } from '../../src/core/report/settings';
import { addThemesByWord, projectWithAnswers } from '../support/answered-posts';
import {
  button,
  chooseFile,
  downloaded,
  scoreWithFastModel,
  showReport,
  showScreen,
  statusBecomes,
} from '../support/page';
import { shareBrowser } from '../support/session';
import { freshText } from '../support/streams';

const visit = shareBrowser();

async function countPages(page: Page) {
  const pdfs = [await page.pdf({ format: 'A4' }), await page.pdf({ format: 'Letter' })];
  return pdfs.map((pdf) => pdf.toString('latin1').match(/\/Type \/Page\b/g)?.length);
}

/** Too few for themes, so that no figure moves once they are scored. */
const POSTS = ['I hate the awful queue', 'I love the friendly staff', 'What a terrible, rude reply'].flatMap((remark) =>
  ['Leeds', 'York', 'Hull', 'Bath', 'Ely', 'Derby', 'Wells', 'Ripon'].map((town) => `"${remark} in ${town}"`),
);

test('the report is reworded and arranged, kept over a reload, marked when figures move, saved and printed', async () => {
  const { page } = await visit();
  await scoreWithFastModel(page);
  await chooseFile(page, 'shops.csv', `text\n${POSTS.join('\n')}`);
  await statusBecomes(page, /^Done/);
  await page.getByLabel('Findings').getByRole('button', { name: '33% positive' }).click();
  await page.getByText('8 of 24 posts').waitFor();

  await showReport(page);
  const preview = page.getByLabel('Preview');
  await preview.getByRole('heading', { level: 1 }).locator('span').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('Queues <b>hurt</b> us');
  await button(page, 'Move Quotes up').click();
  await page.getByLabel('Block 1').selectOption('quotes');
  await button(page, 'Remove Findings').click();
  await button(page, 'Swap quote 1').click();
  await page.getByLabel('Search for a quote').fill('Wells queue');
  await page.getByRole('dialog').getByText('awful queue in Wells').click();
  const shown = async () => [
    await preview.getByRole('heading').allInnerTexts(),
    await preview.locator('blockquote').first().innerText(),
  ];
  const expected = [['Queues <b>hurt</b> us', 'In their words', 'Net sentiment'], 'I hate the awful queue in Wells'];
  await expect.poll(shown).toEqual(expected);
  await page.reload();
  await expect.poll(shown).toEqual(expected);
  expect(await countPages(page)).toEqual([1, 1]);

  await showScreen(page, 'Overview');
  await page.getByLabel('Search posts').fill('staff');
  await page.getByText('8 scored posts with').waitFor();
  await showReport(page);
  await page.getByText('The figures have changed since you wrote this').waitFor();
  await page.getByText('not among the posts in view').waitFor();
  expect(String(await downloaded(page, 'Save as HTML'))).toMatch(
    /&lt;\/b&gt; us<\/span> <em class="stale">.*with “staff”/s,
  );
  await button(page, 'Use Moodline’s wording').click();
  await button(page, 'Replace my words').click();
  await preview.getByRole('heading', { name: /posts are positive/ }).waitFor();
  await button(page, /^Undo/).click();
  await button(page, 'My words still hold').click();
  await expect.poll(() => preview.getByRole('heading', { level: 1 }).innerText()).toBe('Queues <b>hurt</b> us');

  await button(page, 'Add Your note').click();
  await page.getByRole('textbox', { name: 'Your note' }).fill('A line\n'.repeat(80));
  await page.getByText('no longer fits one page').waitFor();
});

test('a report with every usual block and the longest of names fits one page', async () => {
  const long = (what: string, at: number) => `${what}${at} ${'Wide Words of a Very Long Name '.repeat(4)}`;
  const themes = Array.from({ length: 12 }, (_, at) => long('Theme', at));
  const { project, filtered } = await projectWithAnswers(4000, (at, random) => {
    const theme = Math.floor(random() * (random() < (at < 2000 ? 0.1 : 0.6) ? 2 : 12));
    const isNegative = theme < 2 || random() < (at % 9) / 30;
    return {
      model: isNegative ? 0 : 1 + (at % 2),
      text: [`Theme${theme}`, ...[1, 2, 3, 4].map(() => freshText(random))].join(' '),
      shop: long('Shop', at % 9),
    };
  });
  addThemesByWord(project.table, themes);
  const source = {
    name: long('File', 0),
    grouping: new Grouping(filtered),
    scorer: long('Model', 0),
    isAdapted: true,
    limits: ["a random 12.5% sample of the stream's 32,000 posts, which were too many to score"],
  };
  const content = reportContentOf(
    source,
    { ...FIRST_VIEW, groupBy: 'shop', search: `theme* OR ${long('Search', 0)}` },
    FIRST_REPORT,
  );
  content.notes.coverage.push(...[1, 2, 3].map((at) => long('Gap', at).repeat(3)));
  expect([content.findings.length, content.quotes.length]).toEqual([4, 3]);
  const { page } = await visit();
  await page.setContent(renderReport(content, FIRST_REPORT));
  if (process.env.SCREENSHOTS) await page.pdf({ format: 'Letter', path: join(process.env.SCREENSHOTS, 'long.pdf') });
  expect(await page.locator('section').count()).toBe(6);
  expect(await countPages(page)).toEqual([1, 1]);
});
