/** Fits the linear model that tells English from other languages in Latin letters. */

import { seededRandom, shuffleInPlace } from '../src/core/basics/random';
import { ModelSet } from '../src/core/ensemble/model-set';
import { learnLogistic } from '../src/core/learn/linear';
import { rowsOfFeatures } from '../src/core/models/rows';
import { looksEnglish } from '../src/core/text/language';
import { LETTER_FEATURE_COUNT, letterFeatures, proseOf } from '../src/core/text/letter-features';
import { nodePlatform } from '../src/node/node-platform';
import { readSet, writeModelJson } from './data';

const ENGLISH: Record<string, number> = {
  'tweeteval-sentiment/train': 30_000,
  'unlabelled-emoji-2023/all': 15_000,
  'goemotions/train': 8000,
  'unlabelled-covid-2020/all': 5000,
  'financial-news/train': 4000,
  'unlabelled-nfl-2022/all': 3000,
};

const random = seededRandom(6);
const encoder = await new ModelSet(nodePlatform).encoder();

/** Short posts are the hard ones, so each post is also learnt in parts of one to three words. */
function withFragments(text: string, count: number): string[] {
  const words = proseOf(text).match(/\p{L}[\p{L}']*/gu) ?? [];
  const fragments = Array.from({ length: count }, () => {
    const start = Math.floor(random() * words.length);
    return words.slice(start, start + 1 + Math.floor(random() * 3)).join(' ');
  });
  return [words.join(' '), ...fragments];
}

const english = Object.entries(ENGLISH)
  .flatMap(([name, limit]) => shuffleInPlace(readSet(name), random).slice(0, limit))
  .flatMap(({ text }) => withFragments(text, 3));
// Some of these posts are in English, as is much of the Hindi ones.
const other = readSet('umsab/train')
  .filter(({ language }) => language !== 'arabic')
  .flatMap(({ text, language }) => withFragments(text, language === 'hindi' ? 0 : 6))
  .filter((text) => !looksEnglish(encoder.encode(text)));

const rows = [...english, ...other].map((text) => letterFeatures(text));
const targets = Float32Array.from(rows.flatMap((_, row) => (row < english.length ? [1, 0, 0] : [0, 1, 0])));
const { weights, bias } = learnLogistic(rowsOfFeatures(rows, LETTER_FEATURE_COUNT), targets, 1, 5);

const logOdds = Array.from(
  { length: LETTER_FEATURE_COUNT },
  (_, feature) => weights[feature * 3 + 1] - weights[feature * 3],
);
const scale = Math.max(...logOdds.map(Math.abs)) / 31;
writeModelJson('language.json', {
  weights: logOdds.map((weight) => Math.round(weight / scale)),
  scale,
  bias: bias[1] - bias[0],
});
