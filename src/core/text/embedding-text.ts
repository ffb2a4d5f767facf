/** What the sentence encoder is given of a post, so that posts lie close together for their subject alone. */
import { MAX_CHARACTERS } from './encoder';
import { splitHashtags } from './hashtags';
import { HANDLE, prepareText, TEXT_STEPS } from './steps';
import type { WordList } from './word-list';

const STEPS = TEXT_STEPS.filter(({ id }) => ['entities', 'garbled', 'styled', 'links', 'handles'].includes(id));
/** With no list of words, a hashtag is split only at its capitals. */
const NO_WORDS: WordList = new Map();
/** The sign of a repost, a word that the export cut off, and emoji, all of which the encoder reads as one unknown sign. */
const NOISE = new RegExp(
  `^RT\\b|(?:\\bRT |\\bvia )?${HANDLE}(?:'s)?|(?<!\\S)\\S*…\\s*$|[\\p{Extended_Pictographic}\\p{Regional_Indicator}\\p{Emoji_Modifier}\\ufe0f\\u200d]`,
  'gu',
);

/** A post with no links, handles or emoji, and with its hashtags as words. It is empty where no letter is left. */
export function embeddingText(text: string): string {
  const kept = prepareText(text.slice(0, MAX_CHARACTERS), NO_WORDS, STEPS).replaceAll('’', "'").replace(NOISE, ' ');
  if (!/\p{L}/u.test(kept)) return '';
  return splitHashtags(kept, NO_WORDS).replaceAll('#', ' ').replace(/\s+/g, ' ').trim();
}
