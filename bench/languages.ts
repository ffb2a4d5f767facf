/**
 * UMSAB through the built command, with no language column, and the page's speed beside XLM-RoBERTa-base.
 * `--val` uses the validation split, for tuning. `accuracy` or `speed` runs only that part.
 */
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { evenSample, groupBy, mean } from '../src/core/basics/lists';
import { CLASSES, classIndex } from '../src/core/basics/sentiment';
import { csvLine } from '../src/core/export/csv';
import { quality } from '../src/core/metrics/classification';
import { languageCodeOf } from '../src/core/text/language-codes';
import { scoreTexts } from '../test/support/cli';
import { readSet, write } from '../training/data';
import { inPoints } from './figures';
import { comparison } from './inputs';
import { robertaInPage } from './peers';
import { install, watch } from './tab';

const { values, positionals } = parseArgs({ options: { val: { type: 'boolean' } }, allowPositionals: true });
const posts = readSet(values.val ? 'umsab/val' : 'umsab/test');
const TIMED_POSTS = 3000;

async function accuracy(): Promise<void> {
  const results = scoreTexts(posts.map(({ text }) => text));
  const byLanguage = groupBy([...posts.keys()], (row) => String(posts[row].language));
  const figures = [...byLanguage].map(([language, rows]) => {
    const { macroF1, calibrationError, netShareError } = quality(
      rows.flatMap((row) => CLASSES.map((name) => results[row][name] ?? Number.NaN)),
      rows.map((row) => classIndex(posts[row].label)),
    );
    const shareOf = (code?: string): number =>
      inPoints(mean(rows.map((row) => Number(results[row].language === code))));
    return {
      language,
      'macro-F1': inPoints(macroF1),
      ECE: +calibrationError.toFixed(3),
      'share error': inPoints(netShareError),
      'taken for English, %': shareOf('en'),
      'named rightly, %': shareOf(languageCodeOf(language)),
    };
  });
  console.table(figures);
  console.log(`Mean macro-F1: ${mean(figures.map((row) => row['macro-F1'])).toFixed(1)}`);
}

/** From drop to "Done", loading included. Hindi is left out, since the English models would take half of it. */
async function speed(): Promise<void> {
  const all = posts.filter(({ language }) => language !== 'hindi');
  const texts = evenSample(Uint32Array.from(all.keys()), TIMED_POSTS).map((row) => all[row].text);
  const file = join(import.meta.dirname, 'work/languages.csv');
  write(file, ['text', ...texts].map((text) => csvLine([text])).join(''));
  const { browser, openWith, peakMegabytes, close } = await install(true);
  const page = await openWith('ensemble');
  const { time } = await watch(page, () => page.locator('input[type=file]').setInputFiles(file));
  const megabytes = await peakMegabytes();
  await page.close();
  const peerSpeed = await robertaInPage(browser, texts, 'multilingual-peer');
  console.table([{ ...comparison((texts.length * 1000) / time, 'XLM-RoBERTa', peerSpeed), 'peak MB': megabytes }]);
  await close();
}

for (const section of [accuracy, speed])
  if (positionals.length === 0 || positionals.includes(section.name)) await section();
