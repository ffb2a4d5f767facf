/**
 * Finds, in one pass over a text and with no index, which of several terms it may hold. It is the shift-and algorithm
 * (Baeza-Yates and Gonnet 1992): each bit of a number says that the latest characters fit the start of a term. A regular
 * expression of as many terms with their accents is several times slower, above all on text with emoji.
 */
import type { Term } from './query';
import { ACCENTS, formsOf, isEmojiPart, patternOfTerm, WORD_CHARACTER } from './term-pattern';

/** Terms that share a bucket share its bits, which lets more texts through. Past this many, another pass is quicker. */
export const TERMS_IN_A_PASS = 24;
const MAX_BUCKETS = 6;
const BITS = 29;
/** The text has an accent as a character of its own, which hides the word around it from the scan. */
export const HAS_LOOSE_ACCENT = 1 << BITS;
/** Every result has this bit, so 0 can stand for a text that has not been scanned. */
export const SCANNED = 1 << (BITS + 1);

const UNITS = 0x10000;
const SPACE = 0x20;
/** Words that also occur inside an entity, or before "'t". */
const NEEDS_CONTEXT = /^(?:amp|lt|gt|quot|39)$|n$/i;

/** What may stand at one place of a term: some UTF-16 units, or anything that is not part of a word. */
type Position = number[] | 'boundary';

let everyUnit: string | undefined;
const knownUnits = new Map<string, number[]>();

/** The units that a pattern of one character matches, so that the scan and the term's own pattern cannot disagree. */
function unitsMatching(source: string, flags = 'giu'): number[] {
  const isSurrogate = (unit: number): boolean => unit >= 0xd800 && unit <= 0xdfff;
  everyUnit ??= Array.from({ length: UNITS }, (_, unit) =>
    isSurrogate(unit) ? '\uffff' : String.fromCharCode(unit),
  ).join('');
  const units =
    knownUnits.get(source) ?? Array.from(everyUnit.matchAll(new RegExp(source, flags)), ({ index }) => index);
  knownUnits.set(source, units);
  return units;
}

/** The runs of characters that every match of the term has side by side. */
function runsOf(term: Term): Position[][] {
  const { pieces, startsWord, endsWord } = patternOfTerm(term);
  const runs: Position[][] = [startsWord ? ['boundary'] : []];
  const add = (...positions: Position[]): number => runs[runs.length - 1].push(...positions);
  for (const [at, piece] of pieces.entries()) {
    if (at > 0) runs.push([]);
    for (const character of piece) {
      const forms = formsOf(character);
      const isEmoji = isEmojiPart(character);
      if (character === ' ') add('boundary');
      else if (forms && character.length === 1) add(unitsMatching(forms));
      else if (isEmoji) add([character.charCodeAt(0)], [character.charCodeAt(1)]);
      // A variation selector may follow an emoji.
      if (!forms || character.length > 1 || isEmoji) runs.push(character === ' ' ? ['boundary'] : []);
    }
  }
  if (endsWord) add('boundary');
  return runs;
}

export interface TermBit {
  /** A text that holds the term has this bit, or else `HAS_LOOSE_ACCENT`. */
  bit: number;
  /** A text that has the bit and no loose accent does hold the term. */
  isExact: boolean;
}

export class Prefilter {
  readonly bits = new Map<Term, TermBit>();
  /** By UTF-16 unit, the positions that it fits. */
  private readonly masks = new Int32Array(UNITS);
  private firstBits = HAS_LOOSE_ACCENT;

  constructor(terms: Term[]) {
    const longestRun = (term: Term): Position[] => runsOf(term).reduce((a, b) => (b.length > a.length ? b : a));
    const entries = terms.map((term) => ({ term, run: longestRun(term) })).sort((a, b) => a.run.length - b.run.length);
    for (const { term } of entries) this.bits.set(term, { bit: SCANNED, isExact: false });
    const waiting = entries.filter(({ run }) => run.length > 0);
    const positionsOfBits: Position[][] = [];
    for (let buckets = Math.min(MAX_BUCKETS, waiting.length); buckets > 0; buckets--) {
      const bucket = waiting.splice(0, Math.floor(waiting.length / buckets));
      const width = Math.min(bucket[0].run.length, Math.ceil((BITS - positionsOfBits.length) / buckets));
      this.firstBits |= 1 << positionsOfBits.length;
      for (let at = 0; at < width; at++) positionsOfBits.push(bucket.map(({ run }) => run[at]));
      for (const { term, run } of bucket) {
        const isPlain = term.length === 1 && /^[a-z\d]+$/i.test(term[0]) && !NEEDS_CONTEXT.test(term[0]);
        const isExact = isPlain && bucket.length === 1 && width === run.length;
        this.bits.set(term, { bit: 1 << (positionsOfBits.length - 1), isExact });
      }
    }
    this.fillMasks(positionsOfBits);
  }

  private fillMasks(positionsOfBits: Position[][]): void {
    const { masks } = this;
    masks.fill(positionsOfBits.reduce((bits, positions, at) => bits | (+positions.includes('boundary') << at), 0));
    for (const unit of unitsMatching(WORD_CHARACTER, 'gu')) masks[unit] = 0;
    for (const [at, positions] of positionsOfBits.entries())
      for (const position of positions)
        if (position !== 'boundary') for (const unit of position) masks[unit] |= 1 << at;
    for (const unit of unitsMatching(ACCENTS, 'gu')) masks[unit] |= HAS_LOOSE_ACCENT;
  }

  /** The bits of the text that lies in `data` from `start` up to `end`. */
  scan(data: string, start: number, end: number): number {
    const { masks, firstBits } = this;
    // The ends of a text count as spaces.
    let state = firstBits & masks[SPACE];
    let seen = state;
    for (let at = start; at < end; at++) {
      state = ((state << 1) | firstBits) & masks[data.charCodeAt(at)];
      seen |= state;
    }
    return seen | (((state << 1) | firstBits) & masks[SPACE]) | SCANNED;
  }
}
