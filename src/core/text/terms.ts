/** The words, hashtags and emoji of a post as a reader sees them, for summaries and for what a project learns. */
import { MAX_CHARACTERS } from './encoder';

const TERM =
  /https?:\S*|\b(?:pic\.twitter\.com|t\.co|bit\.ly)\/\S*|@\w+|&#?\w+;|(#[\p{L}\d_]+(?![\p{L}\d_…])|\p{L}[\p{L}\p{M}]*(?:'\p{L}+)?(?![\p{L}\d…])|\p{Regional_Indicator}{2}|\p{Emoji_Presentation}|\p{Extended_Pictographic}\ufe0f)\p{Emoji_Modifier}?|#?[\p{L}\d_]+/gu;

const LONGEST_TERM = 32;

const STOP_WORDS = new Set(
  `a about above after again against all also am amp an and any are aren't as at be because been before being below between
  both but by can can't cannot could couldn't did didn't do does doesn't doing don't dont down during each even ever every few
  for from further get gets getting go going got had hadn't has hasn't have haven't having he he'd he'll he's her here
  here's hers herself him himself his how i i'd i'll i'm i've if im in into is isn't it it's its itself just let's like may me
  might more most much must my myself no nor not now of off on once one only or other our ours ourselves out over own
  really rt said same say says she she'd she'll she's should shouldn't so some still such than that that's the their theirs
  them themselves then there there's these they they'd they'll they're they've this those through to too under until up ur us
  very via was wasn't we we'd we'll we're we've were weren't what what's when where which while who who's whom why will with
  won't would wouldn't yet you you'd you'll you're you've your yours yourself`.split(/\s+/),
);

/** They are too vague to name anything, though they are no stop words. */
export const VAGUE_WORDS = new Set(
  `actually ago already always another anyone anything back come else everyone everything gonna gotta great guys hey hi im know
  let lol made make making many need never oh ok okay omg please pls someone something sure take tell thing things think today tomorrow tonight
  two want way well yeah yes yesterday`.split(/\s+/),
);

/** In order and in lower case. Links, handles, and a word that is cut off are left out. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  const plain = text.slice(0, MAX_CHARACTERS).toLowerCase().replaceAll('’', "'");
  for (let found = TERM.exec(plain); found; found = TERM.exec(plain))
    if (found[1] && found[1].length <= LONGEST_TERM) terms.push(found[1]);
  return terms;
}

export type TermKind = 'word' | 'hashtag' | 'emoji';

export const kindOfTerm = (term: string): TermKind =>
  term[0] === '#' ? 'hashtag' : /^\p{L}/u.test(term) ? 'word' : 'emoji';

export const isStopWord = (term: string): boolean => STOP_WORDS.has(term) || /^\p{sc=Latin}$/u.test(term);

export const contentTerms = (text: string): string[] => termsOf(text).filter((term) => !isStopWord(term));
