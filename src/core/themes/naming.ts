/** Names themes by phrases that are common in their posts, rare in the others, and close to them in meaning. */
import { groupBy } from '../basics/lists';
import { LEFTOVERS } from './definition';
import { type Phrase, phrasesOf } from './phrases';
import { type EmbeddedPost, embedTexts, type ThemeContext } from './sample';
import { themeText } from './theme-text';
import { innerProduct, sumOfVectors, unitVector } from './vectors';

const CANDIDATES = { words: 12, phrases: 12 };
const KEY_WORDS = 8;
/** A phrase must be in so many of a theme's posts, and in this share of them. */
const MIN_HOLDERS = { posts: 2, share: 0.015 };
/** How much a phrase's count weighs beside its meaning. */
const COUNT_POWER = 0.25;
/** A phrase says more than a word and is always rarer. A hashtag is harder to read, and three words are often a fragment. */
const WEIGHT = { word: 1, phrase: 1.3, hashtag: 0.7, threeWords: 0.8 };
/** A word gives way to a phrase with it, as "bag" does to "lost bag", if that scores this share of it. */
const FULLER_PHRASE_SHARE = 0.55;
/** A name has a second phrase if that scores this share of the first. */
const SECOND_PHRASE_SHARE = 0.6;
/** Under this score, no phrase speaks for the theme: it holds the posts that are like no others. */
const MIN_SCORE = 0.1;
/** A word or two are too short to tell their language by, so the English encoder may get them. Their count then decides. */
const FOREIGN_CLOSENESS = 0.2;

export interface ThemeName {
  name: string;
  /** The words that set the theme apart, the strongest first. */
  words: string[];
}

interface Candidate {
  key: string;
  spelling: string;
  /** How many of the theme's posts hold it. */
  holders: number;
  isEnglish: boolean;
  /** From 0 to 1: how much rarer it is in the other posts. */
  exclusivity: number;
  distinctiveness: number;
}

type ScoredCandidate = Candidate & { score: number };

/** The commonest spelling, in lower case unless it nearly always has a capital. */
function usualSpelling(spellings: readonly string[]): string {
  const commonest = (lists: Map<string, string[]>): string[] =>
    [...lists.values()].reduce((longest, list) => (list.length > longest.length ? list : longest));
  const unmarked = spellings.filter((spelling) => spelling[0] !== '#');
  const alike = commonest(groupBy(unmarked.length > 0 ? unmarked : spellings, (spelling) => spelling.toLowerCase()));
  const lower = alike[0].toLowerCase();
  const isOftenLower = alike.filter((spelling) => spelling === lower).length >= alike.length / 4;
  return isOftenLower ? lower : commonest(groupBy(alike, (spelling) => spelling))[0];
}

const kindOf = ({ key, spelling }: Candidate): keyof typeof WEIGHT =>
  spelling[0] === '#' ? 'hashtag' : key.includes(' ') ? 'phrase' : 'word';

const weightOf = (candidate: Candidate): number =>
  WEIGHT[kindOf(candidate)] * (candidate.spelling.split(' ').length > 2 ? WEIGHT.threeWords : 1);

const isPartOf = (part: Candidate, whole: Candidate): boolean =>
  part !== whole && part.key.split(' ').every((stem) => whole.key.split(' ').includes(stem));

/** It also finds "fox" in "foxnews", and "bag" in "baggage". */
const overlap = (a: Candidate, b: Candidate): boolean =>
  a.key.split(' ').some((stem) => b.key.includes(stem)) || b.key.split(' ').some((stem) => a.key.includes(stem));

/** The most distinctive first, by their part in the Kullback-Leibler divergence of the theme from the other posts. */
function candidatesOf(
  uses: Map<string, Phrase[]>,
  size: number,
  shareInOthers: (key: string, holders: number) => number,
): Candidate[] {
  const minHolders = Math.min(size, Math.max(MIN_HOLDERS.posts, size * MIN_HOLDERS.share));
  const all = [...uses].flatMap(([key, list]) => {
    const holders = list.length;
    const share = holders / size;
    const lift = share / shareInOthers(key, holders);
    if (holders < minHolders || lift <= 1) return [];
    const distinctiveness = share * Math.log(lift);
    const isEnglish = list.filter((use) => use.isEnglish).length > holders / 2;
    return {
      key,
      spelling: usualSpelling(list.map(({ spelling }) => spelling)),
      holders,
      isEnglish,
      exclusivity: 1 - 1 / lift,
      distinctiveness,
    };
  });
  // "Megyn" is no candidate where it is mostly a part of "Megyn Kelly".
  return all
    .filter((part) => !all.some((whole) => whole.holders > part.holders * 0.6 && isPartOf(part, whole)))
    .sort((a, b) => b.distinctiveness - a.distinctiveness);
}

function keyWordsOf(candidates: readonly Candidate[]): string[] {
  const chosen: Candidate[] = [];
  for (const candidate of candidates)
    if (chosen.length < KEY_WORDS && !chosen.some((earlier) => isPartOf(earlier, candidate))) chosen.push(candidate);
  return chosen.map(({ spelling }) => spelling);
}

/** `ranked` has the highest score first. */
function phrasesOfName(ranked: readonly ScoredCandidate[]): ScoredCandidate[] {
  const [best] = ranked;
  if (!best) return [];
  const fuller = (part: ScoredCandidate): ScoredCandidate =>
    ranked.find(
      (whole) =>
        kindOf(part) !== 'phrase' &&
        kindOf(whole) === 'phrase' &&
        whole.score >= part.score * FULLER_PHRASE_SHARE &&
        isPartOf(part, whole),
    ) ?? part;
  const first = fuller(best);
  const second = ranked.find((other) => other.score >= best.score * SECOND_PHRASE_SHARE && !overlap(other, first));
  return second ? [first, second] : [first];
}

const keyOfPhrase = (phrase: string): string | undefined =>
  phrasesOf(phrase, new Set()).find(({ spelling }) => spelling === phrase)?.key;

export const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

function unusedName(wanted: string, taken: readonly string[]): string {
  let name = wanted;
  for (let number = 2; taken.some((other) => isSameName(other, name)); number++) name = `${wanted} ${number}`;
  return name;
}

export interface NamingOptions {
  /** The posts of the themes that keep their names. */
  otherPosts: readonly EmbeddedPost[];
  otherNames: readonly string[];
  searchTerms: ReadonlySet<string>;
}

/** One name for each list of posts. No phrase is in two names. */
export async function nameThemes(
  themes: readonly (readonly EmbeddedPost[])[],
  { otherPosts, otherNames, searchTerms }: NamingOptions,
  context: ThemeContext,
): Promise<ThemeName[]> {
  const total = themes.flat().length + otherPosts.length;
  const holdersInAll = new Map<string, number>();
  const usesByTheme: Map<string, Phrase[]>[] = [];
  for (const posts of [...themes, otherPosts]) {
    const phrases: Phrase[] = [];
    for (const [at, { text }] of posts.entries()) {
      phrases.push(...phrasesOf(text, searchTerms));
      if (at % 200 === 0) await context.pause();
    }
    const uses = groupBy(phrases, ({ key }) => key);
    for (const [key, { length }] of uses) holdersInAll.set(key, (holdersInAll.get(key) ?? 0) + length);
    usesByTheme.push(uses);
  }

  const rankings: { theme: number; ranked: ScoredCandidate[]; words: string[] }[] = [];
  for (const [theme, posts] of themes.entries()) {
    const shareInOthers = (key: string, holders: number): number =>
      ((holdersInAll.get(key) ?? 0) - holders + 1) / (total - posts.length + 2);
    const all = candidatesOf(usesByTheme[theme], posts.length, shareInOthers);
    const words = all.filter((candidate) => kindOf(candidate) !== 'phrase').slice(0, CANDIDATES.words);
    const phrases = all.filter((candidate) => kindOf(candidate) === 'phrase').slice(0, CANDIDATES.phrases);
    const candidates = [...words, ...phrases];
    const embeddings = await embedTexts(
      candidates.map(({ spelling }) => themeText(spelling, new Set())),
      context,
    );
    const centroid = unitVector(sumOfVectors(posts.map(({ point }) => point)));
    const ranked = candidates
      .map((candidate, at) => {
        const embedding = embeddings[at];
        const closeness = Math.max(
          embedding ? innerProduct(embedding, centroid) : 0,
          candidate.isEnglish ? 0 : FOREIGN_CLOSENESS,
        );
        const weight = (candidate.holders / posts.length) ** COUNT_POWER * weightOf(candidate) * candidate.exclusivity;
        return { ...candidate, score: closeness * weight };
      })
      .sort((a, b) => b.score - a.score);
    rankings.push({ theme, ranked, words: keyWordsOf(all) });
  }

  const names: ThemeName[] = [];
  const takenNames = [...otherNames];
  const takenKeys = new Set(otherNames.flatMap((name) => name.split(' & ').map(keyOfPhrase)));
  // The theme that a phrase fits best has the first claim to it.
  rankings.sort((a, b) => (b.ranked[0]?.score ?? 0) - (a.ranked[0]?.score ?? 0));
  for (const { theme, ranked, words } of rankings) {
    const isWeakest = theme === rankings[rankings.length - 1].theme && !takenNames.includes(LEFTOVERS);
    const isLeftovers = isWeakest && ranked.every(({ score }) => score < MIN_SCORE);
    const phrases = isLeftovers ? [] : phrasesOfName(ranked.filter(({ key }) => !takenKeys.has(key)));
    const name = unusedName(phrases.map(({ spelling }) => spelling).join(' & ') || LEFTOVERS, takenNames);
    for (const { key } of phrases) takenKeys.add(key);
    takenNames.push(name);
    names[theme] = { name, words };
  }
  return names;
}
