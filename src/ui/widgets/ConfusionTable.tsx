import type { ReactNode } from 'react';
import { count, percent } from '../../core/basics/format';
import { sum } from '../../core/basics/lists';
import type { Confusion } from '../../core/metrics/classification';
import { OUTCOME } from '../../core/metrics/evaluation';
import { share } from '../../core/metrics/intervals';
import { Button } from './Button';

/** The columns where a post may have several classes: who gave the row's class to it. */
const OUTCOME_NAMES = new Map<number, string>([
  [OUTCOME.truePositive, 'both'],
  [OUTCOME.falseNegative, 'only people'],
  [OUTCOME.falsePositive, 'only the model'],
  [OUTCOME.trueNegative, 'neither'],
]);

/** With more columns, a cell has no room for its range, which then shows on hovering. */
const MAX_COLUMNS_WITH_RANGES = 5;

interface Classes {
  /** A class that is null has no row or column. */
  classes: readonly (string | null)[];
  isMultiLabel?: boolean;
}

interface Props extends Classes {
  confusion: Confusion;
  onCell(row: number, column: number): unknown;
}

export function describeCell({ classes, isMultiLabel }: Classes, [row, column]: [number, number]): string {
  return isMultiLabel
    ? `labelled ${classes[row]} by ${OUTCOME_NAMES.get(column)}`
    : `labelled ${classes[row]}, called ${classes[column] ?? 'not scored'}`;
}

/** Each cell leads to its posts, and gives the 95% range of its share of the row. */
export function ConfusionTable({ confusion, classes, isMultiLabel, onCell }: Props): ReactNode {
  const rows = [...classes.entries()].filter(([, name]) => name !== null);
  const hasUnscored = confusion.some((counts) => counts[confusion.length] > 0);
  const columns = isMultiLabel
    ? [...OUTCOME_NAMES]
    : [...rows, ...(hasUnscored ? [[confusion.length, 'not scored'] as const] : [])];
  function cell(row: number, column: number): ReactNode {
    const posts = confusion[row][column];
    const all = sum(confusion[row]);
    const { value, low, high } = share(posts, all);
    const range = all > 0 ? `${Math.round(low * 100)} to ${percent(high, 0)}` : '–';
    return (
      <td
        key={column}
        title={`${range} of the row`}
        style={{ background: `color-mix(in srgb, var(--accent) ${(value || 0) * 22}%, transparent)` }}
      >
        <Button
          disabled={posts === 0}
          aria-label={`${count(posts)} ${describeCell({ classes, isMultiLabel }, [row, column])}`}
          run={() => onCell(row, column)}
        >
          <strong>{count(posts)}</strong>
          {columns.length <= MAX_COLUMNS_WITH_RANGES && <small>{range}</small>}
        </Button>
      </td>
    );
  }
  return (
    <div className="confusion-scroller">
      <table className="confusion" aria-label="Confusion matrix" style={{ minWidth: `${4 * (columns.length + 1)}rem` }}>
        <thead>
          <tr>
            <td className="quiet">{isMultiLabel ? 'given by →' : 'label ↓ model →'}</td>
            {columns.map(([column, name]) => (
              <th key={column} scope="col" title={name ?? undefined}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([row, name]) => (
            <tr key={row}>
              <th scope="row" title={name ?? undefined}>
                {name}
              </th>
              {columns.map(([column]) => cell(row, column))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
