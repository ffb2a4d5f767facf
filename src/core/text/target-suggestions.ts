/** Suggests targets: the accounts, hashtags and capitalised names that the most posts mention. */
import { decodeHTMLStrict } from 'entities/decode';
import { MAX_CHARACTERS } from './encoder';
import { bareName, lettersOfName, mentionRewriter, NEVER_A_MENTION, type Target } from './mentions';
import { isStopWord } from './terms';

export interface TargetSuggestion {
  name: string;
  /** The share of the given posts that mention it. */
  share: number;
}

const WORD = String.raw`\p{L}[\p{L}\d]+(?:['’]\p{L}+)?`;
const TOKEN = new RegExp(String.raw`${NEVER_A_MENTION}|([@#][\p{L}\d_]{2,})|(${WORD})|([.!?:\n])|\S`, 'gu');
const NOT_A_TARGET =
  /^(?:user|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august|september|october|november|december|lol|omg|wtf|dm|pm|ok|tv)$/;
const MIN_POSTS = 2;
/** A name replaces another for the same thing if it finds this many times as many posts. */
const MIN_GAIN = 2;
/** Each candidate is searched for in every post, so only the likeliest are. */
const CANDIDATES_PER_SUGGESTION = 3;

const addTo = (counts: Map<string, number>, key: string): unknown => counts.set(key, (counts.get(key) ?? 0) + 1);

/** The tags and the runs of capitalised words in a post. Its other words are counted in `lowerCase`. */
function namesIn(post: string, lowerCase: Map<string, number>): Set<string> {
  const names = new Set<string>();
  let run: string[] = [];
  let opensSentence = true;
  const endRun = (): void => {
    if (run.length > 0) names.add(run.join(' '));
    run = [];
  };
  for (const [, tag, word, stop] of decodeHTMLStrict(post.slice(0, MAX_CHARACTERS)).matchAll(TOKEN)) {
    const stem = word?.replace(/['’]s$/, '');
    const isCapitalised = stem && /\p{Lu}/u.test(stem) && !isStopWord(stem.toLowerCase().replace('’', "'"));
    // Any word has a capital at the start of a sentence.
    if (isCapitalised && !opensSentence) run.push(stem);
    else endRun();
    if (stem && !/\p{Lu}/u.test(stem)) addTo(lowerCase, stem);
    if (tag) names.add(tag);
    opensSentence = Boolean(stop) || (opensSentence && !word);
  }
  endRun();
  return names;
}

/** `taken` are the targets that have been chosen already. */
export function suggestTargets(
  texts: readonly string[],
  max: number,
  taken: readonly Target[] = [],
): TargetSuggestion[] {
  const counts = new Map<string, number>();
  const lowerCase = new Map<string, number>();
  for (const text of texts) for (const name of namesIn(text, lowerCase)) addTo(counts, name);
  const isName = (name: string, posts: number): boolean =>
    posts >= MIN_POSTS &&
    !NOT_A_TARGET.test(lettersOfName(name)) &&
    /\p{L}/u.test(name) &&
    posts > (lowerCase.get(bareName(name).toLowerCase()) ?? 0);
  const candidates = [...counts].filter(([name, posts]) => isName(name, posts)).sort((a, b) => b[1] - a[1]);

  let chosen = taken.map((target) => ({
    name: target.name,
    rewrite: mentionRewriter(target),
    share: 0,
    isTaken: true,
  }));
  for (const [name] of candidates.slice(0, (max + taken.length) * CANDIDATES_PER_SUGGESTION)) {
    const rewrite = mentionRewriter({ name, aliases: [] });
    const overlapping = chosen.filter((other) => other.rewrite(name) ?? rewrite(other.name));
    if (overlapping.some((other) => other.isTaken)) continue;
    const share = texts.filter(rewrite).length / texts.length;
    // A name such as "Trump" takes the place of the handle "@realDonaldTrump", which finds far fewer of his mentions.
    if (overlapping.some((other) => share < MIN_GAIN * other.share)) continue;
    chosen = [...chosen.filter((other) => !overlapping.includes(other)), { name, rewrite, share, isTaken: false }];
  }
  return chosen
    .filter(({ isTaken }) => !isTaken)
    .map(({ name, share }) => ({ name: bareName(name), share }))
    .sort((a, b) => b.share - a.share)
    .slice(0, max);
}
