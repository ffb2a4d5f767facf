/** Tells when a difference is only other languages posting. Languages differ in tone, and so do the models that read them. */
import { percent } from '../basics/format';
import { evenSample, rowsUpTo, sum } from '../basics/lists';
import { LANGUAGE } from '../questions/language';
import type { PostTable } from '../table/table';
import { languageName } from '../text/language-codes';
import type { Change } from './changes';
import { type BySide, bySide, type Contribution, contributionOf, VALUES, type ValueCounts } from './contributions';
import { type IndependentPosts, independentPostsOf, type Series } from './series';

const SAMPLED_POSTS = 8000;
/** The mix explains a difference where it gives this share of it, and the languages' shares of the posts move this much. */
const EXPLAINS = { share: 0.7, move: 0.05 };

const noCounts = (): BySide<ValueCounts> => bySide(() => VALUES.map(() => 0));
const moveOf = ({ shares }: Contribution): number => Math.abs(shares[1] - shares[0]);

/** Undefined unless the mix of languages explains the difference between the two sides. */
export function describeLanguageShift(table: PostTable, sides: BySide<IndependentPosts>): string | undefined {
  if (sides[0].measure.question.id === LANGUAGE.id) return undefined;
  const whole = noCounts();
  const byLanguage = new Map<string | undefined, BySide<ValueCounts>>();
  for (const [side, { rows, values }] of sides.entries())
    for (const index of evenSample(rowsUpTo(rows.length), SAMPLED_POSTS)) {
      const code = table.language(rows[index]);
      const counts = byLanguage.get(code) ?? noCounts();
      byLanguage.set(code, counts);
      for (const tally of [whole, counts]) tally[side][values[index] + 1]++;
    }
  const parts = [...byLanguage]
    .map(([code, counts]) => ({ code, ...contributionOf(counts, whole) }))
    .sort((a, b) => moveOf(b) - moveOf(a));
  const explained = sum(parts.map(({ fromVolume }) => fromVolume)) / sum(parts.map(({ points }) => points));
  // English also gives way to posts with no words, so only the other languages' moves count.
  const others = parts.filter(({ code }) => code && code !== 'en');
  const [named] = others;
  if (!(named?.code && explained >= EXPLAINS.share && sum(others.map(moveOf)) >= EXPLAINS.move)) return undefined;
  const [from, to] = named.shares.map((share) => percent(share, 0));
  return `That is mostly a change in the mix of languages: ${languageName(named.code)} went from ${from} to ${to} of the posts.`;
}

export function withLanguageShift(table: PostTable, series: Series, change: Change): Change {
  const sides = bySide((side) => independentPostsOf(series, side === 0 ? change.before : change.after));
  const languageShift = describeLanguageShift(table, sides);
  return languageShift ? { ...change, languageShift } : change;
}
