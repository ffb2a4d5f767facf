/** Decides whether the English models should score a post, and names its language. When in doubt, it is English. */
import type { EncodedPost } from './encoder';
import { languageCodeOf } from './language-codes';
import { letterFeatures, proseOf } from './letter-features';

/** Few words of other languages rank this high in the word list. */
const COMMON_RANK = 1500;
const FAMILIAR_RANK = 12_000;
const MIN_WORDS = 3;
/** No borrowed word ranks this high, so most words need not be looked up. */
const PLAINLY_ENGLISH_RANK = 500;
/** The detector's score for English must be under this share of its best score. */
const CLEAR_LEAD = 0.86;
/** The log-odds against English above which a post is not English, by what its file says of its language. */
const MAX_LOG_ODDS = { english: 3, unknown: -1, other: -5 };
/** Frequent words of other languages, which English posts quote often enough to put them in the word list. */
const BORROWED_WORDS = new Set(
  'ich das der ist es de del el que en un una por los las di da il et le les je est van'.split(' '),
);
/** A close call goes to one of these, which are far more common in posts than their neighbours. */
const MAJOR_LANGUAGES = new Set('ar de es fr hi it ja ko ms nl pl pt ru tl tr zh'.split(' '));
const MAJOR_LANGUAGE_FACTOR = 1.1;
/** ISO 639's codes for no known language, and those that X gives to posts of only links, hashtags or emoji. */
const NO_LANGUAGE = /^(?:und|zxx|mul|mis|art|q[a-t][a-z]|un|unknown|undefined|undetermined|none|null|na|nan|n|)$/;

/** `declared` is a cell of a language column: a code, a name, or a list of either. */
function claimOf(declared = ''): keyof typeof MAX_LOG_ODDS {
  const lower = declared.toLowerCase();
  if (/(?<!\p{L})(?:en|eng|english|englisch|anglais|ingl[eéê]se?)(?!\p{L})/u.test(lower)) return 'english';
  return NO_LANGUAGE.test(/\p{L}+/u.exec(lower)?.[0] ?? '') ? 'unknown' : 'other';
}

/** Settles most posts from their script and their words, at almost no cost. `declared` is the file's own language cell. */
export function looksEnglish({ tokens }: EncodedPost, declared?: string): boolean | undefined {
  let latin = 0;
  let foreign = 0;
  let words = 0;
  let common = 0;
  let familiar = 0;
  let hasBorrowedWord = false;
  for (const { kind, text, rank } of tokens) {
    if (kind === 'foreign') foreign += text.length;
    if (kind !== 'word') continue;
    latin += text.length;
    if (text.length === 1 && text !== 'i') continue;
    words++;
    if (rank < COMMON_RANK) common++;
    if (rank < FAMILIAR_RANK) familiar++;
    if (rank > PLAINLY_ENGLISH_RANK) hasBorrowedWord ||= BORROWED_WORDS.has(text);
  }
  if (foreign > 1 && foreign > latin) return false;
  if (foreign > 3 && common === 0) return false;
  if (words === 0) return true;
  if (hasBorrowedWord || (declared && claimOf(declared) === 'other')) return undefined;
  const isMostlyCommon =
    words >= MIN_WORDS && (common >= words * 0.6 || (common >= words * 0.35 && familiar >= words * 0.75));
  return isMostlyCommon || familiar === words ? true : undefined;
}

/** From a model that knows six other languages well, even in a word or two. `training/fit-language.ts` fits it. */
export async function logOddsAgainstEnglish(prose: string): Promise<number> {
  const { weights, scale, bias } = (await import('../../../models/language.json')).default;
  const features = letterFeatures(prose);
  return (
    bias + (features.reduce((sum, feature) => sum + weights[feature], 0) * scale) / Math.sqrt(features.length || 1)
  );
}

/** From a detector that knows sixty languages, but needs several words. */
async function isDetectedAsEnglish(prose: string): Promise<boolean> {
  // Names are capitalised, and belong to no language.
  const lowerCase = prose.match(/(?<!\p{L})\p{Ll}[\p{L}']+/gu) ?? [];
  if (lowerCase.length < MIN_WORDS - 1 && /\p{Ll}/u.test(prose)) return true;
  if ((prose.match(/\p{L}{2,}/gu) ?? []).length < MIN_WORDS) return true;
  const { eld } = await import('eld/extrasmall');
  return [prose, ...(lowerCase.length > 0 ? [lowerCase.join(' ')] : [])].some((sample) => {
    const result = eld.detect(sample);
    const scores = result.getScores();
    return !result.language || (scores.en ?? 0) >= scores[result.language] * CLEAR_LEAD;
  });
}

/** The slower check for the posts that `looksEnglish` leaves open. Its tables load on first use. */
export async function detectEnglish(text: string, declared?: string): Promise<boolean> {
  const prose = proseOf(text);
  return (await logOddsAgainstEnglish(prose)) <= MAX_LOG_ODDS[claimOf(declared)] && isDetectedAsEnglish(prose);
}

/** The detector's best guess other than English. It takes Indonesian for Malay, which has far fewer posts. */
async function detectOtherLanguage(text: string): Promise<string | undefined> {
  const { eld } = await import('eld/extrasmall');
  const [best] = Object.entries(eld.detect(proseOf(text)).getScores())
    .filter(([code]) => code !== 'en')
    .map(([code, score]) => ({ code, score: score * (MAJOR_LANGUAGES.has(code) ? MAJOR_LANGUAGE_FACTOR : 1) }))
    .sort((a, b) => b.score - a.score);
  return best?.code === 'ms' ? 'id' : best?.code;
}

/**
 * A post's ISO 639-1 code, once it is known whether it reads as English. The file's own language stands, except that
 * many apps write English by default. A post with no words and no such cell has none.
 */
export function languageOf(
  text: string,
  { tokens }: EncodedPost,
  isEnglish: boolean,
  declared = '',
): string | undefined | Promise<string | undefined> {
  const claim = declared ? claimOf(declared) : 'unknown';
  const named = claim === 'other' ? languageCodeOf(declared) : undefined;
  if (named) return named;
  if (!isEnglish) return detectOtherLanguage(text);
  return claim === 'english' || tokens.some(({ kind }) => kind === 'word') ? 'en' : undefined;
}
