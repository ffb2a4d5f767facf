/** What the page may ask about shares and drift. */
import { proxyMarker } from 'comlink';
import { keepRows } from '../core/basics/lists';
import type { Period } from '../core/basics/time';
import type { Change } from '../core/drift/changes';
import type { Coverage } from '../core/drift/coverage';
import { bulkOf, type DriftWindow, extremesOf, measureWindows, type Windows, windowsOf } from '../core/drift/drift';
import type { FilteredView } from '../core/drift/filtered-view';
import type { Grouping } from '../core/drift/grouping';
import type { Burst } from '../core/drift/independence';
import type { Measure } from '../core/drift/measure';
import { type GroupLine, windowsCsv } from '../core/drift/records';
import { type Series, seriesOf } from '../core/drift/series';
import type { Spike } from '../core/drift/spikes';
import { type Ticks, ticksOf } from '../core/drift/ticks';
import { explainDifference, type Why } from '../core/drift/why';
import type { Axis } from '../core/drift/wording';
import { describeModel } from '../core/ensemble/members';
import { BYTE_ORDER_MARK } from '../core/export/csv';
import { type HeadlineFigures, headlineOf } from '../core/labels/headline';
import type { Project } from '../core/project/project';
import type { View } from '../core/project/view';
import type { Filter } from '../core/table/select';
import { type PostView, postView } from './post-view';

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

export interface Drift extends WindowFigures {
  /** Whether the labels are those of the texts alone; undefined where no picture has been read. */
  isByText?: boolean;
  ticks: Ticks;
  gaps: Period[];
  /** A window for each range of the view. */
  ranges: DriftWindow[];
  changes: Change[];
  spikes: Spike[];
  bursts: (Burst & { post: PostView })[];
  /** Scored posts that only repeat another. */
  dependentPosts: number;
  undatedPosts: number;
}

export type WhyView = Omit<Why, 'examples'> & { examples: PostView[] };

export class DriftQueries {
  readonly [proxyMarker] = true;

  constructor(
    private readonly project: Project,
    private readonly filtered: FilteredView,
    private readonly grouping: Grouping,
  ) {}

  /** A replay is drawn on the axis of the whole file. */
  private series(filter: Filter, byText: boolean): Series {
    const series = this.filtered.series(filter, byText);
    return this.filtered.until === undefined ? series : { ...series, span: this.filtered.timeline.span };
  }

  extent(): Pick<Series, 'axis' | 'span'> {
    const { axis, bulk } = this.filtered.timeline;
    return { axis, span: bulk };
  }

  coverage(zone: string): Coverage {
    return this.filtered.coverage(zone);
  }

  /** `isGrowing` is for a file that is still being read. */
  headline(filter: Filter, isGrowing = false): HeadlineFigures {
    return headlineOf(this.filtered, filter, isGrowing);
  }

  /** The names of the models that have answered a question. */
  models(question: string): string[] {
    return [...new Set(this.project.table.labels(question).models.map(describeModel))];
  }

  private lines(view: View, series: Series, periods: Period[]): Pick<WindowFigures, 'lines' | 'groupCount'> {
    const { groups, total } = view.showsLines ? this.grouping.split(view, MAX_LINES) : { groups: [], total: 0 };
    const lines = groups.map(({ value, rows }) => ({
      name: value,
      windows: measureWindows(
        this.filtered.corrected(seriesOf(this.filtered.timeline, rows, series.measure, view.chartsText)),
        periods,
      ),
    }));
    return { lines, groupCount: total };
  }

  windows(view: View, zoom?: Period, maxWindows = Infinity): WindowFigures {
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

  chart(view: View, zoom?: Period): Drift {
    const { table } = this.project;
    const { timeline } = this.filtered;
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
      bursts: series.bursts.map((burst) => ({ ...burst, post: postView(table, burst.row, view.question) })),
      dependentPosts: series.dependentPosts,
      undatedPosts: timeline.undated.length > 0 ? keepRows(this.filtered.rows(view), isUndated).length : 0,
    };
  }

  why(filter: Filter, periods: [Period, Period]): WhyView {
    const { table } = this.project;
    const why = explainDifference(table, this.series(filter, true), periods);
    return { ...why, examples: why.examples.map((row) => postView(table, row, filter.question)) };
  }

  /** How many posts each list of words opens. */
  countWithWords(filter: Filter, period: Period, wordLists: string[][]): number[] {
    return this.grouping.countWithWords(filter, period, wordLists);
  }

  /** `note` says what the figures cover. */
  windowsCsv(view: View, zoom: Period | undefined, note: string): Blob {
    const series = this.series(view, view.chartsText);
    return this.csv(view, windowsOf(series, { ...view, zoom: zoom ?? bulkOf(series) }, true).periods, note);
  }

  csv(view: View, periods: Period[], note: string): Blob {
    const series = this.series(view, view.chartsText);
    const { lines } = this.lines(view, series, periods);
    const on = { axis: series.axis, zone: view.zone };
    return new Blob(
      [BYTE_ORDER_MARK, windowsCsv(on, series.measure, measureWindows(series, periods), { lines, note })],
      {
        type: 'text/csv;charset=utf-8',
      },
    );
  }
}
