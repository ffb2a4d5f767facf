import { unpackLanguage } from '../text/language-codes';
import type { Question } from './question';

/** The languages with the most posts, by ISO 639-1 code. Asking `Intl` for the names would slow every start. */
const CLASS_NAMES =
  `en English, es Spanish, pt Portuguese, fr French, de German, it Italian, nl Dutch, pl Polish, ru Russian,
  uk Ukrainian, tr Turkish, ar Arabic, fa Persian, he Hebrew, hi Hindi, ur Urdu, id Indonesian, tl Tagalog, vi Vietnamese,
  th Thai, ja Japanese, zh Chinese, ko Korean, sv Swedish, fi Finnish, cs Czech, ro Romanian, el Greek, ca Catalan, other Other`
    .split(/,\s+/)
    .map((pair) => pair.split(' '));
const LANGUAGE_CLASSES = CLASS_NAMES.map(([code]) => code);

function certainty(code: string | undefined): number[] | undefined {
  if (!code) return undefined;
  const found = LANGUAGE_CLASSES.includes(code) ? code : 'other';
  return LANGUAGE_CLASSES.map((name) => Number(name === found));
}

export const LANGUAGE: Question = {
  id: 'language',
  title: 'Language',
  classes: LANGUAGE_CLASSES,
  classTitles: CLASS_NAMES.map(([, name]) => name),
  noAnswerReason: 'language not known',
  hidesEmptyClasses: true,
  guideline: 'Choose the language of most of the words. Names, hashtags and links do not count.',
  model: {
    version: '1',
    // Copies of a text agree in their declared language, so they can share an answer.
    async answer(texts, { encoders, posts, rows }) {
      const declared = texts.map((text, at) => ({ text, declared: posts.declaredLanguage(rows[at]) }));
      return Array.from(await encoders.languages(declared), (packed) => certainty(unpackLanguage(packed)));
    },
  },
};
