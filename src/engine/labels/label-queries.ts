/** What the page may ask about people's labels. */

import { proxyMarker } from 'comlink';
import type { Handle, Row, Rows } from '../../core/basics/identifiers';
import { sum } from '../../core/basics/lists';
import { memoize } from '../../core/basics/memoize';
import { type Audit, audit, type CorrectedShares, correctShares, rowsInCell } from '../../core/labels/audit';
import { type ColumnValue, LabelColumn, meaningOf, unusedValues } from '../../core/labels/column';
import { canCorrect } from '../../core/labels/correction';
import { countLabelOrigins } from '../../core/labels/origins';
import type { SpotCheckSample } from '../../core/labels/random-queue';
import { type Team, teamOf } from '../../core/labels/team';
import type { AdaptiveModel } from '../../core/learn/adaptive';
import { countChangedLabels, teachableRows } from '../../core/learn/from-labels';
import { rowsOfBatches } from '../../core/project/batch';
import type { Project } from '../../core/project/project';
import type { Annotations, Answer } from '../../core/questions/annotation';
import { type BulkPreview, previewBulkLabel } from '../../core/session/annotating';
import {
  awaitsAnswer,
  lastAnswer,
  type QueueEntry,
  type QueueRequest,
  queueEntries,
} from '../../core/session/label-queues';
import type { ProjectSession } from '../../core/session/project-session';
import { cellReader } from '../../core/table/columns';
import { type Filter, readable, type Selection } from '../../core/table/select';

const MAX_COLUMN_VALUES = 30;

/** It holds nothing of what the model said. */
export interface QueuedPost extends Omit<QueueEntry, 'row'> {
  handle: Handle;
  /** Its number in its file. */
  row: number;
  text: string;
  /** The target that it is asked about, where a column gives one for each post. */
  subject?: string;
  hasPicture: boolean;
  /** Only where they are to be settled. */
  annotations: Annotations;
}

export interface QueueView {
  posts: QueuedPost[];
  /** The answer that undoing would take back. */
  last?: { post: QueuedPost; answer: Answer };
}

export interface TeamView extends Team {
  /** The posts of all batches, and how many of them this person has labelled. */
  batch: { posts: number; labelled: number };
}

export interface TeachingView {
  /** The labels that the model could learn from, and how many of them are bulk labels. */
  labels: number;
  bulk: number;
  /** The labels that the learning in use came from, and that have since been changed or removed. */
  changed: number;
}

export interface ColumnValueView extends ColumnValue {
  /** What it is being taken to mean. */
  used?: Answer;
}

export interface SpotCheck extends Omit<SpotCheckSample, 'checked'> {
  /** Irrelevant posts included. */
  labels: number;
  audit?: Audit;
  corrected?: CorrectedShares;
}

export class LabelQueries {
  readonly [proxyMarker] = true;
  private readonly knownColumnValues = memoize<ColumnValue[]>();

  private readonly project: Project;

  constructor(
    private readonly session: ProjectSession,
    private readonly listed: (filter: Filter, selection: Selection) => Rows,
  ) {
    this.project = session.project;
  }

  private learnt(question: string): AdaptiveModel | undefined {
    return this.project.adaptations[question]?.models.at(-1);
  }

  /** Of the whole project, whatever the filter and wherever a replay stands. */
  spotCheck(question: string): SpotCheck {
    const { table } = this.project;
    const { checked, ...rest } = this.session.spotChecks.sample(question);
    return {
      ...rest,
      labels: checked.length,
      audit: audit(table, question, checked, this.learnt(question)),
      corrected: canCorrect(checked) ? correctShares(table, question, table.rows, checked) : undefined,
    };
  }

  /** The rows in one cell of the confusion matrix. */
  rowsIn(question: string, cell: [row: number, column: number]): Set<Row> {
    return new Set(
      rowsInCell(
        this.project.table,
        question,
        this.session.spotChecks.sample(question).checked,
        cell,
        this.learnt(question),
      ),
    );
  }

  async queue(request: QueueRequest): Promise<QueueView> {
    const { table } = this.project;
    const { posts } = table;
    const { subjectColumn } = table.labels(request.question).question;
    const subjectOf = subjectColumn ? cellReader(table, subjectColumn) : undefined;
    const postOf = ({ row, note, wasSkipped }: QueueEntry): QueuedPost => ({
      handle: posts.handle(row),
      row: posts.sourceRow(row),
      text: readable(table.text(row)),
      subject: subjectOf?.(row),
      hasPicture: posts.picture(row) !== undefined,
      annotations: request.queue === 'settle' ? table.labels(request.question).annotations(row) : [],
      note,
      wasSkipped,
    });
    const last = lastAnswer(this.session, request);
    return {
      last: last && { post: postOf(last), answer: last.answer },
      posts: (await queueEntries(this.session, request, () => this.session.spotChecks.order)).map(postOf),
    };
  }

  teaching(question: string): TeachingView {
    const { table } = this.project;
    const rows = teachableRows(table, question);
    return {
      labels: rows.length,
      bulk: countLabelOrigins(table.labels(question), rows).bulk,
      changed: countChangedLabels(table, question, this.learnt(question)),
    };
  }

  team(question: string, by: string): TeamView {
    const { table } = this.project;
    const labels = table.labels(question);
    const rows = rowsOfBatches(this.project, question);
    const labelled = rows.filter((row) => !awaitsAnswer(labels, row, { queue: 'batch', by })).length;
    return { ...teamOf(labels, table.rows), batch: { posts: rows.length, labelled } };
  }

  bulkPreview(filter: Filter, selection: Selection): BulkPreview {
    return previewBulkLabel(this.project, filter.question, this.listed(filter, selection));
  }

  /** Of the label column, the commonest first. */
  private get allColumnValues(): ColumnValue[] {
    const { table } = this.project;
    return this.knownColumnValues([table, table.postsVersion], () =>
      new LabelColumn(table).values.toSorted((a, b) => b.posts - a.posts),
    );
  }

  /** Every value that is in use, and the commonest of the others. `leftOut` counts the rest. */
  columnValues(): { values: ColumnValueView[]; leftOut: number } {
    const map = this.project.labelling.columnMap ?? {};
    const all = this.allColumnValues.map((value) => ({ ...value, used: meaningOf(map, value.value) }));
    const others = all.filter(({ used }) => used === undefined);
    const values = [...all.filter(({ used }) => used !== undefined), ...others.slice(0, MAX_COLUMN_VALUES)];
    return { values, leftOut: all.length - values.length };
  }

  /** While the label column is in use, the posts whose value in it has not been given a meaning. */
  postsWithUnusedValue(): number {
    const { columnMap } = this.project.labelling;
    return columnMap ? sum(unusedValues(this.allColumnValues, columnMap).map(({ posts }) => posts)) : 0;
  }

  async file(): Promise<Blob> {
    const { table, labelling } = this.project;
    return (await import('../../core/labels/exchange')).writeLabels(table, labelling.annotators);
  }
}
