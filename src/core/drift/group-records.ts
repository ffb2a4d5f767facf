/** Groups, crossings and shares of voice as CSV. `csvLine` keeps a group's name from running as a formula. */
import { csvLine } from '../export/csv';
import type { Cell } from '../export/sheet';
import type { Crossing } from './crossing';
import type { Groups } from './grouping';
import type { Measure } from './measure';
import { estimateRecord, placeRecord, rounded, shareFields } from './records';
import type { ShareOfVoice } from './share-of-voice';
import type { Standing } from './standing';
import { type Summary, sharesOf } from './summary';

const figureFields = (measure: Measure): string[] => [
  'n',
  ...shareFields(measure),
  'measure',
  'low',
  'high',
  'beyond_chance',
];

function figureCells(summary: Summary, standing: Standing): Cell[] {
  const shares = sharesOf(summary);
  const { measure, low, high } = estimateRecord(summary.estimate);
  return [
    summary.posts,
    ...summary.counts.map((_, at) => rounded(shares[at]?.value)),
    measure,
    low,
    high,
    standing ?? '',
  ];
}

/** The note stands in the first row of the last column. */
const csvWithNote = (header: string[], rows: Cell[][], note: string): string =>
  [[...header, 'note'], ...rows.map((cells, at) => [...cells, at === 0 ? note : ''])].map(csvLine).join('');

export function groupsCsv({ by, measure, groups, posts }: Groups, note: string): string {
  const rows = groups.map((group) => [
    group.value,
    group.posts,
    rounded(group.posts / posts),
    ...figureCells(group.summary, group.standing),
  ]);
  return csvWithNote([by, 'posts', 'share_of_posts', ...figureFields(measure)], rows, note);
}

export function crossingCsv({ measure, groups, crossed, cells }: Crossing, note: string): string {
  const rows = cells.flatMap((line, group) =>
    line.map((cell, at) => [
      groups.values[group],
      crossed.values[at],
      cell.posts,
      rounded(cell.share),
      cell.shareStanding ?? '',
      ...figureCells(cell.summary, cell.standing),
    ]),
  );
  const header = [groups.by, crossed.by, 'posts', 'share_of_group', 'share_beyond_chance', ...figureFields(measure)];
  return csvWithNote(header, rows, note);
}

export function shareOfVoiceCsv(shares: ShareOfVoice, note: string): string {
  const rows = shares.windows.flatMap(({ start, end, posts, counts }) =>
    counts.map((count, at) => [
      placeRecord(shares, start),
      placeRecord(shares, end),
      shares.values[at],
      count,
      rounded(count / posts),
    ]),
  );
  return csvWithNote(['start', 'end', shares.by, 'posts', 'share_of_posts'], rows, note);
}
