/** Each group's share of the posts, window by window. Posts count whether they have a label or not. */
import type { Rows } from '../basics/identifiers';
import type { Period } from '../basics/time';
import { bulkOf, type Windowing, windowsOf } from './drift';
import type { GroupedFilter } from './group-filter';
import type { Grouping } from './grouping';
import { countIn, placed } from './placed';
import { type Ticks, ticksOf } from './ticks';
import type { Axis } from './wording';

const MAX_GROUPS = 6;
/** With more, the chosen window gives way to the automatic one. */
const MAX_CHARTED = 120;

export interface VolumeWindow extends Period {
  /** The filter's posts, less those that wait for their group. */
  posts: number;
  /** The posts of each group. */
  counts: number[];
}

export interface ShareOfVoice extends Axis {
  by: string;
  /** The largest groups, or the first keywords. */
  values: string[];
  /** How many groups there are in all. */
  total: number;
  /** Each group's share of all the filter's posts, in a window or not. */
  overall: number[];
  /** How many posts still wait for the answer that decides their group. */
  waiting: number;
  size: string;
  ticks: Ticks;
  windows: VolumeWindow[];
}

export function shareOfVoice(grouping: Grouping, filter: GroupedFilter, windowing: Windowing): ShareOfVoice {
  const { filtered } = grouping;
  const { timeline } = filtered;
  const by = grouping.columnOf(filter);
  const series = filtered.series(filter);
  const zoom = windowing.zoom ?? bulkOf(series);
  const chosen = windowsOf(series, { ...windowing, zoom }, true);
  const { size, periods } =
    chosen.periods.length > MAX_CHARTED ? windowsOf(series, { ...windowing, zoom, window: '', step: '' }) : chosen;
  const countsOf = (rows: Rows): number[] => {
    const inOrder = placed(timeline, timeline.inOrder(rows));
    return periods.map((period) => countIn(inOrder, period));
  };
  const { groups, total } = grouping.split(filter, MAX_GROUPS);
  const reached = grouping.withoutWaiting(filter, by, filtered.listedRows(filter));
  const posts = countsOf(reached);
  const counts = groups.map(({ rows }) => countsOf(rows));
  const windows = periods.map((period, at) => ({
    ...period,
    posts: posts[at],
    counts: counts.map((list) => list[at]),
  }));
  const on = { axis: series.axis, zone: windowing.zone };
  return {
    ...on,
    by,
    values: groups.map(({ value }) => value),
    total,
    overall: groups.map(({ rows }) => rows.length / reached.length || 0),
    waiting: filtered.listedRows(filter).length - reached.length,
    size,
    ticks: ticksOf(on, { start: periods[0]?.start ?? 0, end: periods.at(-1)?.end ?? 1 }),
    windows,
  };
}
