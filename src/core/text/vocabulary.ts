import { Fingerprints } from '../basics/hashing';
import { linesOf } from './word-list';

/** The first lines of `vocab.txt`. */
export const SPECIAL_PIECES = ['[PAD]', '[UNK]', '[CLS]', '[SEP]'] as const;
export const PAD = 0;
export const UNKNOWN = 1;
export const CLS = 2;
export const SEP = 3;
const LONGEST_WORD = 24;
const INNER_PREFIX = '##';

/** The word pieces that all trained models share. Parts of a word are looked up where they lie, with no string made for them. */
export class Vocabulary {
  readonly size: number;
  private readonly ids: Fingerprints;
  /** The pieces that go on with a word, less their prefix. */
  private readonly innerIds = new Fingerprints();

  constructor(text: string) {
    const pieces = linesOf(text);
    this.size = pieces.length;
    this.ids = new Fingerprints(pieces.length);
    pieces.forEach((piece, id) => {
      this.ids.first(id, piece);
      if (piece.startsWith(INNER_PREFIX)) this.innerIds.first(id, piece, INNER_PREFIX.length);
    });
  }

  idOf(piece: string): number | undefined {
    return this.ids.get(piece);
  }

  /** Greedy longest-first WordPiece. A rare number says nothing about tone, so it is one unknown piece. */
  split(word: string): number[] {
    const whole = this.ids.get(word);
    if (whole !== undefined) return [whole];
    if (word.length > LONGEST_WORD || !/^[a-z]/.test(word)) return [UNKNOWN];
    const pieces: number[] = [];
    for (let start = 0, end = word.length; start < word.length; end--) {
      if (end === start) return [UNKNOWN];
      const id = (start === 0 ? this.ids : this.innerIds).get(word, start, end);
      if (id === undefined) continue;
      pieces.push(id);
      start = end;
      end = word.length + 1;
    }
    return pieces;
  }
}
