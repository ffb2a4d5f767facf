/** How long the page takes to learn a codebook again and recode every post, as its Teach panel reports it. */
import { join } from 'node:path';
import Papa from 'papaparse';
import { button, statusBecomes } from '../test/support/page';
import { readSet, write } from '../training/data';
import { median } from './inputs';
import { install } from './tab';

const FILE = join(import.meta.dirname, 'work/relearning.csv');
const LABEL_COUNTS = [100, 300];
const ROUNDS = 7;

const posts = readSet('airline-reasons/all');
const app = await install(true);
for (const labels of LABEL_COUNTS) {
  const step = Math.floor(posts.length / labels);
  const isLabelled = (row: number): boolean => row % step === 0 && row < step * labels;
  write(FILE, Papa.unparse(posts.map(({ text, label }, row) => ({ text, code: isLabelled(row) ? label : '' }))));
  const page = await app.openWith('fast');
  page.setDefaultTimeout(300_000);
  await page.locator('input[type=file]').first().setInputFiles(FILE);
  await statusBecomes(page, /^Done/);
  await button(page, 'New codebook').click();
  await page.getByLabel('A column').selectOption({ label: 'code' });
  await page.getByText('The cells of the column become labels').waitFor();
  await button(page, 'Create the codebook').click();
  await button(page, /^Teach$/).click();
  await page.getByText(`It has learnt from ${labels} posts`).waitFor();
  await page.getByLabel('Coding the posts').waitFor({ state: 'hidden' });
  const seconds: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await page.getByLabel('Post to label').waitFor();
    await page.keyboard.press('1');
    await page.getByText(`It has learnt from ${labels + round} posts`).waitFor();
    // The panel shows the new count a moment before the new time.
    await page.waitForTimeout(1000);
    seconds.push(Number(/last in ([\d.]+) s/.exec(await page.getByText('It learns again').innerText())?.[1]));
  }
  console.log(`${posts.length} posts, ${labels} labels: median ${median(seconds)} s, at most ${Math.max(...seconds)}`);
  await page.close();
}
await app.close();
