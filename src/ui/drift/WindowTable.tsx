import type { ReactNode } from 'react';
import { count } from '../../core/basics/format';
import { formatEstimate, nameMeasure } from '../../core/drift/measure';
import { describePeriod } from '../../core/drift/wording';
import { titlesOfClasses } from '../../core/questions/question';
import type { WindowFigures } from '../../engine/client';

interface Props {
  figures: WindowFigures;
  /** The windows to show, by their indexes. All are shown by default. */
  from?: number;
  to?: number;
}

/** The chart's numbers. */
export function WindowTable({ figures, from = 0, to }: Props): ReactNode {
  const { measure, windows, isCorrected, lines } = figures;
  const columns = [{ name: nameMeasure(measure), windows }, ...lines].map((line) => ({
    name: line.name || '(empty)',
    estimates: line.windows.slice(from, to).map(({ estimate }) => estimate),
  }));
  const uncorrected = windows.slice(from, to).map(({ correction }) => correction?.uncorrected);
  if (isCorrected) columns.splice(1, 0, { name: 'The model alone', estimates: uncorrected });
  const headings = ['Window', 'Posts', ...titlesOfClasses(measure.question), ...columns.map(({ name }) => name)];
  return (
    <table className="figures" aria-label="The chart's windows">
      <thead>
        <tr>
          {headings.map((name, column) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a group may be named as a class is
            <th key={column}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {windows.slice(from, to).map((window, at) => {
          const ranges = columns.map(({ estimates }) => estimates[at] && formatEstimate(measure, estimates[at]));
          return (
            <tr key={`${window.start} ${window.end}`}>
              <th scope="row">
                {describePeriod(figures, window)}
                {window.flip && ', a flip'}
              </th>
              {[count(window.posts), ...window.counts.map(count), ...ranges].map((cell, column) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: cells are told apart only by their column
                <td key={column}>{cell}</td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
