/** The numbers that a chart draws, on the page and in the report. */
import { keepRows } from '../basics/lists';
import type { Period } from '../basics/time';
import type { Filter } from '../table/select';
import type { Change } from './changes';
import { bulkOf, type DriftWindow, extremesOf, measureWindows, type Windowing, type Windows, windowsOf } from './drift';
import type { FilteredView } from './filtered-view';
import { type GroupedFilter, narrowToGroup } from './group-filter';
import type { Grouping } from './grouping';
import type { Burst } from './independence';
import type { Measure } from './measure';
import type { GroupLine } from './records';
import { type Series, seriesOf } from './series';
import type { Spike } from './spikes';
import { type Ticks, ticksOf } from './ticks';
import type { Axis } from './wording';

const MAX_CHARTED_WINDOWS = 400;
const MAX_LINES = 6;

/** The chart's numbers. */
export interface WindowFigures extends Axis, Omit<Windows, 'periods'> {
  measure: Measure;
  /** Fewer than `windowCount` where the chart has no room for all. */
  windows: DriftWindow[];
  windowCount: number;
  /** Whether a spot-check has corrected the windows, the lines and the levels. */
  isCorrected: boolean;
  /** From the start of the first window to the end of the last. */
  span: Period;
  /** Each has a window for each of `windows`. */
  lines: GroupLine[];
  /** How many groups there are, with a line or not. */
  groupCount: number;
}

export interface ChartFigures extends WindowFigures {
  /** Whether the labels are those of the texts alone; undefined where no picture has been read. */
  isByText?: boolean;
  ticks: Ticks;
  gaps: Period[];
  /** A window for each range of the view. */
  ranges: DriftWindow[];
  changes: Change[];
  spikes: Spike[];
  bursts: Burst[];
  /** Scored posts that only repeat another. */
  dependentPosts: number;
  undatedPosts: number;
}

/** The part of a project's view that a chart follows. */
export interface ChartView extends GroupedFilter, Omit<Windowing, 'zoom'> {
  ranges: Period[];
  showsLines: boolean;
  chartsText: boolean;
}

export class Charting {
  private readonly filtered: FilteredView;

  constructor(private readonly grouping: Grouping) {
    this.filtered = grouping.filtered;
  }

  /** A replay is drawn on the axis of the whole file. */
  series(filter: Filter, byText: boolean): Series {
    const series = this.filtered.series(filter, byText);
    return this.filtered.until === undefined ? series : { ...series, span: this.filtered.timeline.span };
  }

  lines(view: ChartView, series: Series, periods: Period[]): Pick<WindowFigures, 'lines' | 'groupCount'> {
    const { groups, total } = view.showsLines ? this.grouping.split(view, MAX_LINES) : { groups: [], total: 0 };
    const lines = groups.map(({ value, rows }) => ({
      name: value,
      windows: measureWindows(
        this.filtered.corrected(
          seriesOf(this.filtered.timeline, rows, series.measure, view.chartsText),
          narrowToGroup(view, this.grouping.columnOf(view), value),
        ),
        periods,
      ),
    }));
    return { lines, groupCount: total };
  }

  windows(view: ChartView, zoom?: Period, maxWindows = Infinity): WindowFigures {
    const series = this.series(view, view.chartsText);
    const { periods, ...sizes } = windowsOf(series, { ...view, zoom: zoom ?? bulkOf(series) }, true);
    const windows = extremesOf(measureWindows(series, periods), maxWindows);
    return {
      axis: series.axis,
      zone: view.zone,
      ...sizes,
      measure: series.measure,
      windows,
      windowCount: periods.length,
      isCorrected: series.corrector !== undefined,
      span: { start: periods[0]?.start ?? 0, end: periods.at(-1)?.end ?? 1 },
      ...this.lines(view, series, windows),
    };
  }

  figures(view: ChartView, zoom?: Period): ChartFigures {
    const { table, timeline } = this.filtered;
    const series = this.series(view, view.chartsText);
    const figures = this.windows(view, zoom, MAX_CHARTED_WINDOWS);
    const isUndated = (row: number): boolean => Number.isNaN(timeline.placeOf(row));
    return {
      ...figures,
      isByText: table.pictures.size > 0 ? view.chartsText : undefined,
      ticks: ticksOf(figures, figures.span),
      gaps: timeline.gaps.filter(({ start, end }) => end > figures.span.start && start < figures.span.end),
      ranges: measureWindows(series, view.ranges),
      changes: this.filtered.changes(view),
      spikes: this.filtered.spikes(view),
      bursts: series.bursts,
      dependentPosts: series.dependentPosts,
      undatedPosts: timeline.undated.length > 0 ? keepRows(this.filtered.rows(view), isUndated).length : 0,
    };
  }
}
