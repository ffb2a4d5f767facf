/** Every change that a person can make to a project, as plain data. Applying some gives the changes that undo them. */

import type { Handle, Row } from '../basics/identifiers';
import { type ModelSetting, scoresAlike } from '../ensemble/model-setting';
import { type ColumnMap, takeLabelColumn } from '../labels/column';
import { type Adaptation, NO_ADAPTATION } from '../learn/adaptation';
import { correctionOf } from '../learn/adaptive';
import type { PictureAnalysis } from '../posts/picture-analysis';
import type { Source } from '../posts/source';
import type { LabellingBatch, Project } from '../project/project';
import { type RemovedSources, removeSources, restoreSources } from '../project/remove-sources';
import { markRepeats, type OnRelabel } from '../project/repeats';
import { rereadSources } from '../project/reread';
import type { Annotations } from '../questions/annotation';
import { type PackedAnnotations, packAnnotations, unpackAnnotations } from '../questions/annotation-column';
import type { ReportSettings } from '../report/settings';
import { applyQuestionChange, type QuestionChange } from './question-change';

export type ProjectChange =
  | { kind: 'annotations'; question: string; handles: Float64Array; annotations: PackedAnnotations }
  | { kind: 'guideline'; question: string; guideline?: string }
  | QuestionChange
  | { kind: 'batches'; question: string; batches: LabellingBatch[] }
  | ({ kind: 'exclusions' } & Pick<Project, 'exclusions'>)
  | { kind: 'report'; settings: ReportSettings }
  | { kind: 'column map'; columnMap?: ColumnMap }
  | { kind: 'picture'; handle: Handle; analysis: PictureAnalysis }
  | ({ kind: 'learning'; question: string } & Pick<Adaptation, 'models' | 'history'>)
  | { kind: 'model'; setting: ModelSetting }
  | { kind: 'reading'; sources: [index: number, source: Source][] }
  | { kind: 'remove sources'; indexes: number[] }
  | ({ kind: 'restore sources' } & RemovedSources);

export function annotationsChange(
  { table }: Project,
  question: string,
  rows: ArrayLike<Row>,
  revise: (annotations: Annotations, row: Row) => Annotations,
): ProjectChange {
  const labels = table.labels(question);
  return {
    kind: 'annotations',
    question,
    handles: Float64Array.from(rows).map((row) => table.posts.handle(row)),
    annotations: packAnnotations(rows.length, (i) => revise(labels.annotations(rows[i]), rows[i])),
  };
}

export const adaptationOf = ({ adaptations }: Project, question: string): Adaptation =>
  adaptations[question] ?? NO_ADAPTATION;

/** The one place where a project's learning, and the labels that follow from it, are replaced. */
export function setAdaptation(project: Project, question: string, adaptation: Adaptation): void {
  const labels = project.table.labels(question);
  const inUse = adaptation.models.at(-1);
  if (inUse !== adaptationOf(project, question).models.at(-1))
    labels.setCorrection(correctionOf(labels.question, inUse));
  project.adaptations = { ...project.adaptations, [question]: adaptation };
}

/** What was learnt on top of a question's model goes once the table has dropped it. Gives the changes that bring it back. */
function unlearn(project: Project, { id }: QuestionChange): ProjectChange[] {
  const { [id]: adaptation, ...others } = project.adaptations;
  if (project.table.asked.some(({ question, correction }) => question.id === id && correction)) return [];
  project.adaptations = others;
  if (!adaptation?.models.length) return [];
  return [{ kind: 'learning', question: id, models: adaptation.models, history: adaptation.history }];
}

/** Replaces one question's batches. */
function applyBatches(project: Project, change: ProjectChange & { kind: 'batches' }): ProjectChange {
  const { labelling } = project;
  const before = labelling.batches.filter(({ question }) => question === change.question);
  const others = labelling.batches.filter((batch) => !before.includes(batch));
  project.labelling = { ...labelling, batches: [...others, ...change.batches] };
  return { ...change, batches: before };
}

/** A removed question's batches go with it, since a later question may get its id. Gives the changes that bring them back. */
function dropBatches(project: Project, { id }: QuestionChange): ProjectChange[] {
  const isAsked = project.table.asked.some(({ question }) => question.id === id);
  if (isAsked || !project.labelling.batches.some(({ question }) => question === id)) return [];
  return [applyBatches(project, { kind: 'batches', question: id, batches: [] })];
}

function applyAnnotations({ table }: Project, change: ProjectChange & { kind: 'annotations' }): ProjectChange {
  const { posts } = table;
  const labels = table.labels(change.question);
  let next = 0;
  const before = packAnnotations(change.handles.length, (i) => {
    // A live stream may have dropped the post since.
    const row = next < posts.size && posts.handle(next) === change.handles[i] ? next : posts.rowOf(change.handles[i]);
    if (row === undefined) return [];
    next = row + 1;
    const old = labels.annotations(row);
    labels.setAnnotations(row, unpackAnnotations(change.annotations, i));
    return old;
  });
  return { ...change, annotations: before };
}

/** Labels pass between a post and its repeats when the files change. This notes what they were, for undoing that. */
export class Relabelled {
  private readonly byQuestion = new Map<string, Map<Handle, Annotations>>();

  readonly note: OnRelabel = (question, handle, before) => {
    const posts = this.byQuestion.get(question) ?? new Map<Handle, Annotations>();
    if (!posts.has(handle)) posts.set(handle, before);
    this.byQuestion.set(question, posts);
  };

  /** They follow the change that puts the files back. */
  get reverse(): ProjectChange[] {
    return Array.from(this.byQuestion, ([question, posts]) => {
      const lists = [...posts.values()];
      const annotations = packAnnotations(lists.length, (at) => lists[at]);
      return { kind: 'annotations', question, handles: Float64Array.from(posts.keys()), annotations };
    });
  }
}

/**
 * Resolves to the changes that undo these. `onPosts` hears how far a new reading has come, and may throw to stop it; the
 * project is then as it was.
 */
export async function applyChanges(
  project: Project,
  changes: readonly ProjectChange[],
  onPosts: (posts: number) => unknown,
): Promise<ProjectChange[]> {
  const reverse: ProjectChange[] = [];
  for (const change of changes) {
    const relabelled = new Relabelled();
    const undoing = await applyChange(project, change, onPosts, relabelled.note);
    const dropped = change.kind === 'question' ? [...unlearn(project, change), ...dropBatches(project, change)] : [];
    reverse.unshift(undoing, ...relabelled.reverse, ...dropped);
  }
  return reverse;
}

async function applyChange(
  project: Project,
  change: ProjectChange,
  onPosts: (posts: number) => unknown,
  onRelabel: OnRelabel,
): Promise<ProjectChange> {
  const { table, labelling, model } = project;
  switch (change.kind) {
    case 'annotations':
      return applyAnnotations(project, change);
    case 'guideline': {
      const { [change.question]: guideline, ...others } = labelling.guidelines;
      const guidelines = change.guideline === undefined ? others : { ...others, [change.question]: change.guideline };
      project.labelling = { ...labelling, guidelines };
      return { ...change, guideline };
    }
    case 'question':
      return applyQuestionChange(project, change, onRelabel);
    case 'batches':
      return applyBatches(project, change);
    case 'exclusions': {
      const { exclusions } = project;
      project.exclusions = change.exclusions;
      table.touch();
      return { ...change, exclusions };
    }
    case 'report': {
      const settings = project.report;
      project.report = change.settings;
      return { ...change, settings };
    }
    case 'column map':
      takeLabelColumn(table, change.columnMap ?? {});
      project.labelling = { ...labelling, columnMap: change.columnMap };
      return { ...change, columnMap: labelling.columnMap };
    case 'picture': {
      const row = table.posts.rowOf(change.handle);
      const analysis = row === undefined ? undefined : table.pictures.get(row);
      if (row !== undefined) table.setPicture(row, change.analysis);
      return { ...change, analysis: analysis ?? change.analysis };
    }
    case 'learning': {
      const before = adaptationOf(project, change.question);
      setAdaptation(project, change.question, { ...before, models: change.models, history: change.history });
      return { ...change, models: before.models, history: before.history };
    }
    case 'model':
      if (!scoresAlike(model, change.setting)) table.sentiment.clearAnswers();
      project.model = change.setting;
      return { ...change, setting: model };
    case 'reading': {
      const reread = {
        table: await rereadSources(table, new Map(change.sources), onPosts),
        pictures: project.pictures,
      };
      if (labelling.columnMap) takeLabelColumn(reread.table, labelling.columnMap);
      await markRepeats(reread, onRelabel);
      project.table = reread.table;
      return { ...change, sources: change.sources.map(([index]) => [index, table.sources[index]]) };
    }
    case 'remove sources':
      return { kind: 'restore sources', ...(await removeSources(project, change.indexes, onRelabel)) };
    case 'restore sources':
      await restoreSources(project, change, onRelabel);
      return { kind: 'remove sources', indexes: change.sources.map(([index]) => index) };
  }
}

/** Whether a change replaces the table or its scores, so that nothing else may work on them meanwhile. */
export const replacesTable = ({ kind }: ProjectChange): boolean =>
  kind === 'model' || kind === 'reading' || kind === 'remove sources' || kind === 'restore sources';
