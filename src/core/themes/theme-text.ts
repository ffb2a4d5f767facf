/** What the sentence encoder is given of a post, so that posts lie close together for their subject alone. */
import { MAX_CHARACTERS } from '../text/encoder';
import { splitHashtags } from '../text/hashtags';
import { HANDLE, prepareText, TEXT_STEPS } from '../text/steps';
import { contentTerms, kindOfTerm, type TermKind } from '../text/terms';
import type { WordList } from '../text/word-list';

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
const WORD_OR_HASHTAG = /#?[\p{L}\p{M}\d_]+(?:'s\b)?/gu;

/** A post with no links, handles or emoji. */
export const plainText = (text: string): string =>
  prepareText(text.slice(0, MAX_CHARACTERS).replace(CUT_WORD, ''), NO_WORDS, STEPS)
    .replaceAll('’', "'")
    .replace(NOISE, ' ');

/** With hashtags as plain words. */
export const withoutHashSigns = (text: string): string => splitHashtags(text, NO_WORDS).replaceAll('#', ' ');

/** `searchTerms` are words and hashtags in lower case, which are left out. It is empty where no letter is left. */
export function themeText(text: string, searchTerms: ReadonlySet<string>): string {
  const withoutTerms = (words: string): string =>
    words.replace(WORD_OR_HASHTAG, (term) => (searchTerms.has(term.toLowerCase().replace("'s", '')) ? ' ' : term));
  const kept = withoutTerms(withoutHashSigns(withoutTerms(plainText(text))));
  return /\p{L}/u.test(kept) ? kept.replace(/\s+/g, ' ').trim() : '';
}

/** The shares of the posts from which a term says what the file is about, and not what a post is about. */
const COMMON = { hashtag: 0.1, word: 0.6, hashtagWithItsWords: 0.3, wordOfHashtag: 0.02 };
const MIN_POSTS_OF_TERM = 10;

/** The words and hashtags that the file was probably collected by, such as `#gopdebate`, `gop` and `debate`. */
export function findSearchTerms(texts: readonly string[]): string[] {
  const holders = new Map<string, number>();
  for (const text of texts) {
    const terms = contentTerms(plainText(text));
    // A hashtag counts for its word too.
    for (const term of new Set([...terms, ...terms.map((found) => found.replace('#', ''))]))
      holders.set(term, (holders.get(term) ?? 0) + 1);
  }
  const heldBy = (share: number, kind: TermKind): string[] =>
    [...holders.keys()].filter(
      (term) =>
        (holders.get(term) ?? 0) >= Math.max(MIN_POSTS_OF_TERM, texts.length * share) && kindOfTerm(term) === kind,
    );
  const leading = heldBy(COMMON.hashtagWithItsWords, 'hashtag');
  const words = [
    ...heldBy(COMMON.word, 'word'),
    ...heldBy(COMMON.wordOfHashtag, 'word').filter(
      (word) => word.length > 2 && leading.some((tag) => tag.includes(word)),
    ),
  ];
  return [...new Set([...heldBy(COMMON.hashtag, 'hashtag'), ...words.flatMap((word) => [word, `#${word}`])])].sort();
}
