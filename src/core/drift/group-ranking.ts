/** Orders groups, and names the best and the worst. The page, its overview and the report all say it from here. */
import { count } from '../basics/format';
import { differenceOf, type Estimate } from '../metrics/intervals';
import { KEYWORDS_COLUMN } from '../table/columns';
import type { Group, Groups } from './grouping';
import { formatValue, type Measure, nameMeasure } from './measure';
import { momentsOf, standingOf } from './standing';

/** A group with fewer independent posts would top or trail a ranking by luck. */
const MIN_RANKED_POSTS = 20;
const LONGEST_NAME = 60;

export type MeasuredGroup = Group & { summary: { estimate: Estimate } };

export interface BestAndWorst {
  best: MeasuredGroup;
  worst: MeasuredGroup;
  /** Whether the two differ by more than the best and the worst of so many equal groups would. */
  isBeyondChance: boolean;
  /** The sentence, with the two groups in the places of their names. */
  parts: (string | MeasuredGroup)[];
  sentence: string;
}

export const nameGroup = (value: string): string =>
  value.length > LONGEST_NAME ? `${value.slice(0, LONGEST_NAME)}…` : value || '(none)';

const ORDERS = {
  posts: (a, b) => b.posts - a.posts,
  highest: (a, b) => (b.summary.estimate?.value ?? -2) - (a.summary.estimate?.value ?? -2),
  lowest: (a, b) => (a.summary.estimate?.value ?? 2) - (b.summary.estimate?.value ?? 2),
  name: (a, b) => a.value.localeCompare(b.value, 'en', { numeric: true }),
} satisfies Record<string, (a: Group, b: Group) => number>;

export type GroupOrder = keyof typeof ORDERS;

export const sortGroups = <T extends Group>(groups: readonly T[], order: GroupOrder): T[] =>
  groups.toSorted(ORDERS[order]);

/** A lower share of a question's bad class is the better one. */
const isLowerBetter = ({ question, plus }: Measure): boolean => question.net?.minus === plus;

/** The named groups that are large enough to rank, the best first. */
export function rankGroups({ measure, groups }: Groups): MeasuredGroup[] {
  const ranked = groups.filter(
    (group): group is MeasuredGroup => group.value !== '' && group.summary.effectiveSampleSize >= MIN_RANKED_POSTS,
  );
  return sortGroups(ranked, isLowerBetter(measure) ? 'lowest' : 'highest');
}

/** Only the largest groups are measured. Of those, even a large one is left out if few accounts wrote it. */
function describeCandidates({ by, groups, total }: Groups, ranked: number): string {
  const named = groups.filter(({ value }) => value !== '').length;
  const largest = groups.length < total && `${named} ${by === KEYWORDS_COLUMN ? 'first' : 'largest'}`;
  if (ranked < named) return `the ${ranked} of ${largest ? `the ${largest}` : named} with enough independent posts`;
  if (largest) return `the ${largest} of ${count(total)}`;
  return named < total ? `the ${named} with a name` : `all ${named}`;
}

/** Which groups a ranking shows, at most `atAnEnd` at each end. */
export function describeRanked(groups: Groups, atAnEnd: number): string {
  const ranked = rankGroups(groups).length;
  const among = describeCandidates(groups, ranked);
  return ranked > 2 * atAnEnd ? `top and bottom ${atAnEnd} of ${among}` : among;
}

/** Undefined where fewer than two groups can be ranked. */
export function bestAndWorst(groups: Groups): BestAndWorst | undefined {
  const { measure } = groups;
  const ranked = rankGroups(groups);
  if (ranked.length < 2) return undefined;
  const best = ranked[0];
  const worst = ranked[ranked.length - 1];
  const pairs = (ranked.length * (ranked.length - 1)) / 2;
  const { low, high } = differenceOf(worst.summary.estimate, best.summary.estimate);
  // The test is on the labels, and a spot-check may since have closed the gap or turned it round.
  const isBeyondChance =
    standingOf(momentsOf(measure, best.summary), momentsOf(measure, worst.summary), pairs) ===
      (isLowerBetter(measure) ? 'below' : 'above') && low * high > 0;
  const [highest, lowest] = sortGroups([best, worst], 'highest').map((group) => [
    group,
    ` (${formatValue(measure, group.summary.estimate.value)})`,
  ]);
  const [bestValue, worstValue] = [best, worst].map(({ summary }) => formatValue(measure, summary.estimate.value));
  if (bestValue === worstValue) {
    const sentence = `${nameMeasure(measure)} is ${bestValue} in every ranked group.`;
    return { best, worst, isBeyondChance: false, parts: [sentence], sentence };
  }
  const parts = isBeyondChance
    ? [`${nameMeasure(measure)} is highest for `, ...highest, ' and lowest for ', ...lowest, '.']
    : [`${nameMeasure(measure)} runs from `, ...lowest, ' to ', ...highest, ', a gap that chance could give.'];
  const sentence = parts.map((part) => (typeof part === 'string' ? part : nameGroup(part.value))).join('');
  return { best, worst, isBeyondChance, parts, sentence };
}
