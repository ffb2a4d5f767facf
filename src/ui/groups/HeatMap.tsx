import { type CSSProperties, type ReactNode, useCallback, useState } from 'react';
import { counted, percent } from '../../core/basics/format';
import type { CrossedCell, CrossedSide, Crossing } from '../../core/drift/crossing';
import { nameGroup } from '../../core/drift/group-ranking';
import { formatEstimate, formatValue, nameMeasure } from '../../core/drift/measure';
import type { Standing } from '../../core/drift/standing';
import { answerColumn } from '../../core/table/answer-groups';
import { KEYWORDS_COLUMN } from '../../core/table/columns';
import { THEME_QUESTION } from '../../core/themes/definition';
import { engine, useIsReading, useProject } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { changeView, useFigureView, useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { classColour } from '../widgets/class-colours';
import { areChosen, describeWaiting, type GroupKey, nameGrouping, saveGroups, toggleGroups } from './choices';
import { GroupingSelect } from './GroupingSelect';
import { StandingMark } from './StandingMark';

/** A cell with fewer independent posts gets no colour for its measure, which would be mostly luck. */
const MIN_COLOURED_POSTS = 10;
/** The strongest tint, in per cent, on which the text still has its contrast. */
const MAX_TINT = 50;

type Figure = 'share' | 'measure';

interface Shading {
  text: string;
  standing: Standing;
  /** From 0 up. The largest in the map gets the strongest tint. */
  weight: number;
  colour: string;
}

function shadingOf({ measure }: Crossing, cell: CrossedCell, figure: Figure): Shading {
  const { estimate, effectiveSampleSize } = cell.summary;
  if (figure === 'share')
    return { text: percent(cell.share, 0), standing: cell.shareStanding, weight: cell.share, colour: 'var(--accent)' };
  const value = estimate?.value ?? 0;
  return {
    text: estimate ? formatValue(measure, value) : '–',
    standing: cell.standing,
    weight: effectiveSampleSize < MIN_COLOURED_POSTS ? 0 : Math.abs(value),
    colour: classColour(measure.question, value < 0 ? (measure.minus ?? measure.plus) : measure.plus),
  };
}

function HeatTable({ crossing, figure }: { crossing: Crossing; figure: Figure }): ReactNode {
  const view = useFigureView();
  const { measure, groups, crossed, cells } = crossing;
  const shadings = cells.map((line) => line.map((cell) => shadingOf(crossing, cell, figure)));
  const maxWeight = Math.max(Number.EPSILON, ...shadings.flat().map(({ weight }) => weight));
  // The longer side runs down the page, where there is room.
  const isTransposed = crossed.values.length > groups.values.length;
  const down = isTransposed ? crossed : groups;
  const across = isTransposed ? groups : crossed;

  function renderCell(group: number, at: number): ReactNode {
    const { posts, share, summary } = cells[group][at];
    if (posts === 0) return null;
    const { text, standing, weight, colour } = shadings[group][at];
    const keys: GroupKey[] = [
      [groups.by, groups.values[group]],
      [crossed.by, crossed.values[at]],
    ];
    const names = keys.map(([, value]) => nameGroup(value));
    const level = summary.estimate ? ` ${nameMeasure(measure)}: ${formatEstimate(measure, summary.estimate)}.` : '';
    const tint = `color-mix(in srgb, ${colour} ${(MAX_TINT * weight) / maxWeight}%, var(--panel))`;
    return (
      <Button
        title={`${names.join(' and ')}: ${counted(posts, 'post')}, ${percent(share)} of ${names[0]}.${level}`}
        aria-pressed={areChosen(view, keys)}
        style={{ '--tint': tint } as CSSProperties}
        run={() => toggleGroups(keys)}
      >
        {text}
        <StandingMark standing={standing} />
      </Button>
    );
  }

  const heading = (value: string, scope: string): ReactNode => (
    <th key={value} scope={scope} dir="auto" title={value.slice(0, 300)}>
      <span>{nameGroup(value)}</span>
    </th>
  );
  return (
    <table className="heat-map">
      <thead>
        <tr>
          <td />
          {across.values.map((value) => heading(value, 'col'))}
        </tr>
      </thead>
      <tbody>
        {down.values.map((rowValue, row) => (
          <tr key={rowValue}>
            {heading(rowValue, 'row')}
            {across.values.map((value, column) => (
              <td key={value}>{isTransposed ? renderCell(column, row) : renderCell(row, column)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The user's choice while it holds, or else themes, the obvious column or the question in view, whichever is free. */
function useCrossBy(by: string, obvious: string): string {
  const project = useProject();
  const { crossBy, question } = useView(({ view }) => view);
  const existing = [...(project?.asked.map(answerColumn) ?? []), ...(project?.sources.columns ?? []), KEYWORDS_COLUMN];
  const candidates = [crossBy, answerColumn(THEME_QUESTION), obvious, answerColumn(question)];
  return candidates.find((candidate) => candidate !== by && existing.includes(candidate)) ?? '';
}

export function HeatMap({ by, obvious }: { by: string; obvious: string }): ReactNode {
  const view = useFigureView();
  const questions = useProject()?.questions;
  const crossBy = useCrossBy(by, obvious);
  const [chosenFigure, setFigure] = useState<Figure>('share');
  const crossing = useQuery(
    useCallback(() => engine.queries.groups.crossing(view, crossBy), [view, crossBy]),
    !useIsReading() && crossBy !== '',
  );
  const figure = crossing?.isTested ? chosenFigure : 'share';
  const describeCut = ({ values, total, ...side }: CrossedSide): string =>
    total > values.length
      ? ` ${nameGrouping(side.by, questions)}: ${values.length} of ${counted(total, 'group')}.`
      : '';
  const save = (): Promise<void> =>
    saveGroups('-crossed.csv', [by, crossBy], crossing?.waiting ?? 0, (widened, note) =>
      engine.queries.groups.crossingCsv(widened, crossBy, note),
    );
  return (
    <>
      <div className="field">
        with
        <GroupingSelect
          label="Cross with"
          value={crossBy}
          except={[by]}
          onChange={(chosen) => changeView({ crossBy: chosen })}
        />
        {crossing?.isTested && (
          <select
            aria-label="Figure in the cells"
            value={figure}
            onChange={({ target }) => setFigure(target.value as Figure)}
          >
            <option value="share">Share of posts</option>
            <option value="measure">{nameMeasure(crossing.measure)}</option>
          </select>
        )}
        <Button className="link" aria-label="Save the heat map as CSV" disabled={!crossBy} run={save}>
          Save
        </Button>
      </div>
      {crossBy === '' && <p className="quiet">Choose a second question or column to cross the groups with.</p>}
      {crossBy !== '' && crossing && (
        <div className="group-list" tabIndex={0}>
          {crossing.cells.flat().length > 0 && <HeatTable crossing={crossing} figure={figure} />}
          <p className="quiet">
            {figure === 'share'
              ? `Each cell is a share of its ${nameGrouping(by, questions)} group's posts.`
              : `${nameMeasure(crossing.measure)} of each cell's posts.`}{' '}
            ▲▼ Above or below the other {nameGrouping(by, questions)} groups by more than chance.
            {describeCut(crossing.groups)}
            {describeCut(crossing.crossed)} {crossing.waiting > 0 && describeWaiting(crossing.waiting)}
          </p>
        </div>
      )}
    </>
  );
}
