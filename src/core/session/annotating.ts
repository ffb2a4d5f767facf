/** The edits by which people give and take back labels. */
import { InputError } from '../basics/errors';
import { count, counted } from '../basics/format';
import type { Handle, Row, Rows } from '../basics/identifiers';
import { keepRows, rowsUpTo } from '../basics/lists';
import type { Project } from '../project/project';
import {
  type Annotation,
  type Annotations,
  isBulk,
  isByHand,
  isRemovableBy,
  withAnnotation,
} from '../questions/annotation';
import { labelCount, type QuestionInfo } from '../questions/question';
import { annotationsChange } from './changes';
import type { Edit } from './history';

export function rowOfHandle({ table }: Project, handle: Handle): Row {
  const row = table.posts.rowOf(handle);
  if (row === undefined) throw new InputError('That post is no longer in the project.');
  return row;
}

const nameOfRow = ({ table }: Project, row: Row): string => `row ${count(table.posts.sourceRow(row))}`;

/** Posts that share a list of annotations go on sharing one, so that a bulk label takes little memory. */
function sharing(revise: (annotations: Annotations) => Annotations): (annotations: Annotations) => Annotations {
  const revised = new Map<Annotations, Annotations>();
  return (annotations) =>
    revised.get(annotations) ?? (revised.set(annotations, revise(annotations)).get(annotations) as Annotations);
}

/** A class may have been removed since the answer was drafted. Among several classes, it is then left out. */
function fittingAnnotation(question: QuestionInfo, annotation: Annotation): Annotation {
  const { answer } = annotation;
  if (typeof answer === 'string' || answer < labelCount(question)) return annotation;
  if (!question.isMultiLabel) throw new InputError('That class is no longer in the question.');
  return { ...annotation, answer: answer % labelCount(question) };
}

/** Undefined where the post already has that annotation, as when it is given again after a reload. */
export function labelPost(project: Project, question: string, handle: Handle, given: Annotation): Edit | undefined {
  const row = rowOfHandle(project, handle);
  const labels = project.table.labels(question);
  const annotation = fittingAnnotation(labels.question, given);
  const old = labels.annotations(row);
  const annotations = withAnnotation(old, annotation);
  if (annotations === old) return undefined;
  return {
    title: `the label of ${nameOfRow(project, row)}`,
    changes: [annotationsChange(project, question, [row], () => annotations)],
    queued: { question, queue: annotation.queue, handle, note: annotation.note ?? '' },
  };
}

/** Takes back what a person set with the model's answer in view. Their answers in queues stay. */
export function removeOverride(project: Project, question: string, handle: Handle, by: string): Edit | undefined {
  const row = rowOfHandle(project, handle);
  const isRemoved = (annotation: Annotation): boolean => isRemovableBy(by, annotation);
  if (!project.table.labels(question).annotations(row).some(isRemoved)) return undefined;
  return {
    title: `removing the label of ${nameOfRow(project, row)}`,
    changes: [annotationsChange(project, question, [row], (all) => all.filter((annotation) => !isRemoved(annotation)))],
  };
}

/** Those of `rows` that a bulk label would go to: it spares every post that someone labelled by hand. */
function rowsForBulkLabel({ table }: Project, question: string, rows: Rows): Rows {
  const labels = table.labels(question);
  return keepRows(rows, (row) => !labels.annotations(row).some(isByHand));
}

export function labelInBulk(
  project: Project,
  question: string,
  listed: Rows,
  annotation: Annotation,
): Edit | undefined {
  const rows = rowsForBulkLabel(project, question, listed);
  if (rows.length === 0) return undefined;
  const revise = sharing((all) =>
    withAnnotation(
      all.filter((other) => !isBulk(other)),
      annotation,
    ),
  );
  return { title: counted(rows.length, 'bulk label'), changes: [annotationsChange(project, question, rows, revise)] };
}

function rowsWithBulkLabel({ table }: Project, question: string, rows: Rows): Rows {
  const labels = table.labels(question);
  return labels.hasAnnotations ? keepRows(rows, (row) => labels.annotations(row).some(isBulk)) : new Uint32Array();
}

export function removeBulkLabels(project: Project, question: string, listed: Rows): Edit | undefined {
  const rows = rowsWithBulkLabel(project, question, listed);
  if (rows.length === 0) return undefined;
  const revise = sharing((all) => all.filter((annotation) => !isBulk(annotation)));
  return {
    title: `removing ${counted(rows.length, 'bulk label')}`,
    changes: [annotationsChange(project, question, rows, revise)],
  };
}

/** What a bulk label for some listed posts would do. */
export interface BulkPreview {
  listed: number;
  /** The listed posts that it would go to. The others are labelled by hand. */
  labelled: number;
  /** Of those, the posts whose bulk label it would replace, and those whose label from the file it would overrule. */
  replaced: number;
  overruled: number;
  /** The bulk labels that there are to remove. */
  removable: { listed: number; all: number };
}

export function previewBulkLabel(project: Project, question: string, listed: Rows): BulkPreview {
  const labels = project.table.labels(question);
  const rows = rowsForBulkLabel(project, question, listed);
  const countBulk = (among: Rows): number => rowsWithBulkLabel(project, question, among).length;
  const replaced = countBulk(rows);
  return {
    listed: listed.length,
    labelled: rows.length,
    replaced,
    overruled: keepRows(rows, (row) => labels.decision(row) !== undefined).length - replaced,
    removable: { listed: countBulk(listed), all: countBulk(rowsUpTo(project.table.size)) },
  };
}

export const editGuideline = (question: string, guideline: string): Edit => ({
  title: 'the change to the guideline',
  changes: [{ kind: 'guideline', question, guideline }],
  mergeKey: `guideline ${question}`,
});
