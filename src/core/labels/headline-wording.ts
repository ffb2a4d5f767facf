/** The headline in words, the same on the page, in the report and from the command. */
import { count, counted } from '../basics/format';
import { formatValue, isNet, type Measure } from '../drift/measure';
import type { Estimate } from '../metrics/intervals';
import type { HeadlineFigures, RangeBasis } from './headline';

/** Such as "−48 to −7". */
export const formatRange = (measure: Measure, { low, high }: Estimate): string =>
  `${formatValue(measure, low)} to ${formatValue(measure, high)}`;

/** What the range allows for and what it leaves out, with the model's own figure where that was corrected. */
export function describeRange({ measure, basis, checked, uncorrected = 0 }: HeadlineFigures): string {
  const sentences: Record<RangeBasis, string> = {
    'spot-check': `Corrected by a blind spot-check of ${counted(checked, 'random post')}. The model alone: ${formatValue(measure, uncorrected)}.`,
    people: 'People gave these labels, so the range covers sampling alone.',
    measured: 'The range allows for the model’s usual error.',
    borrowed: 'This model’s error on new topics is not known, so the range borrows the fast model’s.',
    sampling: 'The ranges cover sampling alone. The model’s own error is left out, and may be far larger.',
  };
  return sentences[basis];
}

/** Such as "Check 100 posts to narrow this to ±9". */
export function describeNextCheck({
  measure,
  basis,
  checked,
  waitingChecks,
  nextCheck,
}: HeadlineFigures): string | undefined {
  if (waitingChecks > 0) return `Check some new posts to make ${counted(waitingChecks, 'earlier check')} count again`;
  if (!nextCheck) return undefined;
  const posts = `${count(nextCheck.posts)}${checked > 0 ? ' more' : ''} post${nextCheck.posts === 1 ? '' : 's'}`;
  if (basis === 'sampling') return `Check ${posts} to measure that error`;
  // Models are a little surer than they should be, so the promise is rounded up.
  const size = Math.ceil(nextCheck.halfWidth * 100);
  if (size === 0) return `Check ${posts} to make this exact`;
  return `Check ${posts} to narrow this to ±${size}${isNet(measure) ? '' : ' points'}`;
}
