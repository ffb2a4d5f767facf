/** What the page can do with a project's codebooks. A change resolves once it is stored, or the failure reported. */
import { proxyMarker } from 'comlink';
import { withContext } from '../../core/basics/errors';
import { readCodebook, writeCodebook } from '../../core/codebook/codebook-file';
import { type CodebookDraft, freeCodebookId } from '../../core/codebook/draft';
import { projectLabels } from '../../core/codebook/project-labels';
import { codebookOf } from '../../core/definitions/codebook';
import { examplesFor, storedExample } from '../../core/definitions/codebook-model';
import type { Confusion } from '../../core/metrics/classification';
import {
  addCodebook,
  changeCodebook,
  codebookIn,
  createCodebook,
  deleteCodebook,
  draftFromColumn,
  draftFromThemes,
  postsLosingLabels,
} from '../../core/session/codebook-edits';
import type { Edit } from '../../core/session/history';
import { type GivenFile, inputOf } from '../given-files';
import type { OpenProject } from '../open-project';

export interface CodebookView {
  /** The different posts that the model in use has learnt from, and how many came with the codebook's file. */
  examples: number;
  fromFile: number;
  /** Of the project's own labels, each by a fit that left it out. */
  confusion?: Confusion;
  hasNoModel: boolean;
}

export class Codebooks {
  readonly [proxyMarker] = true;

  constructor(private readonly shown: OpenProject) {}

  /** Undefined where the codebook has just been deleted, or its project closed. */
  view(id: string): CodebookView | undefined {
    const question = this.shown.current?.project.table.questions.find((known) => known.id === id);
    const codebook = question && codebookOf(question);
    if (!codebook) return undefined;
    const { model, examples, hasNoModel = false } = codebook;
    return {
      examples: model?.examples ?? examples.length,
      fromFile: examples.length,
      confusion: model?.confusion,
      hasNoModel,
    };
  }

  draftFromColumn(column: string): ReturnType<typeof draftFromColumn> {
    return draftFromColumn(this.shown.session.project, column);
  }

  draftFromThemes(): CodebookDraft {
    return draftFromThemes(this.shown.session.project);
  }

  /** Resolves to the new question's id. With `column`, its cells become people's labels. */
  create(draft: CodebookDraft, column?: string): Promise<string> {
    return this.add(() => createCodebook(this.shown.session.project, draft, column));
  }

  /** Resolves to the new question's id. */
  open(given: GivenFile): Promise<string> {
    const { project } = this.shown.session;
    return this.add(async (id) => {
      const codebook = await readCodebook(inputOf(given), id).catch((error: unknown) => {
        throw withContext(`Cannot open ${given.file.name}`, error);
      });
      return addCodebook(project, codebook);
    });
  }

  /** With no draft, it counts what deleting the codebook would lose. */
  postsLosingLabels(id: string, draft?: CodebookDraft): number {
    return postsLosingLabels(this.shown.session.project, id, draft);
  }

  change(id: string, draft: CodebookDraft): Promise<boolean> {
    const { session } = this.shown;
    return session.edit(() => changeCodebook(session.project, id, draft));
  }

  delete(id: string): Promise<boolean> {
    const { session } = this.shown;
    return session.edit(() => deleteCodebook(session.project, id));
  }

  /** Tries again after a failure. */
  async relearn(id: string): Promise<void> {
    const { session } = this.shown;
    session.ask(id);
    await session.codebooks.notice(true);
  }

  /** With `isLearnt`, the file holds the examples that the model has learnt from. */
  async file(id: string, isLearnt: boolean): Promise<Blob> {
    const { project, encoders } = this.shown.session;
    const codebook = codebookIn(project, id);
    const guideline = project.labelling.guidelines[id] ?? codebook.guideline;
    const examples = isLearnt
      ? await examplesFor(codebook, projectLabels(project.table, codebook).labelled, encoders)
      : [];
    return writeCodebook({ ...codebook, guideline, examples: examples.map(storedExample) });
  }

  private async add(build: (id: string) => Edit | Promise<Edit>): Promise<string> {
    const { session } = this.shown;
    let id = '';
    await session.edit(() => {
      id = freeCodebookId(session.project.table.questions);
      return build(id);
    });
    return id;
  }
}
