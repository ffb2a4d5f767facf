/** The phrases of a post that could name a theme. */
import { stemmer } from 'stemmer';
import { ara, deu, fra, hin, ind, ita, jpn, nld, pol, porBr, rus, spa, tur, zho } from 'stopword';
import { plainText, withoutHashSigns } from '../text/embedding-text';
import { isStopWord, VAGUE_WORDS } from '../text/terms';

const MAX_WORDS = 3;
const MAX_PHRASE_LENGTH = 32;
/** A phrase may begin with one of these, as "on hold" does. */
const LEADING_WORDS = new Set(['on', 'no', 'not']);
/** They mean something only in a phrase, as in "hours on hold". */
const UNITS = /^(?:min(?:ute)?|h(?:ou)?r|day|week|year|time|last|first|people)s?$/;
const OTHER_STOP_WORDS = [ara, deu, fra, hin, ind, ita, jpn, nld, pol, porBr, rus, spa, tur, zho].map(
  (words) => new Set(words),
);
const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

export interface Phrase {
  /** The stems of its words in order of the alphabet, so that "lost bags" and "bag is lost" are one phrase. */
  key: string;
  /** As the post spells it. */
  spelling: string;
  /** By its post's stop words. */
  isEnglish: boolean;
}

interface Word {
  lower: string;
  start: number;
  end: number;
}

/** A stop word of one language is a noun in another, so a post takes the list that it has most words of. English has none here. */
function stopWordsOf(words: readonly string[]): ReadonlySet<string> | undefined {
  const hits = (isStop: (word: string) => boolean): number => words.filter(isStop).length;
  let mostHits = Math.max(
    1,
    hits((word) => word.length > 1 && isStopWord(word)),
  );
  let list: Set<string> | undefined;
  for (const candidate of OTHER_STOP_WORDS) {
    const found = hits((word) => candidate.has(word));
    if (found <= mostHits) continue;
    mostHits = found;
    list = candidate;
  }
  return list;
}

export const stopWordTest =
  (words: readonly string[], others = stopWordsOf(words)): ((word: string) => boolean) =>
  (word) =>
    isStopWord(word) || VAGUE_WORDS.has(word) || others?.has(word) === true;

/** Runs of words with nothing but spaces between them. A hashtag is a run by itself. */
function runsOfWords(text: string, searchTerms: ReadonlySet<string>): Word[][] {
  const runs: Word[][] = [[]];
  for (const { segment, index } of segmenter.segment(text)) {
    if (segment === ' ') continue;
    const lower = segment.toLowerCase().replace(/'s$/, (ending) => (isStopWord(segment.toLowerCase()) ? ending : ''));
    const isHashtag = text[index - 1] === '#';
    const word = { lower, start: isHashtag ? index - 1 : index, end: index + lower.length };
    if (!/^(?!\p{Lm})\p{L}/u.test(segment) || searchTerms.has(isHashtag ? `#${lower}` : lower)) runs.push([]);
    else if (isHashtag) runs.push([word], []);
    else runs[runs.length - 1].push(word);
  }
  return runs;
}

const stemsOf = (word: string): string[] =>
  (word[0] === '#' ? withoutHashSigns(word).trim().split(/ +/) : [word]).map((part) => stemmer(part.toLowerCase()));

/** Each phrase once. It has up to three words, and neither begins nor ends with a stop word. */
export function phrasesOf(post: string, searchTerms: ReadonlySet<string>): Phrase[] {
  const text = plainText(post);
  const runs = runsOfWords(text, searchTerms);
  const words = runs.flat().map(({ lower }) => lower);
  const otherStopWords = stopWordsOf(words);
  const isStop = stopWordTest(words, otherStopWords ?? new Set());
  const spellings = new Map<string, string>();
  for (const run of runs) {
    const stems = run.map(({ lower, start, end }) => (isStop(lower) ? [] : stemsOf(text.slice(start, end))));
    run.forEach((first, from) => {
      if (isStop(first.lower) && !LEADING_WORDS.has(first.lower)) return;
      for (let to = from; to < Math.min(run.length, from + MAX_WORDS); to++) {
        const key = stems
          .slice(from, to + 1)
          .flat()
          .sort()
          .join(' ');
        if (to === from && UNITS.test(first.lower)) continue;
        if (stems[to].length > 0 && run[to].end - first.start <= MAX_PHRASE_LENGTH && !spellings.has(key))
          spellings.set(key, text.slice(first.start, run[to].end));
      }
    });
  }
  return Array.from(spellings, ([key, spelling]) => ({ key, spelling, isEnglish: !otherStopWords }));
}
