/** Finds where a post names a target, however it is spelt, and writes the target's name there for the model to read. */
import { decodeHTMLStrict } from 'entities/decode';
import { MAX_CHARACTERS } from './encoder';
import { isStopWord } from './terms';

export interface Target {
  name: string;
  /** Other names for the same thing, such as "Coke" for "Coca-Cola". */
  aliases: readonly string[];
}

/** Gives the post with each mention written as the target's name, or undefined if it has no mention. */
export type MentionRewriter = (text: string) => string | undefined;

/** A link, or the account that a retweet quotes. Neither speaks of a target. */
export const NEVER_A_MENTION = String.raw`https?:\S+|^RT @\w+`;
/** A letter or digit of a script that puts spaces between its words. */
const SPACED_LETTER = String.raw`[\d\p{M}\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]`;
/** A shorter name would be found by chance in a plural, or in a handle or hashtag that shows no word boundaries. */
const MIN_LETTERS = { plural: 4, insideTag: 6 };
/** A name that ends in one of these is not a person's, so its last word does not stand for it. */
const NOT_A_SURNAME = new Set(
  `air airlines airways lines rail railway bank group inc corp company motors energy mobile music news store party city
  united states kingdom house club team cup league university school college service services king max pro plus one day`.split(
    /\s+/,
  ),
);
const TITLE = /^(?:President|Senator|Sen|Governor|Gov|Minister|Mayor|Mr|Mrs|Ms|Dr|Sir)\.?$/;

/** A name as the model reads it, without the sign of a handle or hashtag. */
export const bareName = (name: string): string => name.trim().replace(/^[@#]+/, '');

/** The letters and digits of a name, in lower case and without accents. */
export const lettersOfName = (name: string): string =>
  name
    .normalize('NFD')
    .replace(/[^\p{L}\d]/gu, '')
    .toLowerCase();

const wordsOfName = (name: string): string[] => name.split(/[\s_-]+/).filter(Boolean);

/** Matches the name with or without its accents, apostrophes, full stops and spaces, in decomposed text. */
function spellingPattern(name: string): string {
  const characterPattern = (character: string): string => {
    if (/['’.]/.test(character)) return character === '.' ? '\\.?' : "['’]?";
    if (character === '&') return ' ?& ?';
    return /\p{L}/u.test(character) ? `${character}\\p{M}*` : character.replace(/[\\^$*+?()[\]{}|/]/, '\\$&');
  };
  const plain = name.normalize('NFD').replace(/(?<=\p{sc=Latin})\p{M}+/gu, '');
  const body = wordsOfName(plain)
    .map((word) => [...word].map(characterPattern).join(''))
    .join('[\\s_-]*');
  const start = new RegExp(`^${SPACED_LETTER}`, 'u').test(plain) ? `(?<!${SPACED_LETTER})` : '';
  const plural = lettersOfName(name).length >= MIN_LETTERS.plural ? 's?' : '';
  const end = new RegExp(`${SPACED_LETTER}\\.?$`, 'u').test(plain) ? `${plural}(?!${SPACED_LETTER})` : '';
  return start + body + end;
}

interface Spelling {
  letters: string;
  /** The letters of its first word. */
  opening: string;
  /** A name that is also an everyday word, such as "US" or "WHO", counts only as it is written. */
  isCaseSensitive: boolean;
  text: string;
}

function spellingOf(text: string): Spelling {
  const isCaseSensitive = isStopWord(text.toLowerCase()) && text !== text.toLowerCase();
  return { text, letters: lettersOfName(text), opening: lettersOfName(wordsOfName(text)[0]), isCaseSensitive };
}

/** The words before and after the name in a handle or hashtag, such as `#BoycottAcme`. Undefined if it is not there. */
function splitTag(tag: string, { letters, opening }: Spelling): [before: string, after: string] | undefined {
  const whole = lettersOfName(tag);
  // A long name is often shortened, as in @AcmeAir for Acme Airlines. Only an account may stop at the first word.
  const shortest = Math.max(MIN_LETTERS.plural, opening.length + Number(tag[0] === '#'));
  if (whole.length >= shortest && `${letters}s`.startsWith(whole)) return ['', ''];
  if (letters === '' || !whole.includes(letters)) return undefined;
  const words = tag.slice(1).split(/_+|(?<=\p{Ll}\p{M}*)(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|(?<=\p{L})(?=\d)/u);
  for (let from = 0; from < words.length; from++)
    for (let to = from, joined = ''; to < words.length && letters.startsWith(joined); ) {
      joined += lettersOfName(words[to++]);
      if (joined === letters) return [words.slice(0, from).join(' '), words.slice(to).join(' ')];
    }
  if (words.length > 1 || letters.length < MIN_LETTERS.insideTag) return undefined;
  if (whole.startsWith(letters)) return ['', whole.slice(letters.length)];
  return whole.endsWith(letters) ? [whole.slice(0, -letters.length), ''] : undefined;
}

/** "Obama" stands for "Barack Obama", unless it follows another first name. */
function surnameRewriter(name: string): MentionRewriter {
  const words = name.split(/\s+/);
  const last = words[words.length - 1];
  const isSurname =
    words.length > 1 &&
    /^\p{Lu}\p{L}{2,}$/u.test(last) &&
    !NOT_A_SURNAME.has(last.toLowerCase()) &&
    !isStopWord(last.toLowerCase());
  if (!isSurname) return () => undefined;
  const pattern = new RegExp(`(?:(\\p{Lu}\\p{Ll}+\\.?) )?(?<![\\p{L}\\d/@])${last}(?![\\p{L}\\d])`, 'gu');
  return (text) => {
    const rewritten = text.replace(pattern, (found, before?: string) => {
      const isAnotherName = before && !TITLE.test(before) && !before.endsWith('.') && !isStopWord(before.toLowerCase());
      return isAnotherName ? found : found.slice(0, -last.length) + name;
    });
    return rewritten === text ? undefined : rewritten;
  };
}

export function mentionRewriter(target: Target): MentionRewriter {
  const name = bareName(target.name);
  const spellings = [name, ...target.aliases.map(bareName)]
    .filter((text) => /[^\s_.'’-]/.test(text))
    .sort((a, b) => b.length - a.length)
    .map(spellingOf);
  if (spellings.length === 0) return () => undefined;
  const inWords = spellings.map(({ text }) => `(${spellingPattern(text)})`);
  const pattern = new RegExp([NEVER_A_MENTION, String.raw`([@#][\p{L}\p{M}\d_]+)`, ...inWords].join('|'), 'giu');
  const bySurname = surnameRewriter(name);

  function rewritten(found: string, tag: string | undefined, matches: unknown[]): string | undefined {
    if (tag) {
      const around = spellings.map((spelling) => splitTag(tag, spelling)).find(Boolean);
      return around && ` ${[around[0], name, around[1]].filter(Boolean).join(' ')}`;
    }
    const spelling = spellings.find((_, at) => matches[at] !== undefined);
    if (!spelling || (spelling.isCaseSensitive && found !== spelling.text)) return undefined;
    return found.toLowerCase() === name.toLowerCase() ? found : name;
  }

  return (post) => {
    const text = decodeHTMLStrict(post.slice(0, MAX_CHARACTERS));
    let isMentioned = false;
    const result = text.normalize('NFD').replace(pattern, (found, tag?: string, ...matches) => {
      const replacement = rewritten(found, tag, matches);
      isMentioned ||= replacement !== undefined;
      return replacement ?? found;
    });
    return isMentioned ? result.normalize().replace(/ {2,}/g, ' ').trim() : bySurname(text);
  };
}

/** Whether the post spells the name out, as a word of its own. It costs far less than making a `MentionRewriter`. */
function spellsOut(post: string, name: string): boolean {
  const at = post.indexOf(name);
  return at >= 0 && !/[\p{L}\d@#/]/u.test((post[at - 1] ?? '') + (post[at + name.length] ?? ''));
}

/** For a post that is known to be about the target. Where no word of the name is in it, it is addressed to the target. */
export function withMention(post: string, name: string): string {
  if (spellsOut(post, name)) return post;
  const words = wordsOfName(name).filter((word) => word.length > 2 && !isStopWord(word.toLowerCase()));
  return (
    mentionRewriter({ name, aliases: [] })(post) ??
    mentionRewriter({ name, aliases: words })(post) ??
    `${name}, ${post}`
  );
}
