/** Every screen, with posts that hold markup: in light on a laptop, and in dark on a phone. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import AxeBuilder from '@axe-core/playwright';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { APP_FOLDER } from '../../src/node/paths';
import { button, chooseFile, downloaded, press, showReport, showScreen, statusBecomes } from '../support/page';
import { shareBrowser } from '../support/session';
import { makeStream } from '../support/streams';

const visit = shareBrowser();
const MARKUP = [
  '<img src=planted onerror="document.title=1">',
  '<script>document.title=1</script><b id=planted>',
  '=HYPERLINK("javascript:planted()")',
  '<a href="javascript:planted()">link</a>',
];
const MOODS = ['this is awful and I hate it', 'it is on the table at noon', 'this is wonderful and I love it'];
const FILE = Papa.unparse(
  makeStream(1, { posts: 240, days: 10, level: (day) => (day < 5 ? 0.6 : -0.6) }).map(({ time, text, label }, at) => ({
    date: new Date(time).toISOString(),
    text: `${MARKUP[at % 4]} ${MOODS[label]}, and so it is with ${text.match(/\b\w{4}/g)?.join(' and the ')}`,
    label: MARKUP[label],
    [MARKUP[1]]: MARKUP[at % 3],
  })),
);

test.each([
  ['light', 1280],
  ['dark', 360],
] as const)(
  'in %s at %i px: no serious axe finding, no sideways scrolling, no markup run, no foreign request',
  async (colorScheme, width) => {
    const { page, server, requests } = await visit({
      serviceWorkers: 'block',
      colorScheme,
      viewport: { width, height: 760 },
    });
    const faults: string[] = [];
    async function look(name: string) {
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: join(process.env.SCREENSHOTS, `${colorScheme}-${name}.png`), fullPage: true });
      const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ['violations'] }).analyze();
      for (const { id, impact, nodes } of violations)
        if (impact === 'serious' || impact === 'critical') faults.push(`${name}: ${id} at ${nodes[0].target}`);
      if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
        faults.push(`${name}: too wide`);
      if (await page.locator('#planted, [src=planted], [href^=javascript]').count()) faults.push(`${name}: markup`);
    }
    async function lookInto(opener: string | RegExp, name: string, shown: string) {
      await press(page, opener);
      await page.getByRole('dialog').getByText(shown).first().waitFor();
      await look(name);
      await page.keyboard.press('Escape');
    }
    await button(page, 'Score').waitFor();
    await look('start');
    await chooseFile(page, `${MARKUP[0]}.csv`, FILE);
    await statusBecomes(page, /^Done: 2\d\d/);
    await page.getByLabel('Group by').selectOption({ label: MARKUP[1] });
    await button(page, /Why change 1/).waitFor();
    await look('overview');
    await button(page, /Why change 1/).click();
    await page.getByRole('region', { name: 'Why' }).getByText('awful').first().waitFor();
    await look('why');
    await page.keyboard.press('Escape');
    await button(page, /^Compare$/).click();
    await button(page, 'Heat map').click();
    await page.locator('.heat-map').waitFor();
    await look('heat-map');
    await button(page, 'Close').click();
    await lookInto('As a table', 'table', 'Jan');
    await lookInto('Check or change', 'files', 'planted');
    await lookInto('Use the labels', 'column', 'planted');
    await lookInto(/^Model/, 'model', 'Score with');
    await lookInto('Stream…', 'stream', 'Replay');
    await lookInto('Export…', 'export', 'Anonymise');
    await lookInto(/^Projects/, 'projects', 'planted');
    await page.locator('.scroller .text button').first().click();
    await page.locator('mark').first().waitFor();
    await look('post');

    await showReport(page);
    await page.getByLabel('Add an appendix').check();
    await page.getByLabel('Preview').getByLabel('Appendix').waitFor();
    await look('report');

    await showScreen(page, 'Label');
    for (let given = 1; given <= 21; given++)
      await page
        .locator('.answers button')
        .nth(given % 3)
        .click();
    await page.getByLabel('Corrected shares').waitFor();
    await look('check');
    await button(page, /^Teach$/).click();
    await button(page, 'Learn from 21').click();
    await page.getByLabel('Before and after').waitFor();
    await look('teach');
    await button(page, /^Batch$/).click();
    await page.getByLabel('Results').getByText('(you): 21 labels').waitFor();
    await look('batch');
    for (const name of ['Export labels', 'Export CSV']) {
      const cells = Papa.parse<string[]>(String(await downloaded(page, name))).data.flat();
      expect(cells.filter((cell) => cell.includes('HYPERLINK')).length).toBeGreaterThan(0);
      expect(cells.filter((cell) => cell.startsWith('='))).toEqual([]);
    }

    await showScreen(page, 'Lab');
    await page.getByText('comes with Moodline').nth(4).waitFor();
    for (const [lesson, act, shown] of [
      ['Lesson 1', 'Learn from 100', 'With 100 examples'],
      ['Lesson 2', 'Sarcasm', 'Read as'],
      ['Lesson 3', 'It did not', 'test found'],
    ]) {
      await button(page, lesson).click();
      await button(page, act).click();
      await page.getByText(shown).first().waitFor();
      await look(lesson);
    }
    await button(page, 'Build and compare').click();
    await button(page, 'This project').click();
    await page.getByLabel('Labelled posts').getByText('planted').first().waitFor();
    await page.getByLabel('Decision tree').check();
    await button(page, /^Train/).click();
    await page.getByLabel('The top of the tree').waitFor();
    await look('lab');

    expect(faults).toEqual([]);
    expect(await page.title()).toContain('Moodline');
    expect(requests.filter((url) => !url.includes(new URL(server.url).host) || url.includes('planted'))).toEqual([]);
  },
);

test('the first screen needs under 200 KB of compressed script', async () => {
  // The engine loads behind the first screen, and here never arrives.
  const { page, server } = await visit(undefined, ({ url }) => Boolean(url?.includes('workspace.worker')));
  await page.getByLabel('Posts to score').fill('It works already');
  await button(page, 'Choose a file').waitFor();
  const scripts = new Set(server.requests.flatMap((url) => /assets\/(?!workspace\.worker).*\.js$/.exec(url) ?? []));
  const bytes = [...scripts].reduce((sum, name) => sum + gzipSync(readFileSync(join(APP_FOLDER, name))).length, 0);
  expect(scripts.size).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(200_000);
});
