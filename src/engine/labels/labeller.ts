/** Every way to give, take back and merge people's labels. A call resolves once its change is stored, or the failure reported. */
import { proxyMarker } from 'comlink';
import type { Handle } from '../../core/basics/identifiers';
import { rowsUpTo } from '../../core/basics/lists';
import type { Annotator } from '../../core/labels/annotators';
import type { ColumnMap } from '../../core/labels/column';
import { drawBatch, projectOfBatch } from '../../core/project/batch';
import type { Annotation, Queue } from '../../core/questions/annotation';
import { editGuideline, labelInBulk, labelPost, removeBulkLabels, removeOverride } from '../../core/session/annotating';
import type { Edit } from '../../core/session/history';
import type { MergeResult } from '../../core/session/merging';
import type { ProjectSession } from '../../core/session/project-session';
import type { Filter, Selection } from '../../core/table/select';
import { type GivenFile, inputOf } from '../given-files';
import type { OpenProject } from '../open-project';

export class Labeller {
  readonly [proxyMarker] = true;

  constructor(private readonly shown: OpenProject) {}

  /** Notes in the project what a person is called. */
  async name({ id, name }: Annotator): Promise<void> {
    const { session } = this.shown;
    if (session.project.labelling.annotators[id] !== name)
      await session.amendLabelling(({ annotators }) => ({ annotators: { ...annotators, [id]: name } }));
  }

  /** Resolves to whether it is stored. */
  give(annotator: Annotator, question: string, handle: Handle, annotation: Annotation): Promise<boolean> {
    const { session } = this.shown;
    return this.editAs(annotator, session, () => labelPost(session.project, question, handle, annotation));
  }

  takeBack(question: string, handle: Handle, by: string): Promise<boolean> {
    const { session } = this.shown;
    return session.edit(() => removeOverride(session.project, question, handle, by));
  }

  giveListed(annotator: Annotator, filter: Filter, selection: Selection, annotation: Annotation): Promise<boolean> {
    const { session, queries } = this.shown.drawn;
    return this.editAs(annotator, session, () =>
      labelInBulk(session.project, filter.question, queries.listed(filter, selection), annotation),
    );
  }

  /** From the listed posts or, without a selection, from all. */
  removeBulkLabels(filter: Filter, selection?: Selection): Promise<boolean> {
    const { session, queries } = this.shown.drawn;
    return session.edit(() => {
      const rows = selection ? queries.listed(filter, selection) : rowsUpTo(session.project.table.size);
      return removeBulkLabels(session.project, filter.question, rows);
    });
  }

  async undoInQueue(question: string, queue: Queue): Promise<void> {
    await this.shown.session.undoInQueue(question, queue);
  }

  setGuideline(question: string, guideline: string): Promise<boolean> {
    return this.shown.session.edit(() => editGuideline(question, guideline));
  }

  /** With no map, the column's labels are taken out again. */
  takeColumn(columnMap: ColumnMap | undefined): Promise<boolean> {
    const title = columnMap ? "using the file's labels" : "taking out the file's labels";
    return this.shown.session.edit(() => ({ title, changes: [{ kind: 'column map', columnMap }] }));
  }

  /** Draws a new random batch from the filtered posts, and resolves to its number. */
  async drawBatch(filter: Filter, size: number): Promise<number> {
    const { session } = this.shown;
    let number = 0;
    await session.amendLabelling(({ batches }) => {
      const batch = drawBatch(session.project, filter.question, session.filtered.matchingRows(filter), size);
      number = batch.number;
      return { batches: [...batches, batch] };
    });
    return number;
  }

  /** A project file for other people. */
  async batchFile(question: string, number: number): Promise<Blob> {
    const { project } = this.shown.session;
    const batch = project.labelling.batches.find((drawn) => drawn.question === question && drawn.number === number);
    if (!batch) throw new Error(`There is no batch ${number}.`);
    return (await import('../../core/project/file')).writeProjectFile(projectOfBatch(project, batch));
  }

  /** `mayReplace` is how many labels the user has agreed to lose. */
  async merge(files: GivenFile[], mayReplace: number): Promise<MergeResult> {
    const { session } = this.shown;
    return (await import('../../core/session/merging')).mergeLabels(session, files.map(inputOf), mayReplace);
  }

  /** The outcome goes into the project's history of retrainings. */
  learn(question: string): Promise<boolean> {
    return this.shown.session.learnFromLabels(question);
  }

  /** Goes back to the learning before or, with `all`, to none. */
  unlearn(question: string, all: boolean): Promise<boolean> {
    return this.shown.session.unlearn(question, all);
  }

  /** Both changes take their turns at once, so that labels keep the order in which they were given. */
  private async editAs(annotator: Annotator, session: ProjectSession, build: () => Edit | undefined): Promise<boolean> {
    const [, isStored] = await Promise.all([this.name(annotator), session.edit(build)]);
    return isStored;
  }
}
