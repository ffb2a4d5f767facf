/** Some of a project's posts as a small project, for several people to label. */
import { InputError } from '../basics/errors';
import type { Row, Rows } from '../basics/identifiers';
import { groupBy, keepRows } from '../basics/lists';
import { isoTime } from '../basics/time';
import { codebookOf } from '../definitions/codebook';
import type { Codebook } from '../definitions/codebook-model';
import { questionOfDefinition } from '../definitions/registry';
import { randomOrder } from '../labels/random-queue';
import type { NewPost } from '../posts/chunk';
import { NOTE } from '../posts/notes';
import { plainSource } from '../posts/source';
import { STATUS } from '../questions/resolve';
import { cellReader } from '../table/columns';
import { PostTable } from '../table/table';
import { FIRST_LABELLING, type LabellingBatch, newProject, type Project } from './project';
import { FIRST_VIEW } from './view';

/** The posts of all a question's batches. */
export function rowsOfBatches({ table, labelling }: Project, question: string): Row[] {
  const handles = labelling.batches.flatMap((batch) => (batch.question === question ? batch.handles : []));
  return [...new Set(handles)].flatMap((handle) => table.posts.rowOf(handle) ?? []);
}

/** The next batch: a random draw from `rows`, without copies and without the posts of earlier batches. */
export function drawBatch(project: Project, question: string, rows: Rows, size: number): LabellingBatch {
  const { table, labelling } = project;
  const { posts } = table;
  const labels = table.labels(question);
  const handedOut = new Set(rowsOfBatches(project, question));
  const open = keepRows(
    rows,
    (row) => labels.modelStatus(row) !== STATUS.unanswered && labels.answerRow(row) === row && !handedOut.has(row),
  );
  if (open.length === 0) throw new InputError('The filters leave no post that is not in a batch already.');
  const number = Math.max(0, ...labelling.batches.map((batch) => batch.number)) + 1;
  const drawn = randomOrder(table, labelling.seed + number, open).slice(0, size);
  return { number, question, handles: drawn.map((row) => posts.handle(row)).sort((a, b) => a - b) };
}

function blindPost(table: PostTable, row: Row, moreCells: string[]): NewPost {
  const id = table.posts.id(row);
  const text = table.text(row);
  const time = table.time(row);
  return {
    row: table.posts.sourceRow(row),
    cells: [id, Number.isNaN(time) ? '' : isoTime(time), text, ...moreCells],
    id,
    text,
    time,
    picture: table.posts.picture(row),
    notes: table.notes(row) & NOTE.fromPicture,
  };
}

/** It carries no label, no score and no other column than the question's subject, so that each person answers blind. */
export function projectOfBatch(project: Project, { number, question, handles }: LabellingBatch): Project {
  const { posts, questions } = project.table;
  const table = new PostTable([], questions);
  const { subjectColumn } = project.table.labels(question).question;
  const moreColumns = subjectColumn === undefined ? [] : [subjectColumn];
  const readers = moreColumns.map((name) => cellReader(project.table, name));
  const pictures = new Map<string, Blob>();
  const rows = handles.toSorted((a, b) => a - b).flatMap((handle) => posts.rowOf(handle) ?? []);
  for (const [source, sourceRows] of groupBy(rows, (row) => posts.source(row))) {
    const blind = sourceRows.map((row) =>
      blindPost(
        project.table,
        row,
        readers.map((cellOf) => cellOf(row)),
      ),
    );
    for (const { picture = '' } of blind) {
      const file = project.pictures.get(picture);
      if (file) pictures.set(picture, file);
    }
    const roles = { id: 0, time: 1, text: 2 };
    table.append(
      { ...plainSource(source.name, ['id', 'time', 'text', ...moreColumns], roles), rows: blind.length },
      blind,
    );
  }
  // This stores the question's classes with the batch.
  const codebook = codebookOf(table.labels(question).question);
  // A model and its examples would tell of people's labels, and need an encoder that the batch can do without.
  if (codebook)
    table.define(questionOfDefinition({ ...codebook, examples: [], model: undefined, hasNoModel: true } as Codebook));
  const { guidelines, seed } = project.labelling;
  const batch = { number, question, handles: Array.from(table.rows, (row) => table.posts.handle(row)) };
  return newProject(`${project.name}, batch ${number}`, {
    table,
    pictures,
    model: { choice: 'fast' },
    view: { ...FIRST_VIEW, question, zone: project.view.zone },
    labelling: { ...FIRST_LABELLING, guidelines, seed, batches: [batch], isBatch: true },
  });
}
