import type { ReactNode } from 'react';
import { count, counted, percent } from '../../core/basics/format';
import { classTitle, describeUnanswered } from '../../core/questions/question';
import type { ClassFilter, HeadlineFigures } from '../../engine/client';
import { changeSelection, useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { toneOf } from '../widgets/class-colours';

/** Each class's share with its range, and the posts that count in none. A click lists the posts. */
export function Shares({ figures: { measure, tally, shares, basis } }: { figures: HeadlineFigures }): ReactNode {
  const { question } = measure;
  const chosen = useView(({ view }) => view.classFilter);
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
    <section className="shares" aria-label="Shares">
      {question.classes.map((name, index) => {
        if (question.hidesEmptyClasses && tally.classes[index] === 0) return null;
        const share = shares.at(index);
        const posts = counted(tally.classes[index], 'post');
        return (
          <Button
            key={name}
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
            <span className="meter" style={{ width: percent(share?.value ?? 0) }} />
          </Button>
        );
      })}
      <p className="quiet">
        {question.isMultiLabel && <span>A post may have several of these, or none.</span>}
        {leftOut.map(
          ({ status, name }) =>
            tally[status] > 0 && (
              <Button key={status} className="link" aria-pressed={chosen === status} run={toggle(status)}>
                {count(tally[status])} {name}
              </Button>
            ),
        )}
      </p>
    </section>
  );
}
