/** What the page may ask about the open project. It gets totals, bins and one screen of rows, never the table. */

import { proxyMarker } from 'comlink';
import type { Handle, Rows } from '../core/basics/identifiers';
import { keepRows, rowsUpTo, sum } from '../core/basics/lists';
import { memoize } from '../core/basics/memoize';
import type { FilteredView } from '../core/drift/filtered-view';
import { Grouping } from '../core/drift/grouping';
import type { Anonymising } from '../core/export/anonymise';
import type { ExportFormat } from '../core/export/export';
import { type Result, resultOf } from '../core/export/results';
import { NOTE } from '../core/posts/notes';
import type { PictureAnalysis } from '../core/posts/picture-analysis';
import type { Source } from '../core/posts/source';
import { coverageNotes } from '../core/project/coverage-notes';
import type { Project } from '../core/project/project';
import type { ReachKind } from '../core/query/query';
import { isByHand } from '../core/questions/annotation';
import { sortByReach } from '../core/reach/top-posts';
import type { ProjectSession } from '../core/session/project-session';
import { numbersOfRows } from '../core/table/cells';
import { type Filter, type Selection, selectRows } from '../core/table/select';
import { type Tally, tally } from '../core/table/tally';
import { THEME_QUESTION, themesOf } from '../core/themes/definition';
import { QuestionQueries } from './ask/question-queries';
import { DriftQueries } from './drift-queries';
import { GroupQueries } from './group-queries';
import { LabelQueries } from './labels/label-queries';
import { type PostView, postView } from './post-view';
import { ReachQueries } from './reach-queries';
import { ReportQueries } from './report-queries';

const PREVIEW_ROWS = 4;

export interface PostPage {
  total: number;
  start: number;
  posts: PostView[];
  /** Where the list is sorted: by what, and each post's count, or NaN. */
  reach?: { kind: ReachKind; counts: Float64Array };
}

export interface PostRecord extends PostView {
  file: string;
  fields: [name: string, cell: string][];
  /** The model's, by class. */
  probabilities?: number[];
  analysis?: PictureAnalysis;
  /** Of the text alone, where there is a picture too. */
  textScores?: number[];
  isFromPicture: boolean;
}

export interface SourceView extends Source {
  index: number;
  preview: (Result & { cells: string[] })[];
}

export interface ExportRequest {
  format: ExportFormat;
  only?: { filter: Filter; selection: Selection };
  anonymising?: Anonymising;
  /** The default is what `areThemesWanted` says. */
  withThemes?: boolean;
}

export class Queries {
  readonly [proxyMarker] = true;
  readonly drift: DriftQueries;
  readonly labels: LabelQueries;
  readonly questions: QuestionQueries;
  readonly reach: ReachQueries;
  readonly groups: GroupQueries;
  readonly report: ReportQueries;
  private readonly selected = memoize<Rows>();
  private readonly sorted = memoize<Rows>();

  private readonly project: Project;
  private readonly filtered: FilteredView;

  constructor(private readonly session: ProjectSession) {
    this.project = session.project;
    this.filtered = session.filtered;
    const grouping = new Grouping(this.filtered);
    this.groups = new GroupQueries(grouping);
    this.reach = new ReachQueries(this.filtered);
    this.report = new ReportQueries(session, grouping);
    this.labels = new LabelQueries(session, (filter, selection) => this.listed(filter, selection));
    this.questions = new QuestionQueries(this.project, this.filtered);
    this.drift = new DriftQueries(this.project, this.filtered, grouping);
  }

  listed(filter: Filter, selection: Selection): Rows {
    const { table } = this.project;
    const rows = this.filtered.rows(filter);
    const timeline = selection.period && this.filtered.timeline;
    return this.selected([rows, table.labelsVersion, filter.question, JSON.stringify(selection)], () => {
      const cell = selection.checked && this.labels.rowsIn(filter.question, selection.checked);
      return selectRows(
        table.labels(filter.question),
        cell ? keepRows(rows, (row) => cell.has(row)) : rows,
        selection,
        (row) => timeline?.placeOf(row) ?? 0,
      );
    });
  }

  tally(filter: Filter): Tally {
    return tally(this.project.table.labels(filter.question), this.filtered.rows(filter));
  }

  /** Undefined for a post that a live stream has dropped. */
  async post(handle: Handle, question: string): Promise<PostRecord | undefined> {
    const { table } = this.project;
    const row = table.posts.rowOf(handle);
    if (row === undefined) return undefined;
    const { name, columns, roles } = table.posts.source(row);
    const fields = table.posts
      .cells(row)
      .map((cell, at): [string, string] => [columns[at], at === roles.text ? '' : cell]);
    const record = {
      ...postView(table, row, question),
      file: name,
      fields: fields.filter(([, cell]) => cell !== ''),
      probabilities: table.labels(question).probabilities(row),
      analysis: table.pictures.get(row),
      textScores: table.sentiment.textProbabilities(row),
      isFromPicture: (table.sentiment.notes(row) & NOTE.fromPicture) > 0,
    };
    await this.session.whenSaved;
    return record;
  }

  /** Undefined for one that is damaged, or too large to draw. */
  async picture(handle: Handle): Promise<Blob | undefined> {
    const { table, pictures } = this.project;
    const row = table.posts.rowOf(handle) ?? -1;
    const picture =
      row < 0 || table.pictures.get(row)?.fault ? undefined : pictures.get(table.posts.picture(row) ?? '');
    try {
      if (picture && !table.pictures.get(row))
        (await import('../core/vision/check')).checkPicture(new Uint8Array(await picture.arrayBuffer()));
      return picture;
    } catch {
      return undefined;
    }
  }

  async page(
    filter: Filter,
    selection: Selection,
    start: number,
    count: number,
    sortBy?: ReachKind,
  ): Promise<PostPage> {
    const { table } = this.project;
    const listed = this.listed(filter, selection);
    const rows = sortBy ? this.sorted([listed, sortBy], () => sortByReach(table, listed, sortBy)) : listed;
    const shown = rows.subarray(start, start + count);
    const posts = Array.from(shown, (row) => postView(table, row, filter.question));
    const reach = sortBy && { kind: sortBy, counts: numbersOfRows(table, shown, { reach: sortBy }) };
    await this.session.whenSaved;
    return { total: rows.length, start, posts, reach };
  }

  sources(): SourceView[] {
    const { table } = this.project;
    return table.sources.flatMap((source, index) => {
      if (source.isRemoved) return [];
      const { start, end } = table.posts.rowsOfSource(index);
      const rows = [...rowsUpTo(end).subarray(start, start + PREVIEW_ROWS)];
      return {
        ...source,
        index,
        preview: rows.map((row) => ({ ...resultOf(table, row), cells: table.posts.cells(row) })),
      };
    });
  }

  /** What removing a source would take out. `lostWithIt` are later files' repeats, which format 1 did not keep. */
  removalOf(index: number): { posts: number; labelled: number; stayInLaterFiles: boolean; lostWithIt: number } {
    const { table } = this.project;
    const rows = keepRows(table.rows, (row) => table.posts.sourceIndex(row) === index);
    const later = table.sources.slice(index + 1);
    const laterRows = table.size - table.posts.rowsOfSource(index).end;
    return {
      posts: rows.length,
      labelled: keepRows(rows, (row) => table.asked.some((labels) => labels.annotations(row).some(isByHand))).length,
      stayInLaterFiles: table.countedRows.hasRepeatsOfEarlierFiles && later.some(({ repeated }) => repeated > 0),
      lostWithIt: sum(later.map((source) => source.rows - source.damagedRows)) - laterRows,
    };
  }

  /** Themes start unasked, so they change an export's columns only once a person has worked with them. */
  areThemesWanted(): boolean {
    const { table, view } = this.project;
    const themes = themesOf(table);
    if (!themes) return false;
    return themes.isEdited || view.question === THEME_QUESTION || table.labels(THEME_QUESTION).hasAnnotations;
  }

  async export({ format, only, anonymising, withThemes = this.areThemesWanted() }: ExportRequest): Promise<Blob> {
    const { table } = this.project;
    const rows = only ? this.listed(only.filter, only.selection) : table.countedRows.exported;
    const notes = coverageNotes(this.project, only && this.filtered);
    const extras = {
      omittedQuestion: withThemes ? undefined : THEME_QUESTION,
      isExcluded: this.filtered.excluded?.isExcluded,
    };
    return (await import('../core/export/export')).exportRows(table, rows, format, anonymising, notes, extras);
  }

  async projectFile(): Promise<Blob> {
    return (await import('../core/project/file')).writeProjectFile(this.project);
  }
}
