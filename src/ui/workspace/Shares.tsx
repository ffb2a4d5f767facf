import { type ReactNode, useState } from 'react';
import { count, counted, percent } from '../../core/basics/format';
import { classTitle, describeUnanswered } from '../../core/questions/question';
import type { ClassFilter, HeadlineFigures } from '../../engine/client';
import { changeSelection, useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { toneOf } from '../widgets/class-colours';

/** More classes than this do not fit side by side, so they are ranked in a list. */
const MAX_SIDE_BY_SIDE = 3;
/** A longer list is folded, which leaves the themes room. */
const MAX_LISTED = 6;

/** Each class's share with its range, and the posts that count in none. A click lists the posts. */
export function Shares({ figures: { measure, tally, shares, basis } }: { figures: HeadlineFigures }): ReactNode {
  const { question } = measure;
  const chosen = useView(({ view }) => view.classFilter);
  const [isUnfolded, setUnfolded] = useState(false);
  const isRanked = question.classes.length > MAX_SIDE_BY_SIDE;
  const classes = [...question.classes.keys()].filter((at) => !question.hidesEmptyClasses || tally.classes[at] > 0);
  if (isRanked && shares.length > 0) classes.sort((a, b) => shares[b].value - shares[a].value);
  const folded = classes.filter((at, rank) => rank < MAX_LISTED || at === measure.plus || at === chosen);
  const largest = isRanked ? Math.max(...shares.map(({ value }) => value), Number.EPSILON) : 1;
  const toggle = (classFilter: ClassFilter) => () =>
    changeSelection({
      classFilter: classFilter === chosen ? undefined : classFilter,
      period: undefined,
      checked: undefined,
    });
  const leftOut = [
    { status: 'irrelevant', name: 'irrelevant' },
    { status: 'unanswered', name: describeUnanswered(question) },
  ] as const;
  return (
    <section className={isRanked ? 'shares ranked' : 'shares'} aria-label="Shares">
      {(isUnfolded ? classes : folded).map((index) => {
        const share = shares.at(index);
        const posts = counted(tally.classes[index], 'post');
        return (
          <Button
            key={index}
            {...toneOf(question, index, 'share')}
            aria-pressed={chosen === index}
            title={
              basis === 'spot-check' ? `List the ${posts} with this label, before the correction` : `List the ${posts}`
            }
            run={toggle(index)}
          >
            <span className="name">{classTitle(question, index)}</span>{' '}
            <strong>{share ? percent(share.value) : '–'}</strong>{' '}
            <span className="quiet">{share && `${percent(share.low, 0)} to ${percent(share.high, 0)}`}</span>
            <span className="meter" style={{ width: percent((share?.value ?? 0) / largest) }} />
          </Button>
        );
      })}
      <p className="quiet">
        {folded.length < classes.length && (
          <Button className="link" aria-expanded={isUnfolded} run={() => setUnfolded(!isUnfolded)}>
            {isUnfolded ? 'Show fewer' : `Show all ${classes.length}`}
          </Button>
        )}
        {question.isMultiLabel && <span>A post may have several of these, or none.</span>}
        {leftOut.map(
          ({ status, name }) =>
            tally[status] > 0 && (
              <Button key={status} className="link" aria-pressed={chosen === status} run={toggle(status)}>
                {status === 'unanswered' && question.noAnswerReason
                  ? `${counted(tally[status], 'post')}:`
                  : count(tally[status])}{' '}
                {name}
              </Button>
            ),
        )}
      </p>
    </section>
  );
}
