/** Leaves out of a post the words that the whole file is about, so that themes tell its posts apart. */
import { plainText, tidyWords, withoutHashSigns } from '../text/embedding-text';
import { contentTerms, kindOfTerm, type TermKind } from '../text/terms';

const WORD_OR_HASHTAG = /#?[\p{L}\p{M}\d_]+(?:'s\b)?/gu;

/** `searchTerms` are words and hashtags in lower case, which are left out. It is empty where no letter is left. */
export function themeText(text: string, searchTerms: ReadonlySet<string>): string {
  const withoutTerms = (words: string): string =>
    words.replace(WORD_OR_HASHTAG, (term) => (searchTerms.has(term.toLowerCase().replace("'s", '')) ? ' ' : term));
  return tidyWords(withoutTerms(withoutHashSigns(withoutTerms(plainText(text)))));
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
