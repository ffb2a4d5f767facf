/** What the sentence encoder is given of a post, so that posts lie close together for their subject alone. */
import { MAX_CHARACTERS } from './encoder';
import { splitHashtags } from './hashtags';
import { HANDLE, prepareText, TEXT_STEPS } from './steps';
import type { WordList } from './word-list';

const STEPS = TEXT_STEPS.filter(({ id }) => ['entities', 'garbled', 'styled', 'links', 'handles'].includes(id));
/** With no list of words, a hashtag is split only at its capitals. */
const NO_WORDS: WordList = new Map();
/** The sign of a repost, handles, and emoji, all of which the encoder reads as one unknown sign. */
const NOISE = new RegExp(
  `^RT\\b|(?:\\bRT |\\bvia )?${HANDLE}(?:'s)?|[\\p{Extended_Pictographic}\\p{Regional_Indicator}\\p{Emoji_Modifier}\\ufe0f\\u200d]`,
  'gu',
);
/** Exports cut long posts off, and may add a link to the rest. */
const CUT_WORD = /(?<!\S)\S*…(?: https?:\S+)?$/;

/** A post with no links, handles or emoji. */
export const plainText = (text: string): string =>
  prepareText(text.slice(0, MAX_CHARACTERS).replace(CUT_WORD, ''), NO_WORDS, STEPS)
    .replaceAll('’', "'")
    .replace(NOISE, ' ');

/** With hashtags as plain words. */
export const withoutHashSigns = (text: string): string => splitHashtags(text, NO_WORDS).replaceAll('#', ' ');

/** With single spaces. It is empty where there is no letter. */
export const tidyWords = (text: string): string => (/\p{L}/u.test(text) ? text.replace(/\s+/g, ' ').trim() : '');

/** It depends on the post alone, and is the same for its retweets. */
export const embeddingText = (text: string): string => tidyWords(withoutHashSigns(plainText(text)));
