/** Says which class leads, as far as the headline's ranges allow. */

import { percent } from '../basics/format';
import { isNet } from '../drift/measure';
import type { HeadlineFigures } from '../labels/headline';
import { differenceOf } from '../metrics/intervals';
import { titlesOfClasses } from '../questions/question';
import type { Filter } from '../table/select';
import { isOnePost } from '../table/tally';
import type { Finding, PostsLink } from './finding';
import { clipped } from './markup';

const LONGEST_CLASS_NAME = 40;

export function levelFinding(
  { measure, estimate, shares, basis, tally }: HeadlineFigures,
  filter: Filter,
): Finding | undefined {
  if (!estimate) return undefined;
  const classes = titlesOfClasses(measure.question);
  const link = (classFilter: number, text: string): PostsLink => ({ text, filter, selection: { classFilter } });
  const shareOf = (index: number): string => percent(shares[index].value, 0);
  const nameOf = (index: number): string => `“${clipped(classes[index], LONGEST_CLASS_NAME)}”`;

  if (isOnePost(tally)) {
    const names = [...classes.keys()].filter((index) => tally.classes[index] > 0).map(nameOf);
    const clause = `The one post has ${names.length > 0 ? `the answer ${names.join(', ')}` : 'none of the classes'}`;
    return { kind: 'level', clause, parts: [`${clause}.`] };
  }

  if (isNet(measure)) {
    const sides = [measure.plus, measure.minus as number];
    const [larger, smaller] = estimate.value > 0 ? sides : sides.toReversed();
    const [first, second] = [larger, smaller].map((index) => link(index, `${shareOf(index)} ${classes[index]}`));
    if (estimate.low <= 0 && estimate.high >= 0) {
      const doubt = basis === 'measured' || basis === 'borrowed' ? 'chance and the model’s error' : 'chance';
      return { kind: 'level', parts: ['Posts are ', first, ' and ', second, `, a gap that ${doubt} could give.`] };
    }
    const toward = / toward .*/s.exec(measure.question.title)?.[0] ?? '';
    const clause =
      shares[larger].low > 0.5
        ? `Most posts are ${classes[larger]}${toward}`
        : `More posts are ${classes[larger]} than ${classes[smaller]}${toward}`;
    return { kind: 'level', clause, parts: [`${clause}: `, first, ' against ', second, '.'] };
  }

  if (filter.measuredClass !== undefined || classes.length <= 2) {
    const { plus } = measure;
    // Where the range leaves the model's error out, the share is claimed of the labels and not of the posts.
    const rest = ` are ${basis === 'sampling' ? 'labelled ' : ''}${nameOf(plus)}`;
    const clause = `${shareOf(plus)} of the posts${rest}`;
    return { kind: 'level', clause, parts: [link(plus, `${shareOf(plus)} of the posts`), `${rest}.`] };
  }

  const [top, next] = [...classes.keys()].sort((a, b) => shares[b].value - shares[a].value);
  const [first, second] = [top, next].map((index) => link(index, nameOf(index)));
  // One class gains what another loses, which widens the range of their difference by up to this factor.
  const { value, low } = differenceOf(shares[next], shares[top]);
  if (value > Math.SQRT2 * (value - low))
    return {
      kind: 'level',
      clause: `${nameOf(top)} is the commonest answer`,
      parts: [
        first,
        ` is the commonest answer, in ${shareOf(top)} of the posts, ahead of `,
        second,
        ` (${shareOf(next)}).`,
      ],
    };
  return {
    kind: 'level',
    parts: [
      'No answer clearly leads: ',
      first,
      ` is in ${shareOf(top)} of the posts, and `,
      second,
      ` in ${shareOf(next)}.`,
    ],
  };
}
