/** Gathers all that a report can show, as plain data. The page and the command both render this. */
import { counted, timeIn } from '../basics/format';
import type { Handle, Row, Rows } from '../basics/identifiers';
import { firstWhere } from '../basics/search-sorted';
import type { Period } from '../basics/time';
import { type ChartFigures, Charting, type ChartView, type WindowFigures } from '../drift/chart';
import { rangeName } from '../drift/chart-caption';
import { inTimeOrder } from '../drift/compare';
import type { Groups } from '../drift/grouping';
import { explainDifference, type Why } from '../drift/why';
import { describeBurst, describeChange } from '../drift/wording';
import { type HeadlineFigures, headlineOf } from '../labels/headline';
import { describeFilter } from '../table/filter-wording';
import type { Finding } from './finding';
import { findingsOf, groupsByTheme, groupsToRank, MIN_POSTS_FOR_CHANGES, titleOf } from './findings';
import { type Methods, methodsOf } from './methods';
import { type Quote, quoteOf, typicalRows } from './quotes';
import { type ReportSource, type ScopeNotes, scopeNotesOf } from './scope';
import type { ReportSettings } from './settings';

/** With times, a chart of fewer posts would show nothing but chance. */
const MIN_CHARTED_POSTS = 20;

export interface ExplainedDifference extends Why {
  heading: string;
  examples: Quote[];
}

export interface AppendixContent {
  methods: Methods;
  /** All of them, however many the chart draws. */
  windows?: WindowFigures;
  differences: ExplainedDifference[];
  bursts: { sentence: string; post: Quote }[];
}

export interface ReportContent {
  name: string;
  title: string;
  /** Such as "1,200 scored posts with “delay”". */
  selection: string;
  /** Empty where the posts have no times. */
  dates: string;
  zone: string;
  headline: HeadlineFigures;
  findings: Finding[];
  chart?: ChartFigures;
  themes?: Groups;
  groups: Groups;
  quotes: Quote[];
  /** The chosen quotes whose posts are not among those in view. */
  absentQuotes: Handle[];
  notes: ScopeNotes;
  appendix?: AppendixContent;
}

/** The settings that decide what is gathered. The others only decide how it is shown. */
export type ContentSettings = Pick<ReportSettings, 'quotes' | 'hidesNames' | 'hasAppendix'>;

/** Each change, and then each range with the next one in time. */
function comparedPeriods(chart: ChartFigures, ranges: Period[]): { heading: string; periods: [Period, Period] }[] {
  const named = inTimeOrder(ranges.map((range, at) => ({ ...range, name: rangeName(at) })));
  return [
    ...chart.changes.map((change, at) => ({
      heading: `${at + 1}. ${describeChange(chart, change)}`,
      periods: [change.before, change.after] as [Period, Period],
    })),
    ...named.slice(1).map((range, at) => ({
      heading: `From range ${named[at].name} to range ${range.name}`,
      periods: [named[at], range] as [Period, Period],
    })),
  ];
}

function describeDates(zone: string, span: Period | undefined): string {
  const days = span ? [span.start, span.end - 1].map((time) => timeIn(zone, 'date', time)) : [];
  return [...new Set(days)].join(' to ');
}

const holds = (rows: Rows, row: Row): boolean => rows[firstWhere(rows.length, (at) => rows[at] >= row)] === row;

export function reportContentOf(
  source: ReportSource,
  view: ChartView,
  settings: ContentSettings,
  zoom?: Period,
): ReportContent {
  const { grouping } = source;
  const { filtered } = grouping;
  const { table, timeline } = filtered;
  const charting = new Charting(grouping);
  const rows = filtered.rows(view);
  const series = filtered.series(view, true);
  const headline = headlineOf(filtered, view);
  const findings = findingsOf(grouping, view, headline);
  const hasChart = series.rows.length >= (series.axis === 'time' ? MIN_CHARTED_POSTS : MIN_POSTS_FOR_CHANGES);
  const figures = hasChart ? charting.figures(view, zoom) : undefined;
  const chart = figures?.windows.some(({ estimate }) => estimate) ? figures : undefined;
  const quote = (row: Row): Quote => quoteOf(table, view.question, row, settings.hidesNames);
  const rowOf = (handle: Handle): Row => table.posts.rowOf(handle) ?? -1;
  const quoted =
    settings.quotes?.map(rowOf).filter((row) => holds(rows, row)) ?? typicalRows(timeline, rows, headline.measure);

  function appendix(): AppendixContent {
    const methods = methodsOf(source, view, headline, chart !== undefined);
    if (!chart) return { methods, differences: [], bursts: [] };
    const differences = comparedPeriods(chart, view.ranges).map(({ heading, periods }) => {
      const why = explainDifference(grouping, view, periods);
      return {
        ...why,
        heading,
        examples: [why, ...why.parts].flatMap(({ evidence }) => evidence?.examples.slice(0, 1) ?? []).map(quote),
      };
    });
    const bursts = chart.bursts.map((burst) => ({ sentence: describeBurst(chart, burst), post: quote(burst.row) }));
    return { methods, windows: charting.windows(view, zoom), differences, bursts };
  }

  return {
    name: source.name,
    title: titleOf(findings),
    selection: `${counted(headline.tally.answered, 'scored post')}${describeFilter(view)}`,
    dates: series.axis === 'time' ? describeDates(view.zone, series.span) : '',
    zone: view.zone,
    headline,
    findings,
    chart,
    themes: groupsByTheme(grouping, view),
    groups: groupsToRank(grouping, view),
    quotes: quoted.map(quote),
    absentQuotes: settings.quotes?.filter((handle) => !holds(rows, rowOf(handle))) ?? [],
    notes: scopeNotesOf(source, view, headline, chart),
    appendix: settings.hasAppendix ? appendix() : undefined,
  };
}
