import { expect, test } from 'vitest';
import { button, chooseFile, exportRows, scoreWithFastModel, statusBecomes } from '../support/page';
import { shareBrowser } from '../support/session';

const visit = shareBrowser();

// Model-written.
const POSTS = `text,username,favorite_count
They lost my bag again #fail,ann,3
Lovely crew and my luggage came first,bo,1.2K
The baggage hall was awful #Fail,ann,40
Two hours on hold,cy,0`;

test('a query is typed, mended, highlighted, saved and undone; posts are sorted, and a top list opens its posts', async () => {
  const { page } = await visit();
  await scoreWithFastModel(page);
  await chooseFile(page, 'posts.csv', POSTS);
  await statusBecomes(page, /^Done/);
  const list = page.getByRole('region', { name: 'Posts' });
  const shown = (count: number) => list.getByText(`${count} of 4 posts`).waitFor();
  const search = page.getByLabel('Search posts');

  await search.fill('bag');
  await shown(1);
  await search.pressSequentially(' OR');
  await page.getByText('“OR” needs a word after it. Still showing “bag”.').waitFor();
  await search.pressSequentially(' lug*');
  await shown(2);
  expect(await list.locator('mark').allTextContents()).toEqual(['bag', 'luggage']);

  await button(page, /^Queries/).click();
  await page.getByLabel('Name of the query').fill('bags');
  await button(page, 'Save query').click();
  await button(page, 'Show their shares').click();
  await shown(4);
  expect((await exportRows(page)).map((row) => row.moodline_query)).toEqual(['bags', 'bags', '', '']);
  await search.fill('-query:bags likes:>10');
  await shown(1);
  await button(page, /^Undo/).click();
  await page.getByText(/no column or question “query”.*No post is shown/).waitFor();
  await search.fill('');

  await page.getByLabel('Order').selectOption('likes');
  await list.locator('tr').first().getByText('1,200 likes').waitFor();
  await button(page, 'Who drives it').click();
  const reach = page.getByRole('region', { name: 'Reach' });
  await reach.getByRole('rowheader', { name: 'By likes' }).waitFor();
  await reach.getByRole('button', { name: 'Hashtags' }).click();
  await reach.getByRole('button', { name: /#fail 2 posts/ }).click();
  await shown(2);
  expect(await list.locator('mark').allTextContents()).toEqual(['#Fail', '#fail']);
});
