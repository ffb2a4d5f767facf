import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { APP_FOLDER } from '../../src/node/paths';
import { button, chooseFile, exportRows, sentenceModelIsStored, showScreen, statusBecomes } from '../support/page';
import { distinctPosts } from '../support/posts';
import { shareBrowser } from '../support/session';
import { holdScoring } from '../support/workers';

const visit = shareBrowser();

test("an update asks, waits for another tab's job, reloads both tabs, and fetches no model again", async () => {
  let release = '';
  const { page, context, server } = await visit({}, (request, response) => {
    if (!request.url?.includes('service-worker.js')) return false;
    const script = readFileSync(join(APP_FOLDER, 'service-worker.js'), 'utf8');
    response.writeHead(200, { 'content-type': 'text/javascript' }).end(`${script}\n${release}`);
    return true;
  });
  await sentenceModelIsStored(page);
  const working = await context.newPage();
  await working.goto(server.url);
  await working.getByText('Ready offline').waitFor();
  await working.evaluate(() =>
    addEventListener('pagehide', () =>
      sessionStorage.setItem('status', `${document.querySelector('[role=status]')?.textContent}`),
    ),
  );
  const releaseScoring = await holdScoring(working);
  await chooseFile(working, 'posts.txt', distinctPosts(30).join('\n'));
  await statusBecomes(working, /^Scoring/);

  release = '// The next release';
  server.requests.length = 0;
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await button(page, 'Reload to update').click();
  await expect
    .poll(() => page.evaluate(async () => (await navigator.locks.query()).pending?.map(({ name }) => name)))
    .toContain('moodline-work');
  await Promise.all([page.waitForEvent('load'), working.waitForEvent('load'), releaseScoring()]);

  expect(await working.evaluate(() => sessionStorage.getItem('status'))).toMatch(/^Done: 30/);
  await statusBecomes(working, /^Done: 30/);
  expect(await exportRows(working)).toHaveLength(30);
  await showScreen(working, 'Label');
  await working.locator('.card blockquote').waitFor();
  expect(server.requests.filter((url) => url.includes('assets/'))).toEqual([]);
});
