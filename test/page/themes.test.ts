import { expect, test } from 'vitest';
import {
  button,
  chooseFile,
  exportRows,
  scoreWithFastModel,
  sentenceModelIsStored,
  statusBecomes,
} from '../support/page';
import { shareBrowser } from '../support/session';
import { csvOfPosts, postsOn } from '../support/themed-posts';

const visit = shareBrowser();
const CSV = csvOfPosts(postsOn('bags', 'food'));

test('themes are found, chosen, renamed and hidden, neighbours are excluded, and a reload keeps it all', async () => {
  const { page } = await visit();
  await scoreWithFastModel(page);
  await chooseFile(page, 'posts.csv', CSV);
  const rows = page.getByRole('region', { name: 'Themes' }).getByRole('button', { name: /of posts/ });
  const listed = (count: number) =>
    page.getByRole('region', { name: 'Posts' }).getByText(`${count} of 84 posts`).waitFor();
  await rows.first().waitFor({ timeout: 100_000 });
  await page.getByText(/posts so far/).waitFor({ state: 'detached' });
  expect(Object.keys((await exportRows(page))[0])).not.toContain('moodline_theme');
  const size = Number(/of posts \((\d+)\)/.exec((await rows.first().textContent()) ?? '')?.[1]);
  await rows.first().click();
  await listed(size);

  await button(page, 'Read and edit').click();
  const dialog = page.getByRole('dialog', { name: 'All themes' });
  await dialog.getByRole('button', { name: 'Rename' }).first().click();
  await dialog.getByLabel('Name of the theme').fill('Adverts');
  await page.keyboard.press('Enter');
  await dialog.getByRole('listitem', { name: 'Adverts' }).getByRole('button', { name: 'Hide' }).click();
  await button(page, 'Show “Adverts” again').waitFor();
  await listed(84 - size);

  await dialog.getByTitle('Open this post').first().click();
  await button(page, 'Posts like this one').click();
  await page.getByText('All 84 different posts were searched.').waitFor();
  await button(page, /^Exclude \d+ posts/).click();
  const neighbours = button(page, /^Without \d+ posts like/);
  const excluded = Number(/\d+/.exec((await neighbours.textContent()) ?? '')?.[0]);
  await page.getByTitle('Remove this filter').click();

  await page.reload();
  await statusBecomes(page, /^Done/);
  await listed(84 - size - excluded);
  const exported = await exportRows(page);
  expect(exported.filter((row) => row.moodline_theme === 'Adverts')).toHaveLength(size);
  expect(exported.filter((row) => row.moodline_note.includes('excluded'))).toHaveLength(size + excluded);
  await neighbours.click();
  await button(page, `Without ${size} posts on “Adverts”`).click();
  await listed(84);
});

test('the model is stored in the background, and until then the overview does without themes', async () => {
  let isReachable = false;
  const { page, server, context } = await visit({}, (request, response) => {
    if (isReachable || !/on-demand/.test(request.url ?? '')) return false;
    return Boolean(response.writeHead(503).end());
  });
  await scoreWithFastModel(page);
  await chooseFile(page, 'posts.csv', CSV);
  await page.getByText('Themes follow once their model is stored').waitFor();
  expect(await page.getByRole('alert').allTextContents()).toEqual([]);
  await page.getByText('Ready offline').waitFor({ timeout: 100_000 });

  await page.close();
  isReachable = true;
  const later = await context.newPage();
  await later.goto(server.url);
  await sentenceModelIsStored(later);
  server.stop();
  await chooseFile(later, 'posts.csv', CSV);
  await button(later, 'Read and edit').waitFor({ timeout: 100_000 });
});
