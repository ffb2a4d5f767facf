/** The reason for a difference, in one sentence that can be quoted. The page and the report both take it from here. */

import { percent } from '../basics/format';
import { mean, sum } from '../basics/lists';
import { classTitle } from '../questions/question';
import { answerColumn } from '../table/answer-groups';
import { KEYWORDS_COLUMN } from '../table/columns';
import { THEME_QUESTION } from '../themes/definition';
import type { Comparison } from './compare';
import type { Contribution } from './contributions';
import { nameGroup } from './group-ranking';
import { isNet } from './measure';
import { sizeOfMove } from './wording';

/**
 * A part stands out if it gave this share of the difference, and more than its share of the posts would give: this many
 * times as much, and by this many standard errors.
 */
const STANDOUT = { minShare: 0.08, lift: 1.4, z: 1.5 };
const MAX_LEADING = { shown: 3, named: 2 };
/** In choosing which parts to name, this share of the points from a fall in volume is set aside. */
const CROWDED_OUT_DISCOUNT = 0.5;
/** The named parts drove a difference if they gave this share of it. */
const MIN_DRIVING_SHARE = 0.25;
/** Parts that give more than this share of the whole were offset by others. */
const MAX_WHOLE_SHARE = 1.1;
/** A part's volume moved if its share did so by this many standard errors, this much, and this many times. */
const SHIFTED = { z: 3.5, difference: 0.04, ratio: 1.4 };
/** The mix of groups is named from this share of the difference on. */
const MIN_MIX_SHARE = 0.25;

interface NamedPart extends Contribution {
  name: string;
  /** It holds the posts that fit no other part, so it is never given as a reason. */
  isRemainder: boolean;
}

/** A difference in parts, which are in the order in which they matter. */
export interface Split {
  by: string;
  parts: NamedPart[];
}

const gapOf = ({ sides }: Comparison): number => sides[1].estimate.value - sides[0].estimate.value;

const hasRisen = ({ isRemainder, shareZ, shares: [before, after] }: NamedPart): boolean =>
  !isRemainder && shareZ >= SHIFTED.z && after >= Math.max(before + SHIFTED.difference, before * SHIFTED.ratio);

function standsOut({ isRemainder, points, shares, standardError }: NamedPart, gap: number): boolean {
  const share = points / gap;
  const excess = (share - mean(shares)) * Math.abs(gap);
  return (
    !isRemainder &&
    share >= Math.max(STANDOUT.minShare, STANDOUT.lift * mean(shares)) &&
    excess >= STANDOUT.z * standardError
  );
}

/** When complaints surge, every other theme loses share. That is less of a reason than the surge, or than its end. */
function prominenceOf({ points, fromVolume, shares }: Contribution, comparison: Comparison): number {
  const isEbbingComplaint = isNet(comparison.measure) && fromVolume > 0;
  const discount = shares[1] < shares[0] && !isEbbingComplaint ? CROWDED_OUT_DISCOUNT : 0;
  return (points - discount * fromVolume) / gapOf(comparison);
}

/** The few parts that stand out in a clear difference or, where there is none, whose volume rose. */
export function leadingParts<Part extends NamedPart>(comparison: Comparison, parts: readonly Part[]): Part[] {
  if (!comparison.isClear) return parts.filter(hasRisen).slice(0, MAX_LEADING.shown);
  return parts
    .filter((part) => standsOut(part, gapOf(comparison)))
    .sort((a, b) => prominenceOf(b, comparison) - prominenceOf(a, comparison))
    .slice(0, MAX_LEADING.shown);
}

const namedParts = (comparison: Comparison, { parts }: Split): NamedPart[] =>
  leadingParts(comparison, parts).slice(0, MAX_LEADING.named);

/** Of the difference, the share that the parts of the lead sentence gave. */
export const explainedShare = (comparison: Comparison, split: Split): number =>
  sum(namedParts(comparison, split).map(({ points }) => points)) / gapOf(comparison);

/** A clear difference that no few parts drove. */
export const isSpread = (comparison: Comparison, split: Split): boolean =>
  comparison.isClear && explainedShare(comparison, split) < MIN_DRIVING_SHARE;

const namePart = ({ by }: Split, { name }: NamedPart): string =>
  `${by === KEYWORDS_COLUMN ? 'posts with ' : ''}“${nameGroup(name)}”`;

/** Whether more or fewer people spoke of it, or they felt differently. */
function describeCause({ measure }: Comparison, { points, fromVolume, fromTone, shares }: Contribution): string {
  const { question, plus, minus = plus } = measure;
  const volume = `spoken of ${shares[1] > shares[0] ? 'more' : 'less'}`;
  const tone = isNet(measure)
    ? `more ${classTitle(question, fromTone > 0 ? plus : minus)}`
    : `${fromTone > 0 ? 'more' : 'less'} often “${classTitle(question, plus)}”`;
  const volumeShare = fromVolume / points;
  return volumeShare > 2 / 3 ? volume : volumeShare < 1 / 3 ? tone : `${volume}, and ${tone}`;
}

function describeRise({ sides: [reference, subject] }: Comparison, split: Split, part: NamedPart): string {
  const [before, after] = part.shares.map((share) => percent(share, 0));
  const name = namePart(split, part).replace(/^p/, 'P');
  return subject.name === undefined
    ? `${name} rose from ${before} to ${after} of the posts.`
    : `${name} made up ${after} of the posts for ${subject.name}, and ${before} for ${reference.name}.`;
}

/**
 * Such as "17 of the 27 points came from “cancellations” (spoken of more) and “hold times” (more negative)." Where the
 * difference is spread across the parts of `split`, it names those of `instead`.
 */
export function describeReason(comparison: Comparison, split: Split, instead = split): string {
  const { measure, sides, isClear } = comparison;
  const leading = namedParts(comparison, instead);
  if (!isClear) return leading.length > 0 ? describeRise(comparison, instead, leading[0]) : '';
  const { size, digits } = sizeOfMove(measure, sides[0].estimate.value, sides[1].estimate.value);
  const given = Math.abs(100 * sum(leading.map(({ points }) => points))).toFixed(digits);
  const isPast = sides[1].name === undefined;
  const named = leading.map((part) => `${namePart(instead, part)} (${describeCause(comparison, part)})`);
  const source = `${isPast ? 'came' : 'come'} from ${named.join(' and ')}`;
  if (isSpread(comparison, split)) {
    const where = split.by === answerColumn(THEME_QUESTION) ? 'across the themes' : 'widely';
    const spread = `The ${size} points ${isPast ? 'were' : 'are'} spread ${where}`;
    return leading.length > 0 ? `${spread}; ${given} ${source}.` : `${spread}, and nothing stands out.`;
  }
  if (explainedShare(comparison, split) > MAX_WHOLE_SHARE)
    return `${given} points ${source}, more than the whole ${size}, since the other posts went the other way.`;
  return `${Number(given) >= Number(size) ? 'All' : given} of the ${size} points ${source}.`;
}

/** The part whose volume rose most, unless the lead sentence names it. */
export function describeShift(comparison: Comparison, split: Split): string | undefined {
  const riseOf = ({ shares }: NamedPart): number => shares[1] - shares[0];
  const [risen] = split.parts.filter(hasRisen).sort((a, b) => riseOf(b) - riseOf(a));
  return risen && !namedParts(comparison, split).includes(risen) ? describeRise(comparison, split, risen) : undefined;
}

/** Says so where much of a difference is other groups posting, as when one is collected from a later date. */
export function describeMix(comparison: Comparison, column: string, groups: Contribution[]): string | undefined {
  const mix = sum(groups.map(({ fromVolume }) => fromVolume));
  if (!comparison.isClear || mix / gapOf(comparison) < MIN_MIX_SHARE) return undefined;
  return `By ${column}, ${Math.abs(100 * mix).toFixed(1)} points come from which groups posted, and not from a change within them.`;
}
