/** What the page may ask about several questions at once. */
import { proxyMarker } from 'comlink';
import type { Rows } from '../../core/basics/identifiers';
import { evenSample, keepRows, rowsUpTo } from '../../core/basics/lists';
import type { Period } from '../../core/basics/time';
import { type TargetDefinition, targetsAmong } from '../../core/definitions/target';
import { bulkOf, type DriftWindow, measureWindows, windowsOf } from '../../core/drift/drift';
import type { FilteredView } from '../../core/drift/filtered-view';
import { measureOf } from '../../core/drift/measure';
import { sampleOf, seriesOf } from '../../core/drift/series';
import { sharesOf, summarise } from '../../core/drift/summary';
import { type Ticks, ticksOf } from '../../core/drift/ticks';
import type { Axis } from '../../core/drift/wording';
import type { Estimate } from '../../core/metrics/intervals';
import type { Project } from '../../core/project/project';
import type { View } from '../../core/project/view';
import { SENTIMENT } from '../../core/questions/sentiment';
import { columnNames } from '../../core/table/columns';
import type { Labels } from '../../core/table/labels';
import type { Filter } from '../../core/table/select';
import { type Tally, tally } from '../../core/table/tally';
import { suggestTargets, type TargetSuggestion } from '../../core/text/target-suggestions';

const SUGGESTIONS = { count: 8, posts: 2000 };
/** Six lines of more points than this cannot be told apart. */
const MAX_COMPARED_WINDOWS = 200;

/** Of one question that has been asked, for the posts in view. */
export interface QuestionFigures {
  id: string;
  tally: Tally;
  /** By class. Empty while no post has an answer. */
  shares: Estimate[];
  net?: Estimate;
  /** By the spot-check. */
  isCorrected: boolean;
}

export interface TargetChoices {
  targets: TargetDefinition[];
  suggestions: TargetSuggestion[];
  columns: string[];
}

export interface TargetComparison extends Axis {
  targets: (QuestionFigures & { name: string; windows: DriftWindow[] })[];
  windowSize: string;
  span: Period;
  ticks: Ticks;
}

export class QuestionQueries {
  readonly [proxyMarker] = true;

  constructor(
    private readonly project: Project,
    private readonly filtered: FilteredView,
  ) {}

  /** Of every question but sentiment, which the page always has. */
  figures(filter: Filter): QuestionFigures[] {
    const others = this.project.table.asked.slice(1);
    if (others.length === 0) return [];
    const ordered = this.filtered.timeline.inOrderWithUndated(this.filtered.rows(filter));
    return others.map((labels) => this.figuresOf(labels, filter, ordered));
  }

  /** Of all the posts, whatever the filter. Undefined for a question that has not been asked. */
  progress(question: string): Tally | undefined {
    const { table } = this.project;
    const labels = table.asked.find((asked) => asked.question.id === question);
    return labels && tally(labels, table.rows);
  }

  /** How many posts people have labelled for a question. */
  labelled(question: string): number {
    const { table } = this.project;
    const labels = table.asked.find((asked) => asked.question.id === question);
    return labels?.hasAnnotations
      ? keepRows(rowsUpTo(table.size), (row) => labels.annotations(row).length > 0).length
      : 0;
  }

  targetChoices(): TargetChoices {
    const { table } = this.project;
    const targets = targetsAmong(table.questions);
    const texts = evenSample(table.rows, SUGGESTIONS.posts).map((row) => table.text(row));
    const textColumns = table.sources.map(({ columns, roles }) => columns[roles.text]);
    return {
      targets,
      suggestions: suggestTargets(texts, SUGGESTIONS.count, targets),
      columns: columnNames(table).filter(
        (name) => !textColumns.includes(name) && table.sources.some(({ columns }) => columns.includes(name)),
      ),
    };
  }

  /** Every named target's figures, in the same windows. */
  compareTargets(view: View, zoom?: Period): TargetComparison {
    const { table } = this.project;
    const { timeline } = this.filtered;
    const rows = this.filtered.rows(view);
    const ordered = timeline.inOrderWithUndated(rows);
    const all = seriesOf(timeline, rows, measureOf(SENTIMENT));
    const windowing = { ...view, zoom: zoom ?? bulkOf(all) };
    const chosen = windowsOf(all, windowing, true);
    const { size, periods } =
      chosen.periods.length > MAX_COMPARED_WINDOWS ? windowsOf(all, { ...windowing, window: '', step: '' }) : chosen;
    const targets = targetsAmong(table.questions).map(({ id, name }) => {
      const labels = table.labels(id);
      const windows = measureWindows(
        this.filtered.corrected(seriesOf(timeline, rows, measureOf(labels.question)), { ...view, question: id }),
        periods,
      );
      return { ...this.figuresOf(labels, view, ordered), name, windows };
    });
    const on = { axis: all.axis, zone: view.zone };
    const span = { start: periods[0]?.start ?? 0, end: periods.at(-1)?.end ?? 1 };
    return { ...on, targets, windowSize: size, span, ticks: ticksOf(on, span) };
  }

  private figuresOf(labels: Labels, filter: Filter, ordered: Rows): QuestionFigures {
    const { question } = labels;
    const sample = sampleOf(this.filtered.timeline, ordered, measureOf(question));
    const summary = summarise(this.filtered.corrected(sample, { ...filter, question: question.id }));
    return {
      id: question.id,
      tally: tally(labels, ordered),
      shares: sharesOf(summary),
      net: question.net && summary.estimate,
      isCorrected: summary.correction !== undefined,
    };
  }
}
