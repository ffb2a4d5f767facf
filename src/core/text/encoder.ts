import { Fingerprints } from '../basics/hashing';
import { separateComparisons } from './emoji';
import { SHOUTED, STRETCHED } from './emphasis';
import { isNegator } from './negation';
import { BARE_HANDLE, BARE_LINK, HANDLE, prepareRun, TEXT_STEPS, type TextStep } from './steps';
import type { Vocabulary } from './vocabulary';
import type { WordList } from './word-list';

/** With BERT's two framing pieces this makes 96, which holds a full-length tweet. */
export const MAX_PIECES = 94;
export const MAX_CHARACTERS = 4000;
const UNLISTED = 1_000_000;
const REMEMBERED_RUNS = 150_000;
const LONGEST_REMEMBERED_RUN = 40;

export type TokenKind = 'word' | 'foreign' | 'emoji' | 'number' | 'handle' | 'marker' | 'punctuation';

export interface Token {
  readonly text: string;
  readonly kind: TokenKind;
  readonly pieces: readonly number[];
  /** Its place in the word list, or `UNLISTED`. */
  readonly rank: number;
  readonly negates: boolean;
}

/** A post as every model reads it. */
export interface EncodedPost {
  readonly tokens: readonly Token[];
  readonly pieces: readonly number[];
  /** The post is longer than the models read. */
  readonly partial: boolean;
}

const TOKEN = /@user|\[(?:caps|long)\]|\.{2,}|[a-z]+n't\b|(?<=\w)'(?:s|m|re|ve|ll|d)\b|\p{L}[\p{L}\p{M}]*|\d+|\S/giu;

export function splitTokens(prepared: string): string[] {
  const tokens = prepared.match(TOKEN) ?? [];
  return prepared.includes('..') ? tokens.map((token) => (token.startsWith('..') ? '...' : token)) : tokens;
}

/** The index of the first space or control character from `start` on, or else the text's length. */
export function endOfRun(text: string, start: number): number {
  let end = start;
  while (end < text.length && text.charCodeAt(end) > 32) end++;
  return end;
}

function kindOf(text: string): TokenKind {
  if (text >= 'a' && text < '{') return 'word';
  if (text === HANDLE) return 'handle';
  if (text === SHOUTED || text === STRETCHED) return 'marker';
  if (/^\p{sc=Latin}/u.test(text)) return 'word';
  if (/^\p{L}/u.test(text)) return 'foreign';
  if (/^\d/.test(text)) return 'number';
  return /^\p{Extended_Pictographic}/u.test(text) ? 'emoji' : 'punctuation';
}

/** Repeats add length and no meaning: a marker counts once a post, a handle once in a row, the rest thrice. */
function isSurplus(token: Token, before: readonly Token[]): boolean {
  const last = before.length - 1;
  if (token.kind === 'marker') return before.includes(token);
  if (last < 0 || before[last] !== token) return false;
  return token.kind === 'handle' || (last > 1 && before[last - 1] === token && before[last - 2] === token);
}

/** Prepares and tokenizes posts, remembering the result for each run of text between spaces. */
export class Encoder {
  /** Finds a run where it lies in its post, with no string made for it. */
  private indexOfRun = new Fingerprints();
  private runs: (readonly Token[])[] = [];
  private indexOfToken = new Fingerprints();
  private tokens: Token[] = [];
  private readonly masksLinks: boolean;
  private readonly masksHandles: boolean;

  constructor(
    readonly words: WordList,
    readonly vocabulary: Vocabulary,
    private readonly steps: readonly TextStep[] = TEXT_STEPS,
  ) {
    this.masksLinks = steps.some((step) => step.id === 'links');
    this.masksHandles = steps.some((step) => step.id === 'handles');
  }

  encode(whole: string): EncodedPost {
    if (this.runs.length + this.tokens.length > REMEMBERED_RUNS) this.forget();
    const text = separateComparisons(whole.slice(0, MAX_CHARACTERS));
    const tokens: Token[] = [];
    const pieces: number[] = [];
    for (let start = 0; start < text.length; ) {
      const end = endOfRun(text, start);
      if (end > start) {
        const known = this.indexOfRun.get(text, start, end);
        for (const token of known === undefined ? this.tokensOf(text.slice(start, end)) : this.runs[known]) {
          if (isSurplus(token, tokens)) continue;
          if (pieces.length + token.pieces.length > MAX_PIECES) return { tokens, pieces, partial: true };
          tokens.push(token);
          for (const piece of token.pieces) pieces.push(piece);
        }
      }
      start = end + 1;
    }
    return { tokens, pieces, partial: whole.length > MAX_CHARACTERS };
  }

  /** Only between posts, so that within one, tokens with the same text are the same object. */
  private forget(): void {
    this.indexOfRun = new Fingerprints(this.runs.length);
    this.indexOfToken = new Fingerprints(this.tokens.length);
    this.runs = [];
    this.tokens = [];
  }

  private tokensOf(run: string): readonly Token[] {
    // Links and handles seldom recur, so they would be most of the misses.
    if (this.masksLinks && BARE_LINK.test(run)) return [];
    if (this.masksHandles && BARE_HANDLE.test(run)) return [this.token(HANDLE)];
    const tokens = splitTokens(prepareRun(run, this.words, this.steps)).map((text) => this.token(text));
    if (run.length <= LONGEST_REMEMBERED_RUN) this.indexOfRun.first(this.runs.push(tokens) - 1, run);
    return tokens;
  }

  private token(text: string): Token {
    const index = this.indexOfToken.first(this.tokens.length, text);
    if (index === this.tokens.length)
      this.tokens.push({
        text,
        kind: kindOf(text),
        pieces: this.vocabulary.split(text),
        rank: this.words.get(text) ?? UNLISTED,
        negates: isNegator(text),
      });
    return this.tokens[index];
  }
}
