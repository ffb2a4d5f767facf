/** Windows and changes as plain records, the same from the page and from the command line. */
import { isoTime } from '../basics/time';
import { csvLine } from '../export/csv';
import type { Estimate } from '../metrics/intervals';
import type { Change } from './changes';
import type { DriftWindow } from './drift';
import type { Measure } from './measure';
import type { Spike } from './spikes';
import { sharesOf } from './summary';
import { type Axis, describeChange, describeSpike } from './wording';

/** A time in ISO form or, where posts have no times, a row's number. */
export type PlaceRecord = string | number;

/** Null where there are no posts. */
export interface EstimateRecord {
  measure: number | null;
  low: number | null;
  high: number | null;
}

export interface WindowRecord extends EstimateRecord {
  start: PlaceRecord;
  end: PlaceRecord;
  n: number;
  flip: boolean;
  /** The share of each class stands under its name. */
  [className: string]: PlaceRecord | boolean | null;
}

export interface ChangeRecord {
  at: PlaceRecord;
  before: number | null;
  after: number | null;
  earliest: PlaceRecord;
  latest: PlaceRecord;
  sentence: string;
}

export interface SpikeRecord {
  start: string;
  end: string;
  /** With a label or not. */
  posts: number;
  /** How many there would usually be. */
  expected: number;
  sentence: string;
}

/** The windows of one group of posts. */
export interface GroupLine {
  name: string;
  windows: DriftWindow[];
}

const FIELDS_BEFORE_SHARES = ['start', 'end', 'n'];
const FIELDS_AFTER_SHARES = ['measure', 'low', 'high', 'flip'];
const OTHER_FIELDS = new Set(['group', ...FIELDS_BEFORE_SHARES, ...FIELDS_AFTER_SHARES]);

/** A class may be called "low" or "high", as other fields are. */
export const shareFields = ({ question }: Measure): string[] =>
  question.classes.map((name) => (OTHER_FIELDS.has(name) ? `${name}_share` : name));

export const rounded = (value: number | undefined): number | null =>
  value === undefined || Number.isNaN(value) ? null : +value.toFixed(6);

export const placeRecord = ({ axis }: Axis, place: number): PlaceRecord => (axis === 'time' ? isoTime(place) : place);

export const estimateRecord = (estimate: Estimate | undefined): EstimateRecord => ({
  measure: rounded(estimate?.value),
  low: rounded(estimate?.low),
  high: rounded(estimate?.high),
});

export function windowRecord(on: Axis, measure: Measure, window: DriftWindow): WindowRecord {
  const { start, end, posts, estimate, flip } = window;
  const shares = sharesOf(window);
  return {
    start: placeRecord(on, start),
    end: placeRecord(on, end),
    n: posts,
    ...Object.fromEntries(shareFields(measure).map((field, index) => [field, rounded(shares.at(index)?.value)])),
    ...estimateRecord(estimate),
    flip,
  };
}

export function changeRecord(on: Axis, change: Change): ChangeRecord {
  const { at, before, after, likely } = change;
  return {
    at: placeRecord(on, at),
    before: rounded(before.estimate.value),
    after: rounded(after.estimate.value),
    earliest: placeRecord(on, likely.start),
    latest: placeRecord(on, likely.end),
    sentence: describeChange(on, change),
  };
}

export const spikeRecord = (on: Axis, spike: Spike): SpikeRecord => ({
  start: isoTime(spike.start),
  end: isoTime(spike.end),
  posts: spike.posts,
  expected: +spike.expected.toFixed(1),
  sentence: describeSpike(on, spike),
});

export interface CsvExtras {
  /** Their windows follow those of all posts, and a column `group` tells them apart. */
  lines?: GroupLine[];
  /** What the figures cover. It stands in the first row of a column `note`. */
  note?: string;
}

export function windowsCsv(
  on: Axis,
  measure: Measure,
  windows: DriftWindow[],
  { lines = [], note }: CsvExtras = {},
): string {
  const fields = [...FIELDS_BEFORE_SHARES, ...shareFields(measure), ...FIELDS_AFTER_SHARES];
  const rows = [{ name: '(all posts)', windows }, ...lines].flatMap((line) =>
    line.windows.map((window) => {
      const record = windowRecord(on, measure, window);
      const cells = fields.map((field) => record[field]).map((cell) => (typeof cell === 'boolean' ? `${cell}` : cell));
      return lines.length > 0 ? [...cells, line.name] : cells;
    }),
  );
  const header = lines.length > 0 ? [...fields, 'group'] : fields;
  if (!note) return [header, ...rows].map(csvLine).join('');
  return [[...header, 'note'], ...rows.map((cells, at) => [...cells, at === 0 ? note : ''])].map(csvLine).join('');
}
