/** What the page may ask about shares and drift. */
import { proxyMarker } from 'comlink';
import type { Period } from '../core/basics/time';
import { type ChartFigures, Charting, type WindowFigures } from '../core/drift/chart';
import type { Compared } from '../core/drift/compare';
import type { Coverage } from '../core/drift/coverage';
import { bulkOf, measureWindows, windowsOf } from '../core/drift/drift';
import type { FilteredView } from '../core/drift/filtered-view';
import type { Grouping } from '../core/drift/grouping';
import type { Burst } from '../core/drift/independence';
import { windowsCsv } from '../core/drift/records';
import type { Series } from '../core/drift/series';
import { explainDifference, type Why, type WhyEvidence } from '../core/drift/why';
import { BYTE_ORDER_MARK } from '../core/export/csv';
import { type HeadlineFigures, headlineOf } from '../core/labels/headline';
import type { Project } from '../core/project/project';
import type { View } from '../core/project/view';
import type { Filter } from '../core/table/select';
import { type PostView, postView } from './post-view';

export interface Drift extends ChartFigures {
  bursts: (Burst & { post: PostView })[];
}

export type WhyView = Why<PostView>;

export class DriftQueries {
  readonly [proxyMarker] = true;
  private readonly charting: Charting;

  constructor(
    private readonly project: Project,
    private readonly filtered: FilteredView,
    private readonly grouping: Grouping,
  ) {
    this.charting = new Charting(grouping);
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

  windows(view: View, zoom?: Period): WindowFigures {
    return this.charting.windows(view, zoom);
  }

  chart(view: View, zoom?: Period): Drift {
    const { table } = this.project;
    const figures = this.charting.figures(view, zoom);
    const bursts = figures.bursts.map((burst) => ({ ...burst, post: postView(table, burst.row, view.question) }));
    return { ...figures, bursts };
  }

  /** `splitBy` is a column or a question's `answerColumn`. Without it, the difference is split by theme. */
  why(view: View, compared: Compared, splitBy = ''): WhyView {
    const why = explainDifference(this.grouping, view, compared, splitBy);
    const viewOf = (evidence?: WhyEvidence): WhyEvidence<PostView> | undefined =>
      evidence && {
        ...evidence,
        examples: evidence.examples.map((row) => postView(this.project.table, row, view.question)),
      };
    const parts = why.parts.map((part) => ({ ...part, evidence: viewOf(part.evidence) }));
    return { ...why, parts, evidence: viewOf(why.evidence) };
  }

  /** `note` says what the figures cover. */
  windowsCsv(view: View, zoom: Period | undefined, note: string): Blob {
    const series = this.charting.series(view, view.chartsText);
    return this.csv(view, windowsOf(series, { ...view, zoom: zoom ?? bulkOf(series) }, true).periods, note);
  }

  csv(view: View, periods: Period[], note: string): Blob {
    const series = this.charting.series(view, view.chartsText);
    const { lines } = this.charting.lines(view, series, periods);
    const on = { axis: series.axis, zone: view.zone };
    return new Blob(
      [BYTE_ORDER_MARK, windowsCsv(on, series.measure, measureWindows(series, periods), { lines, note })],
      {
        type: 'text/csv;charset=utf-8',
      },
    );
  }
}
