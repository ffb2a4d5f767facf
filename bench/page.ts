/** The page beside its peers, in one Chromium: from drop to "Done" in a fresh tab, with the server stopped. */

import { join } from 'node:path';
import { press } from '../test/support/page';
import { write } from '../training/data';
import { comparison, large, median, unseen, type Workload } from './inputs';
import { robertaInPage, runVader } from './peers';
import { install, watch } from './tab';

const FILE = join(import.meta.dirname, 'work/posts.csv');

const { browser, openWith, peakMegabytes, close } = await install();

const rows: object[] = [];
async function measure(input: Workload, model: string, peer: string, peerSpeed: number): Promise<void> {
  write(FILE, input.csv);
  const page = await openWith(model);
  const { time, longest } = await watch(page, () => page.locator('input[type=file]').setInputFiles(FILE));
  rows.push({
    input: input.name,
    model,
    ...comparison((input.texts.length * 1000) / time, peer, peerSpeed),
    'longest task, ms': longest || 'under 50',
    'peak MB': await peakMegabytes(),
  });
  await page.close();
}

async function measurePaste(texts: string[]): Promise<void> {
  const page = await openWith('full');
  const times: number[] = [];
  for (const [i, text] of texts.entries()) {
    if (i > 0) await press(page, 'Paste text');
    await page.getByLabel('Posts to score').fill(text);
    const { time } = await watch(page, () => page.getByRole('button', { name: 'Score', exact: true }).click());
    times.push(Math.round(time));
  }
  console.log(
    `A pasted post through all seven members: ${times[0]} ms cold; warm, median ${median(times.slice(1))} ms and at most ${Math.max(...times.slice(1))} ms`,
  );
  await page.close();
}

const [airline, tweetEval] = unseen();
const only = process.argv[2];
if (!only || only === 'fast') {
  await measurePaste(airline.texts.slice(100, 112));
  for (const input of [airline, large()]) await measure(input, 'fast', 'VADER', runVader(input.texts).speed);
}
if (!only || only === 'neural') {
  for (const input of [airline, tweetEval]) {
    const roberta = await robertaInPage(browser, input.texts);
    for (const model of input === airline ? ['ensemble', 'full'] : ['ensemble'])
      await measure(input, model, 'RoBERTa', roberta);
  }
}
console.table(rows);
await close();
