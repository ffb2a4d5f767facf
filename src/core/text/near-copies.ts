/** Tells which texts say the same thing: copies, retweets, and spam that varies a link, a handle, a number or a word. */
import { Fingerprints, mixHigh, mixLow } from '../basics/hashing';

/** Posts are compared if they share this many letters at their start or their end. */
const END_LETTERS = 40;
/** They are alike if their common start and end cover this much of the shorter. X cuts a retweet short. */
const ALIKE_SHARE = 0.8;
const MAX_LETTERS = 4096;
/** In a post with fewer letters, numbers and hashtags tell too. */
export const SHORT_LETTERS = 24;
const SPACE = 32;
const HASH = 35;
const AMPERSAND = 38;
const AT = 64;

/** The lower case of each ASCII letter, 1 for a digit, and 0 for the rest. */
const ASCII = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[a-z]/i.test(character) ? code | 32 : Number(/\d/.test(character));
});

/** Writes the letters and emoji of a post to `letters`, and returns how many. Always left out: `RT`, handles and links. */
function lettersOf(data: string, start: number, end: number, keepsAll: boolean, letters: Uint16Array): number {
  let count = 0;
  let at = data.startsWith('RT @', start) ? start + 3 : start;
  while (at < end && count < letters.length) {
    const first = data.charCodeAt(at);
    const wordStart = count;
    let isDropped =
      first === AT ||
      (first === HASH && !keepsAll) ||
      (first === AMPERSAND && data.startsWith('&amp;', at)) ||
      (first === 104 && data.startsWith('http', at));
    for (; at < end; at++) {
      const code = data.charCodeAt(at);
      if (code <= SPACE) break;
      const kind = code < 128 ? ASCII[code] : code >= 0x2000 && code < 0x2070 ? 0 : code;
      if (kind === 1 && !keepsAll) isDropped = true;
      if (kind > 1 || (keepsAll && (kind === 1 || code === 40 || code === 41)))
        letters[count++] = kind > 1 ? kind : code;
    }
    at++;
    if (isDropped) count = wordStart;
  }
  return Math.min(count, letters.length);
}

/** A post's letters, in a buffer that is used again. */
class Letters {
  private readonly codes = new Uint16Array(MAX_LETTERS);
  count = 0;

  read(data: string, start = 0, end = data.length): this {
    this.count = lettersOf(data, start, end, false, this.codes);
    if (this.count < SHORT_LETTERS) this.count = lettersOf(data, start, end, true, this.codes);
    return this;
  }

  /** The first row that had the same letters from `from` to `to`, under the same `key`. */
  firstIn(firstRows: Fingerprints, row: number, from: number, to: number, key: number): number {
    const { codes } = this;
    let low = key;
    let high = key;
    for (let at = from; at < to; at++) {
      low = mixLow(low, codes[at]);
      high = mixHigh(high, codes[at]);
    }
    return firstRows.firstHashed(row, low, high);
  }

  isLike({ codes, count }: Letters): boolean {
    const shorter = Math.min(count, this.count);
    let start = 0;
    let end = 0;
    while (start < shorter && codes[start] === this.codes[start]) start++;
    while (end < shorter && codes[count - 1 - end] === this.codes[this.count - 1 - end]) end++;
    return start + end >= ALIKE_SHARE * shorter;
  }
}

export class NearCopies {
  private readonly firstRows: Fingerprints;
  private readonly letters = new Letters();
  private readonly earlierLetters = new Letters();

  /** `textOf` gives the text of a row that `firstLike` has seen. */
  constructor(
    private readonly textOf: (row: number) => string,
    expectedRows: number,
  ) {
    this.firstRows = new Fingerprints(expectedRows * 1.5);
  }

  /** Takes up the text that lies in `data` from `start` to `end`, and returns how many letters it has. */
  read(data: string, start = 0, end = data.length): number {
    return this.letters.read(data, start, end).count;
  }

  /** The first row that was like the text last read. That text is `row`, which is returned if there was none. */
  firstLike(row: number): number {
    const { letters, firstRows } = this;
    const { count } = letters;
    if (count <= END_LETTERS) return letters.firstIn(firstRows, row, 0, count, 0);
    const byStart = this.ifAlike(row, letters.firstIn(firstRows, row, 0, END_LETTERS, 1));
    const byEnd = this.ifAlike(row, letters.firstIn(firstRows, row, count - END_LETTERS, count, 2));
    const first = Math.min(byStart, byEnd);
    // Both its ends are stock phrases that other posts had first.
    return first === Infinity ? letters.firstIn(firstRows, row, 0, count, 0) : first;
  }

  private ifAlike(row: number, first: number): number {
    return first === row || this.letters.isLike(this.earlierLetters.read(this.textOf(first))) ? first : Infinity;
  }
}
