/** What the page may ask for its findings and its report. */
import { proxyMarker } from 'comlink';
import type { Period } from '../core/basics/time';
import { Charting } from '../core/drift/chart';
import type { Grouping } from '../core/drift/grouping';
import { audit } from '../core/labels/audit';
import { headlineOf } from '../core/labels/headline';
import { coverageNotes } from '../core/project/coverage-notes';
import type { View } from '../core/project/view';
import { type ContentSettings, type ReportContent, reportContentOf } from '../core/report/content';
import type { Finding } from '../core/report/finding';
import { findingsOf } from '../core/report/findings';
import { type Quote, quoteOf, typicalRows } from '../core/report/quotes';
import { type ReportSource, type ScopeNotes, scopeNotesOf } from '../core/report/scope';
import type { ProjectSession } from '../core/session/project-session';

const OFFERED_QUOTES = 18;

/** Each `scorer` is the page's name for what scored sentiment. */
export class ReportQueries {
  readonly [proxyMarker] = true;

  constructor(
    private readonly session: ProjectSession,
    private readonly grouping: Grouping,
  ) {}

  private source({ question }: View, scorer: string): ReportSource {
    const { project, filtered, spotChecks } = this.session;
    const learnt = project.adaptations[question]?.models.at(-1);
    return {
      name: project.name,
      grouping: this.grouping,
      scorer,
      isAdapted: learnt !== undefined,
      limits: coverageNotes(project, filtered),
      audit: audit(project.table, question, spotChecks.sample(question).checked, learnt),
    };
  }

  findings(view: View): Finding[] {
    return findingsOf(this.grouping, view, headlineOf(this.session.filtered, view));
  }

  content(view: View, zoom: Period | undefined, settings: ContentSettings, scorer: string): ReportContent {
    return reportContentOf(this.source(view, scorer), view, settings, zoom);
  }

  /** For a saved chart or table. Without `charted`, nothing is said of windows. */
  notes(view: View, scorer: string, charted?: { zoom?: Period }): ScopeNotes {
    const chart = charted && new Charting(this.grouping).figures(view, charted.zoom);
    return scopeNotesOf(this.source(view, scorer), view, headlineOf(this.session.filtered, view), chart);
  }

  /** Typical posts among those of the view that also match `search`. */
  quotes(view: View, search: string, hidesNames: boolean): Quote[] {
    const { filtered } = this.session;
    const filter = search.trim() ? { ...view, addedQueries: [...view.addedQueries, search] } : view;
    const rows = typicalRows(filtered.timeline, filtered.rows(filter), filtered.measure(view), OFFERED_QUOTES);
    return rows.map((row) => quoteOf(filtered.table, view.question, row, hidesNames));
  }
}
