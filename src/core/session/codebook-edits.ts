/** The edits that make, change and delete a codebook. */
import { InputError, withContext } from '../basics/errors';
import { keepRows, rowsUpTo } from '../basics/lists';
import { readCodeColumn } from '../codebook/code-column';
import { blankCodebook, type CodebookDraft, draftCodes, freeCodebookId, reviseCodebook } from '../codebook/draft';
import { codebookOf } from '../definitions/codebook';
import { type Codebook, codebookInfo } from '../definitions/codebook-model';
import { COLUMN_ANNOTATOR } from '../labels/column';
import type { Project } from '../project/project';
import type { Annotations } from '../questions/annotation';
import { packAnnotations } from '../questions/annotation-column';
import { CODE_COUNT, MAX_CODE_LENGTH, newCodes } from '../questions/codes';
import { classesIn, mapLabel } from '../questions/question';
import { cellReader } from '../table/columns';
import { themesOf } from '../themes/definition';
import type { ProjectChange } from './changes';
import type { Edit } from './history';
import { removalOf } from './question-edits';

export function codebookIn({ table }: Project, id: string): Codebook {
  const question = table.questions.find((known) => known.id === id);
  const codebook = question && codebookOf(question);
  if (!codebook) throw new InputError('That codebook is no longer in the project.');
  return codebook;
}

/** A question's title tells it from the others in a list, so a second one gets a number. */
function withFreeTitle({ table }: Project, codebook: Codebook): Codebook {
  const isTaken = (title: string): boolean =>
    table.questions.some((question) => question.id !== codebook.id && question.title === title);
  let { title } = codebook;
  for (let number = 2; isTaken(title); number++)
    title = `${codebook.title.slice(0, MAX_CODE_LENGTH.name - 5)} (${number})`;
  return { ...codebook, title };
}

export function addCodebook(project: Project, codebook: Codebook, ...more: ProjectChange[]): Edit {
  const definition = withFreeTitle(project, codebook);
  return {
    title: `adding the codebook ${definition.title}`,
    changes: [{ kind: 'question', id: definition.id, definition }, ...more],
  };
}

function columnOf({ table }: Project, column: string): ReturnType<typeof readCodeColumn> {
  try {
    const found = readCodeColumn(table.size, cellReader(table, column));
    if (found.names.length < CODE_COUNT.min) throw new InputError('it has fewer than two different labels.');
    return found;
  } catch (error) {
    throw withContext(`The column “${column}” cannot start a codebook`, error);
  }
}

/** `sizes` counts the posts with each of the draft's codes. */
export function draftFromColumn(project: Project, column: string): { draft: CodebookDraft; sizes: number[] } {
  const { names, sizes, isMultiLabel } = columnOf(project, column);
  return {
    draft: { title: column.slice(0, MAX_CODE_LENGTH.name), isMultiLabel, codes: draftCodes(newCodes(names)) },
    sizes,
  };
}

/** The themes that are not hidden, each with its words as the description. */
export function draftFromThemes({ table }: Project): CodebookDraft {
  const themes = (themesOf(table)?.themes ?? []).filter(({ isHidden }) => !isHidden).slice(0, CODE_COUNT.max);
  if (themes.length === 0) throw new InputError('Find the themes first.');
  const codes = draftCodes(newCodes(themes.map(({ name }) => name))).map((code, at) => ({
    ...code,
    description: themes[at].words.join(', ').slice(0, MAX_CODE_LENGTH.description),
  }));
  return { title: 'Codes', isMultiLabel: false, codes };
}

/** With `column`, the draft is one that `draftFromColumn` gave, and the column's cells become people's labels. */
export function createCodebook(project: Project, draft: CodebookDraft, column?: string): Edit {
  const { table } = project;
  const id = freeCodebookId(table.questions);
  if (column === undefined) return addCodebook(project, reviseCodebook(blankCodebook(id), draft).codebook);
  const { names, isMultiLabel, labelOf } = columnOf(project, column);
  const ofColumn = blankCodebook(id, newCodes(names), isMultiLabel);
  const { codebook, classMap } = reviseCodebook(ofColumn, draft);
  const at = Date.now();
  const rows = keepRows(rowsUpTo(table.size), (row) => labelOf(row) !== undefined);
  const lists = new Map(
    Array.from(new Set(rows.map((row) => labelOf(row) as number)), (label): [number, Annotations] => {
      const answer = mapLabel(label, codebookInfo(ofColumn), codebookInfo(codebook), classMap);
      return [label, answer === undefined ? [] : [{ answer, by: COLUMN_ANNOTATOR, at, queue: 'file' }]];
    }),
  );
  return addCodebook(project, codebook, {
    kind: 'annotations',
    question: id,
    handles: Float64Array.from(rows, (row) => table.posts.handle(row)),
    annotations: packAnnotations(rows.length, (i) => lists.get(labelOf(rows[i]) as number) as Annotations),
  });
}

export function changeCodebook(project: Project, id: string, draft: CodebookDraft): Edit | undefined {
  const earlier = codebookIn(project, id);
  const { codebook, classMap } = reviseCodebook(earlier, draft);
  const isSame = JSON.stringify(codebookInfo(codebook)) === JSON.stringify(codebookInfo(earlier));
  if (isSame && classMap.every((place, old) => place === old)) return undefined;
  return {
    title: `the change to the codebook ${earlier.title}`,
    changes: [{ kind: 'question', id, definition: withFreeTitle(project, codebook), classMap }],
  };
}

/** How many posts would lose a code that people gave them, or, with no draft, all their labels. */
export function postsLosingLabels(project: Project, id: string, draft?: CodebookDraft): number {
  const { table } = project;
  const labels = table.labels(id);
  if (!draft) return keepRows(table.rows, (row) => labels.decision(row) !== undefined).length;
  const { question } = labels;
  const { codebook, classMap } = reviseCodebook(codebookIn(project, id), draft);
  const revised = codebookInfo(codebook);
  const isLost = (label: number): boolean =>
    mapLabel(label, question, revised, classMap) === undefined ||
    classesIn(question, label).some((old) => classMap[old] < 0);
  return keepRows(table.rows, (row) =>
    labels.annotations(row).some(({ answer }) => typeof answer === 'number' && isLost(answer)),
  ).length;
}

export const deleteCodebook = (project: Project, id: string): Edit => ({
  title: `deleting the codebook ${codebookIn(project, id).title}`,
  changes: removalOf(id),
});
