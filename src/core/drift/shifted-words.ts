/** Finds the words that are in far more of the posts of one side than of the other. */
import type { Rows } from '../basics/identifiers';
import { evenSample } from '../basics/lists';
import type { PostTable } from '../table/table';
import { MAX_CHARACTERS } from '../text/encoder';
import { LINK } from '../text/steps';
import { contentTerms, isStopWord, kindOfTerm, termsOf, VAGUE_WORDS } from '../text/terms';
import { type BySide, bySide, shareZ } from './contributions';

/** At most this many posts of each side are read. */
const MAX_READ = 4000;
/** Thousands of words are compared, so one must be this many standard errors apart, and this many times as common. */
const SHIFT = { z: 4, ratio: 2, posts: 5 };
/** A word that mostly comes with an earlier one says nothing more. */
const MAX_SHARED = 0.6;

/** It is a stop word, but it is also how people say that a service has failed. */
const OUTAGE_WORD = 'down';

/** They state a mood and not its subject, so giving one as the reason for a mood would say nothing. */
const MOOD_WORDS = new Set(
  `amazing awesome awful bad best damn excellent fantastic fuck fucked fucking good happy hate horrible love loved nice sad
  shit sucks terrible thank thanks wonderful worst wtf`.split(/\s+/),
);

/** The words of a post that could say what it is about. A hashtag counts as its word. */
export const subjectWords = (text: string): Set<string> =>
  new Set(
    termsOf(text.slice(0, MAX_CHARACTERS).replace(LINK, ' '))
      .map((term) => term.replace(/^#|'s$/g, ''))
      .filter(
        (word) => kindOfTerm(word) === 'word' && (word === OUTAGE_WORD || !(isStopWord(word) || VAGUE_WORDS.has(word))),
      ),
  );

export interface ShiftedWord {
  word: string;
  /** The side that has more of it. */
  side: 0 | 1;
}

/** The largest shifts first. Each word is in at least `minShare` of one side's posts, and holds no word of `known`. */
export function shiftedWords(
  table: PostTable,
  sides: BySide<Rows>,
  minShare: number,
  max: number,
  known: string,
): ShiftedWord[] {
  const knownWords = contentTerms(known);
  const samples = bySide((side) => evenSample(sides[side], MAX_READ));
  const sizes = bySide((side) => samples[side].length);
  const holders = new Map<string, BySide<number[]>>();
  for (const [side, rows] of samples.entries())
    for (const row of rows)
      for (const term of subjectWords(table.text(row))) {
        const lists = holders.get(term) ?? [[], []];
        lists[side].push(row);
        holders.set(term, lists);
      }
  const shifts = [...holders].flatMap(([word, lists]) => {
    const counts = bySide((side) => lists[side].length);
    const z = shareZ(counts, sizes);
    const side: 0 | 1 = z > 0 ? 1 : 0;
    const share = counts[side] / sizes[side];
    const isShifted =
      Math.abs(z) >= SHIFT.z &&
      counts[side] >= SHIFT.posts &&
      share >= Math.max(minShare, (SHIFT.ratio * counts[1 - side]) / sizes[1 - side]);
    const isNews = isShifted && !MOOD_WORDS.has(word) && !knownWords.some((other) => word.includes(other));
    return isNews ? { word, side, z: Math.abs(z), rows: lists[side] } : [];
  });
  const chosen: ShiftedWord[] = [];
  const covered = new Set<number>();
  for (const { word, side, rows } of shifts.sort((a, b) => b.z - a.z)) {
    if (chosen.length === max) break;
    if (rows.filter((row) => covered.has(row)).length > MAX_SHARED * rows.length) continue;
    chosen.push({ word, side });
    for (const row of rows) covered.add(row);
  }
  return chosen;
}
