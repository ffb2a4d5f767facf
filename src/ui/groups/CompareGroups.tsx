import { type ReactNode, useState } from 'react';
import { bestAndWorst, nameGroup } from '../../core/drift/group-ranking';
import type { Groups } from '../../engine/client';
import { useView } from '../stores/view';
import { Button } from '../widgets/Button';

const ALL_OTHERS = -1;

/** Opens "Why?" for two groups. It starts on the worst against the best. */
export function CompareGroups({ groups }: { groups: Groups }): ReactNode {
  const [chosen, setChosen] = useState<{ value: string; against?: string }>();
  const values = groups.groups.map(({ value }) => value);
  if (values.length < 2 || !groups.isTested) return null;
  const ends = bestAndWorst(groups);
  const isListed = chosen && [chosen.value, chosen.against ?? chosen.value].every((value) => values.includes(value));
  const { value, against } = isListed ? chosen : { value: ends?.worst.value ?? values[0], against: ends?.best.value };
  const options = (except?: string): ReactNode =>
    values.map(
      (option, at) =>
        option !== except && (
          <option key={option} value={at}>
            {nameGroup(option)}
          </option>
        ),
    );
  function choose(first: string): void {
    setChosen({ value: first, against: first === against ? undefined : against });
  }
  return (
    <div className="field compare-groups">
      <select
        className="grouping"
        aria-label="Group to explain"
        value={values.indexOf(value)}
        onChange={({ target }) => choose(values[Number(target.value)])}
      >
        {options()}
      </select>
      against
      <select
        className="grouping"
        aria-label="Group to compare it with"
        value={against === undefined ? ALL_OTHERS : values.indexOf(against)}
        onChange={({ target }) => setChosen({ value, against: values[Number(target.value)] })}
      >
        <option value={ALL_OTHERS}>all other posts</option>
        {options(value)}
      </select>
      <Button
        aria-label="Why the groups differ"
        run={() => useView.setState({ why: { by: groups.by, value, against } })}
      >
        Why?
      </Button>
    </div>
  );
}
