import { type ReactNode, useCallback, useState } from 'react';
import { count, counted, percent } from '../../core/basics/format';
import { type GroupOrder, nameGroup, sortGroups } from '../../core/drift/group-ranking';
import { defineMeasure, formatValue, type Measure } from '../../core/drift/measure';
import { type Summary, sharesOf } from '../../core/drift/summary';
import { classTitle } from '../../core/questions/question';
import { KEYWORDS_COLUMN } from '../../core/table/columns';
import { describeCondition } from '../../core/table/filter-wording';
import type { Condition, Group, Groups } from '../../engine/client';
import { engine, useIsReading, useProject } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { addCondition, changeView, useFigureView, useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { toneOf } from '../widgets/class-colours';
import { CompareGroups } from './CompareGroups';
import { areChosen, describeWaiting, saveGroups, toggleGroups } from './choices';
import { STANDING_LEGEND, StandingMark } from './StandingMark';

/** A part of a bar that is smaller than this has no room for its number. */
const MIN_NUMBERED_SHARE = 0.12;
/** A shorter list needs no box to find a value in. */
const MIN_SEARCHED_GROUPS = 9;
const ORDER_NAMES: Record<GroupOrder, string> = {
  posts: 'Most posts first',
  highest: 'Highest first',
  lowest: 'Lowest first',
  name: 'By name',
};

/** Each class's share. Classes that overlap cannot share a bar, so then it shows only the measured one. */
function ShareBar({ measure: { question, plus }, summary }: { measure: Measure; summary: Summary }): ReactNode {
  const parts = (question.isMultiLabel ? [plus] : [...question.classes.keys()]).map((index) => {
    const share = sharesOf(summary)[index].value;
    return { index, share, name: `${classTitle(question, index)} ${percent(share)}` };
  });
  return (
    <span className="score-bar" role="img" aria-label={parts.map(({ name }) => name).join(', ')}>
      {parts.map(({ index, share, name }) => (
        <span
          key={index}
          {...toneOf(question, index)}
          style={{ ...toneOf(question, index).style, flexGrow: share }}
          title={name}
        >
          {share >= MIN_NUMBERED_SHARE && Math.round(share * 100)}
        </span>
      ))}
    </span>
  );
}

function GroupRow({ groups, group }: { groups: Groups; group: Group }): ReactNode {
  const { by, measure } = groups;
  const { value, posts, summary, standing } = group;
  const isChosen = useView(({ view }) => areChosen(view, [[by, value]]));
  const { estimate } = summary;
  return (
    <Button className="group" aria-pressed={isChosen} run={() => toggleGroups([[by, value]])}>
      <span className="name" dir="auto" title={value.slice(0, 300)}>
        {nameGroup(value)}
      </span>
      <span className="quiet" title={`${percent(posts / groups.posts || 0)} of the posts`}>
        {count(posts)}
      </span>
      {estimate && (
        <>
          <ShareBar measure={measure} summary={summary} />
          <span title={`${defineMeasure(measure)}, with its 95% range`}>
            <StandingMark standing={standing} /> {formatValue(measure, estimate.value)}{' '}
            <small className="quiet">
              {formatValue(measure, estimate.low)} to {formatValue(measure, estimate.high)}
            </small>
          </span>
        </>
      )}
    </Button>
  );
}

function ListNotes({ groups }: { groups: Groups }): ReactNode {
  const { by, total, waiting } = groups;
  const listed = groups.groups.length;
  const isKeywords = by === KEYWORDS_COLUMN;
  if (total === 0 && waiting === 0) return isKeywords ? null : <p className="empty">No value matches.</p>;
  const notes = [
    total > listed && `The ${isKeywords ? 'first' : 'largest'} ${listed} of ${counted(total, 'group')}.`,
    groups.groups.some(({ standing }) => standing) && STANDING_LEGEND,
    groups.isTested &&
      listed > 1 &&
      !groups.groups.some(({ standing }) => standing) &&
      'None of these differs from the rest by more than chance.',
    waiting > 0 && describeWaiting(waiting),
  ];
  return <p className="quiet">{notes.filter(Boolean).join(' ')}</p>;
}

export function GroupList({ by }: { by: string }): ReactNode {
  const view = useFigureView();
  const isColumn = useProject()?.sources.columns.includes(by);
  const [order, setOrder] = useState<GroupOrder>('posts');
  const [find, setFind] = useState('');
  const [, test, value] = /^([<>]=?) *(-?\d+(?:\.\d+)?)$/.exec(find.trim()) ?? [];
  const range = test ? ({ column: by, test, value } as Condition) : undefined;
  const part = range ? '' : find.trim();
  const groups = useQuery(
    useCallback(() => engine.queries.groups.list(view, part), [view, part]),
    !useIsReading(),
  );
  const hasNumbers = groups?.groups.some((group) => /^-?\d/.test(group.value));
  const save = (): Promise<void> =>
    saveGroups('-groups.csv', [by], groups?.waiting ?? 0, (widened, note) =>
      engine.queries.groups.listCsv(widened, part, order, note),
    );
  return (
    <>
      <div className="field">
        <select
          aria-label="Sort the groups"
          value={order}
          onChange={({ target }) => setOrder(target.value as GroupOrder)}
        >
          {Object.entries(ORDER_NAMES).map(([key, name]) => (
            <option key={key} value={key}>
              {name}
            </option>
          ))}
        </select>
        <label>
          <input
            type="checkbox"
            checked={view.showsLines}
            onChange={({ target }) => changeView({ showsLines: target.checked })}
          />{' '}
          Draw as lines
        </label>
        <span className="spacer" />
        <Button className="link" aria-label="Save the groups as CSV" run={save}>
          Save
        </Button>
      </div>
      {isColumn && (find || hasNumbers || (groups?.total ?? 0) >= MIN_SEARCHED_GROUPS) && (
        <input
          type="search"
          aria-label="Find a value"
          placeholder="Find a value, or type >10"
          value={find}
          onChange={({ target }) => setFind(target.value)}
          onKeyDown={({ key }) => key === 'Enter' && range && addCondition(range)}
        />
      )}
      {range && <Button run={() => addCondition(range)}>Keep {describeCondition(range)}</Button>}
      <div className="group-list">
        {groups &&
          sortGroups(groups.groups, order).map((group) => <GroupRow key={group.value} groups={groups} group={group} />)}
        {groups && <ListNotes groups={groups} />}
        {groups && <CompareGroups groups={groups} />}
      </div>
    </>
  );
}
