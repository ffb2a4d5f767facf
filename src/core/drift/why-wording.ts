/** The reason for a difference, in one sentence that can be quoted. The page and the report both take it from here. */
import { percent } from '../basics/format';
import { mean, sum } from '../basics/lists';
import { KEYWORDS_COLUMN } from '../table/columns';
import type { Comparison } from './compare';
import type { Contribution } from './contributions';
import { nameGroup } from './group-ranking';
import { isNet } from './measure';
import { sizeOfMove } from './wording';

/** A part leads if its points are this many standard errors from 0, and this share of the whole. */
const LEADING = { z: 2, minShare: 0.1, max: 3, named: 2 };
/** Leading parts drove a difference if they gave this share of it, and this many times their share of the posts. */
const DRIVING = { minShare: 0.25, lift: 1.3 };
/** Parts that give more than this share of the whole were offset by others. */
const MAX_WHOLE_SHARE = 1.1;
/** A part's volume moved if its share did so by this many standard errors, this much, and this many times. */
const SHIFTED = { z: 3.5, difference: 0.04, ratio: 1.4 };
/** The mix of groups is named from this share of the difference on. */
const MIN_MIX_SHARE = 0.25;

interface NamedPart extends Contribution {
  /** Empty for the posts that are in no named part. */
  name: string;
}

/** `parts` are in the order in which they matter. */
export interface SplitComparison extends Comparison {
  by: string;
  parts: NamedPart[];
  partsAre: 'themes' | 'groups';
}

const gapOf = ({ sides }: Comparison): number => sides[1].estimate.value - sides[0].estimate.value;

const hasRisen = ({ name, shareZ, shares: [before, after] }: NamedPart): boolean =>
  name !== '' && shareZ >= SHIFTED.z && after >= Math.max(before + SHIFTED.difference, before * SHIFTED.ratio);

/** The few named parts that made a clear difference or, where there is none, whose volume rose. */
export function leadingParts<Part extends NamedPart>(comparison: Comparison, parts: readonly Part[]): Part[] {
  const gap = gapOf(comparison);
  const hasMoved = ({ name, points, standardError }: Part): boolean =>
    name !== '' && points / gap >= LEADING.minShare && Math.abs(points) >= LEADING.z * standardError;
  return parts.filter(comparison.isClear ? hasMoved : hasRisen).slice(0, LEADING.max);
}

const namePart = ({ by }: SplitComparison, { name }: NamedPart): string =>
  `${by === KEYWORDS_COLUMN ? 'posts with ' : ''}“${nameGroup(name)}”`;

/** Whether more or fewer people spoke of it, or they felt differently. */
function describeCause({ measure }: Comparison, { points, fromVolume, fromTone, shares }: Contribution): string {
  const { question, plus, minus = plus } = measure;
  const volume = `spoken of ${shares[1] > shares[0] ? 'more' : 'less'}`;
  const tone = isNet(measure)
    ? `more ${question.classes[fromTone > 0 ? plus : minus]}`
    : `${fromTone > 0 ? 'more' : 'less'} often “${question.classes[plus]}”`;
  const volumeShare = fromVolume / points;
  return volumeShare > 2 / 3 ? volume : volumeShare < 1 / 3 ? tone : `${volume}, and ${tone}`;
}

function describeRise(split: SplitComparison, part: NamedPart): string {
  const [before, after] = part.shares.map((share) => percent(share, 0));
  const [reference, subject] = split.sides;
  const name = namePart(split, part).replace(/^p/, 'P');
  return subject.name === undefined
    ? `${name} rose from ${before} to ${after} of the posts.`
    : `${name} made up ${after} of the posts for ${subject.name}, and ${before} for ${reference.name}.`;
}

/** Such as "17 of the 27 points came from “cancellations” (spoken of more) and “hold times” (more negative)." */
export function describeReason(split: SplitComparison): string {
  const { measure, sides, isClear, by, parts, partsAre } = split;
  const leading = leadingParts(split, parts).slice(0, LEADING.named);
  if (!isClear) return leading.length > 0 ? describeRise(split, leading[0]) : '';
  const { size, digits } = sizeOfMove(measure, sides[0].estimate.value, sides[1].estimate.value);
  const explained = sum(leading.map(({ points }) => points)) / gapOf(split);
  const shareOfPosts = sum(leading.map(({ shares }) => mean(shares)));
  const named = leading.map((part) => `${namePart(split, part)} (${describeCause(split, part)})`).join(' and ');
  const given = Math.abs(100 * sum(leading.map(({ points }) => points))).toFixed(digits);
  const verb = sides[1].name === undefined ? 'came' : 'come';
  if (explained > MAX_WHOLE_SHARE)
    return `${given} points ${verb} from ${named}, more than the whole ${size}, since the other posts went the other way.`;
  if (Number(given) >= Number(size)) return `All of the ${size} points ${verb} from ${named}.`;
  if (explained >= DRIVING.minShare && explained >= DRIVING.lift * shareOfPosts)
    return `${given} of the ${size} points ${verb} from ${named}.`;
  const spread =
    by === KEYWORDS_COLUMN
      ? `No word accounts for much of the ${size} points`
      : `The ${size} points ${verb === 'came' ? 'were' : 'are'} spread across the ${partsAre}`;
  return leading.length > 0 && by !== KEYWORDS_COLUMN
    ? `${spread}; ${leading.map((part) => namePart(split, part)).join(' and ')} gave ${given}, with ${percent(shareOfPosts, 0)} of the posts.`
    : `${spread}.`;
}

/** The part whose volume rose most, unless the lead has said so. */
export function describeShift(split: SplitComparison): string | undefined {
  const riseOf = ({ shares }: NamedPart): number => shares[1] - shares[0];
  const [risen] = split.parts.filter(hasRisen).sort((a, b) => riseOf(b) - riseOf(a));
  return risen && !leadingParts(split, split.parts).includes(risen) ? describeRise(split, risen) : undefined;
}

/** Says so where much of a difference is other groups posting, as when one is collected from a later date. */
export function describeMix(comparison: Comparison, column: string, groups: Contribution[]): string | undefined {
  const mix = sum(groups.map(({ fromVolume }) => fromVolume));
  if (!comparison.isClear || mix / gapOf(comparison) < MIN_MIX_SHARE) return undefined;
  return `By ${column}, ${Math.abs(100 * mix).toFixed(1)} points come from which groups posted, and not from a change within them.`;
}
