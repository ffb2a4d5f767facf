import { type ReactNode, useCallback, useState } from 'react';
import { count, counted, percent } from '../../core/basics/format';
import { defineMeasure, formatValue, type Measure } from '../../core/drift/measure';
import type { Summary } from '../../core/drift/summary';
import type { View } from '../../core/project/view';
import { keywordsIn } from '../../core/query/keyword-list';
import { KEYWORDS_COLUMN } from '../../core/table/columns';
import type { Condition, Group } from '../../engine/client';
import { engine, useIsReading, useProject } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { addCondition, changeView, useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { toneOf } from '../widgets/class-colours';
import { describeCondition } from './FilterBar';

/** A part of a bar that is smaller than this has no room for its number. */
const MIN_NUMBERED_SHARE = 0.12;

/** The view with none of its groups chosen. */
function withoutChosenGroup(view: View): View {
  const { groupBy, where, wholeWords } = view;
  if (groupBy !== KEYWORDS_COLUMN)
    return { ...view, where: where.filter(({ column, test }) => column !== groupBy || test !== '=') };
  const keywords = keywordsIn(view.keywords);
  return { ...view, wholeWords: wholeWords.filter((words) => words.length > 1 || !keywords.includes(words[0])) };
}

function withChosenGroup(view: View, value: string): View {
  const others = withoutChosenGroup(view);
  return view.groupBy === KEYWORDS_COLUMN
    ? { ...others, wholeWords: [...others.wholeWords, [value]] }
    : { ...others, where: [...others.where, { column: view.groupBy, test: '=', value }] };
}

const isGroupChosen = ({ groupBy, where, wholeWords }: View, value: string): boolean =>
  groupBy === KEYWORDS_COLUMN
    ? wholeWords.some((words) => words.length === 1 && words[0] === value)
    : where.some((condition) => condition.column === groupBy && condition.test === '=' && condition.value === value);

/** Each class's share. Classes that overlap cannot share a bar, so then it shows only the measured one. */
function ShareBar({ measure: { question, plus }, summary }: { measure: Measure; summary: Summary }): ReactNode {
  const parts = (question.isMultiLabel ? [plus] : [...question.classes.keys()]).map((index) => {
    const share = summary.counts[index] / summary.posts;
    return { index, share, name: `${question.classes[index]} ${percent(share)}` };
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

function GroupRow({ measure, group: { value, posts, summary } }: { measure: Measure; group: Group }): ReactNode {
  const view = useView((looking) => looking.view);
  const isChosen = isGroupChosen(view, value);
  const { estimate } = summary;
  return (
    <Button
      className="group"
      aria-pressed={isChosen}
      run={() => changeView(isChosen ? withoutChosenGroup(view) : withChosenGroup(view, value))}
    >
      <span className="name" dir="auto" title={value.slice(0, 300)}>
        {value.slice(0, 100) || <em className="quiet">empty</em>}
      </span>
      <span className="quiet">{count(posts)}</span>
      {estimate && (
        <>
          <ShareBar measure={measure} summary={summary} />
          <span title={`${defineMeasure(measure)}, with its 95% range`}>
            {formatValue(measure, estimate.value)}{' '}
            <small className="quiet">
              {formatValue(measure, estimate.low)} to {formatValue(measure, estimate.high)}
            </small>
          </span>
        </>
      )}
    </Button>
  );
}

function GroupList({ column }: { column: string }): ReactNode {
  const view = useView((looking) => looking.view);
  const isReading = useIsReading();
  const [find, setFind] = useState('');
  const [, test, value] = /^([<>]=?) *(-?\d+(?:\.\d+)?)$/.exec(find.trim()) ?? [];
  const range = test ? ({ column, test, value } as Condition) : undefined;
  const part = range ? '' : find.trim();
  const answer = useQuery(
    // The other groups stay in view while one is chosen.
    useCallback(() => engine.queries.groups(withoutChosenGroup(view), part), [view, part]),
    !isReading,
  );
  return (
    <>
      <label>
        <input
          type="checkbox"
          checked={view.showsLines}
          onChange={({ target }) => changeView({ showsLines: target.checked })}
        />{' '}
        Draw as lines
      </label>
      {column === KEYWORDS_COLUMN ? (
        <input
          aria-label="Keywords to compare"
          placeholder="Such as: #win, refund, late"
          value={view.keywords}
          onChange={({ target }) => changeView({ keywords: target.value })}
        />
      ) : (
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
        {answer?.groups.map((group) => (
          <GroupRow key={group.value} measure={answer.measure} group={group} />
        ))}
        {answer && answer.total > answer.groups.length && (
          <p className="quiet">
            The {column === KEYWORDS_COLUMN ? 'first' : 'largest'} {answer.groups.length} of{' '}
            {counted(answer.total, 'group')}
          </p>
        )}
        {answer?.total === 0 && column !== KEYWORDS_COLUMN && <p className="empty">No value matches.</p>}
      </div>
    </>
  );
}

export function GroupsPanel(): ReactNode {
  const columns = [KEYWORDS_COLUMN, ...(useProject()?.sources.columns ?? [])];
  const chosen = useView(({ view }) => view.groupBy);
  const column = columns.includes(chosen) ? chosen : '';
  return (
    <section className="panel groups" aria-label="Groups">
      <div className="panel-head">
        <h2>Groups</h2>
        <select
          className="spacer"
          aria-label="Group by"
          value={column}
          onChange={({ target }) => changeView({ groupBy: target.value })}
        >
          <option value="">Choose a column…</option>
          {columns.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </div>
      {column ? (
        <GroupList key={column} column={column} />
      ) : (
        <p className="quiet">Compare the values of any column, and click one to keep only its posts.</p>
      )}
    </section>
  );
}
