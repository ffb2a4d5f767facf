/** What it means for a text to hold a word or a phrase. */
import type { Span, Term } from './query';

/** A word of these may begin anywhere: they have no spaces or, as in Korean, join particles to words. */
export const UNSPACED_SCRIPTS = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan']
  .map((script) => `\\p{sc=${script}}`)
  .join('')
  .concat('ーｰ');
/** Variation selectors and the keycap are marks that belong to emoji. */
export const WORD_CHARACTER = `(?:(?![${UNSPACED_SCRIPTS}\\ufe00-\\ufe0f\\u20e3\\u{10000}-\\u{10ffff}])[\\p{L}\\p{N}\\p{M}_])`;
export const ACCENTS = '[\\u0300-\\u036f]';
/** X's APIs write these characters as entities. */
export const ENTITY = '&(?:amp|lt|gt|quot|#39);';

const APOSTROPHE = "(?:['‘’´`]|&#39;)";
const QUOTE = '(?:["“”]|&quot;)';
/** The characters that a text may write in several ways, of different lengths. */
const SPELLINGS: Record<string, string> = {
  ' ': '[\\s\\-]+',
  '&': '&(?:amp;)?',
  '<': '(?:<|&lt;)',
  '>': '(?:>|&gt;)',
  ...Object.fromEntries([...'"“”'].map((quote) => [quote, QUOTE])),
  ...Object.fromEntries([..."'‘’´`"].map((apostrophe) => [apostrophe, APOSTROPHE])),
};
/** The bound keeps a very long word from taking quadratic time. An asterisk is allowed so that `f*ck` finds itself. */
const INNER_WILDCARD = '[\\p{L}\\p{N}\\p{M}_*]{0,30}';
const LONGEST_ENTITY = '&quot;'.length;

const wordCharacter = new RegExp(WORD_CHARACTER, 'u');
const entity = new RegExp(ENTITY, 'y');
const negation = new RegExp(`(?<=n)${APOSTROPHE}t(?![a-z])`, 'iy');
const hasOnlyAccents = new RegExp(`^.${ACCENTS}+$`, 'u');

/** By UTF-16 unit: 0 until it is first asked for, then 1 for a word character and 2 for any other. */
const unitKinds = new Uint8Array(0x10000);

/** False outside the text. */
function isWordAt(text: string, index: number): boolean {
  if (index < 0 || index >= text.length) return false;
  const unit = text.charCodeAt(index);
  unitKinds[unit] ||= wordCharacter.test(text[index]) ? 1 : 2;
  return unitKinds[unit] === 1;
}

function isInsideEntity(text: string, index: number): boolean {
  for (let at = index - 1; at >= 0 && at > index - LONGEST_ENTITY; at--) {
    if (text[at] !== '&') continue;
    entity.lastIndex = at;
    return entity.test(text) && entity.lastIndex > index;
  }
  return false;
}

/** Unicode does not split a stroke from its letter. */
const accentedForms: Record<string, string> = { d: 'đ', l: 'ł', o: 'ø' };
for (const [first, last] of [
  [0xc0, 0x3ff],
  [0x1e00, 0x1fff],
])
  for (let code = first; code <= last; code++) {
    const letter = String.fromCharCode(code);
    const parts = letter.normalize('NFD');
    const base = parts[0].toLowerCase();
    if (hasOnlyAccents.test(parts) && /\p{L}/u.test(base)) accentedForms[base] = (accentedForms[base] ?? '') + letter;
  }

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** A pattern for the single characters that stand for a typed one. Undefined where it has spellings of other lengths. */
export function formsOf(character: string): string | undefined {
  if (character in SPELLINGS) return undefined;
  const accented = accentedForms[character.toLowerCase()];
  return accented ? `[${character}${accented}]` : literal(character);
}

export const isEmojiPart = (character: string): boolean => character > '\x7f' && /\p{Emoji}/u.test(character);

/** A letter that is typed with no accent matches any accent, and one that is typed with an accent needs it. */
function patternOf(character: string): string {
  const forms = formsOf(character);
  if (!forms) return SPELLINGS[character];
  const parts = character.normalize('NFD');
  if (hasOnlyAccents.test(parts)) return `(?:${forms}|${literal(parts)})`;
  if (/[\p{sc=Latin}\p{sc=Greek}]/u.test(character)) return `${forms}${ACCENTS}*`;
  return isEmojiPart(character) ? `${forms}\\ufe0f*` : forms;
}

export class TermPattern {
  /** The parts of the term between its wildcards. */
  readonly pieces: string[];
  readonly startsWord: boolean;
  readonly endsWord: boolean;
  private readonly body: RegExp;

  constructor(private readonly term: Term) {
    const pieces = term.map((piece) =>
      piece
        .normalize('NFC')
        .replace(/(?<=(?![#*\d])\p{Emoji})\ufe0f+/gu, '')
        .replace(/\s+/g, ' '),
    );
    const last = pieces[pieces.length - 1];
    this.startsWord = isWordAt(pieces[0], 0);
    this.endsWord = isWordAt(last, last.length - 1);
    this.pieces = pieces.filter(Boolean);
    const source = this.pieces.map((piece) => [...piece].map(patternOf).join('')).join(INNER_WILDCARD);
    // An emoji's skin tone belongs to the match, so that a highlight does not split them.
    const tone = /\p{Emoji_Modifier_Base}$/u.test(last) ? '\\p{Emoji_Modifier}?' : '';
    this.body = new RegExp(source + tone, 'giu');
  }

  test(text: string): boolean {
    return this.next(text, 0) !== undefined;
  }

  /** In order, and not overlapping. A wildcard at an end takes in the rest of its word. */
  spans(text: string): Span[] {
    const spans: Span[] = [];
    for (let span = this.next(text, 0); span; span = this.next(text, span.end)) {
      const earliest = spans.at(-1)?.end ?? 0;
      if (this.term[0] === '') while (span.start > earliest && isWordAt(text, span.start - 1)) span.start--;
      if (this.term.at(-1) === '') while (isWordAt(text, span.end)) span.end++;
      spans.push(span);
    }
    return spans;
  }

  /** The ends are tested here, because Unicode's classes would make each term's pattern slow to compile. */
  private next(text: string, from: number): Span | undefined {
    const { body } = this;
    body.lastIndex = from;
    for (let found = body.exec(text); found; found = body.exec(text)) {
      const start = found.index;
      const end = body.lastIndex;
      if (this.isWhole(text, start, end)) return { start, end };
      body.lastIndex = start + ((text.codePointAt(start) as number) > 0xffff ? 2 : 1);
    }
    return undefined;
  }

  private isWhole(text: string, start: number, end: number): boolean {
    if ((this.startsWord && isWordAt(text, start - 1)) || (this.endsWord && isWordAt(text, end))) return false;
    // "can" is not in "can't", though "United" is in "United's".
    negation.lastIndex = end;
    if (this.endsWord && negation.test(text)) return false;
    return !isInsideEntity(text, start) && !isInsideEntity(text, end);
  }
}

const patterns = new WeakMap<Term, TermPattern>();

export function patternOfTerm(term: Term): TermPattern {
  const pattern = patterns.get(term) ?? new TermPattern(term);
  patterns.set(term, pattern);
  return pattern;
}
