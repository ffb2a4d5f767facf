/** Takes a table's label column as people's codes. */
import { InputError, withContext } from '../basics/errors';
import type { Row } from '../basics/identifiers';
import { type CodeColumn, readCodeColumn } from '../codebook/code-column';
import { FIRST_CODEBOOK_ID } from '../codebook/draft';
import { exportedAnnotations } from '../questions/annotation';
import { CODE_COUNT, foldedName } from '../questions/codes';
import { classNamed, mapLabel, type Question, type QuestionModel } from '../questions/question';
import { cellReader, readerOf } from '../table/columns';
import type { PostTable } from '../table/table';
import type { LabelOptions, TaskOptions } from './options';

const COLUMN_NAMES = ['label', 'labels', 'code', 'codes'];

/** Unless the user has chosen the column, its name comes first, since codes can look like anything. */
export function codeColumnOf(table: PostTable, { labelColumn, labelMap = {} }: LabelOptions = {}): CodeColumn {
  const cellOf = readerOf(table, ({ columns, roles }) => {
    const named = COLUMN_NAMES.map((name) => columns.map(foldedName).indexOf(name)).find((at) => at >= 0);
    return labelColumn === undefined ? (named ?? roles.label) : roles.label;
  });
  // A file that "Export labels" wrote also holds skips, and the answers to other questions.
  const questionOf = cellReader(table, 'moodline_question');
  const isCode = (row: Row): boolean =>
    questionOf(row) === '' || (questionOf(row) === FIRST_CODEBOOK_ID && !/^(?:skipped|irrelevant)$/.test(cellOf(row)));
  const meanings = new Map(Object.entries(labelMap).map(([label, name]) => [foldedName(label), name]));
  const codeOf = (cell: string): string => meanings.get(foldedName(cell)) ?? cell;
  const column = readCodeColumn(table.size, (row) => (isCode(row) ? codeOf(cellOf(row)) : ''));
  if (column.names.length === 0) throw new InputError('it has no codes in a column called "label".');
  return column;
}

/** The model gives each of `names` no probability. */
function withUnlearntClasses(question: Question, names: readonly string[]): Question {
  const { version, answer } = question.model as QuestionModel;
  const zeros = names.map(() => 0);
  return {
    ...question,
    classes: [...question.classes, ...names],
    model: {
      version,
      answer: async (texts, context) =>
        (await answer(texts, context)).map((known) => (Array.isArray(known) ? [...known, ...zeros] : known)),
    },
  };
}

/** A code that the codebook lacks becomes a class of the table's question, so that its posts count as misses. */
export function takeCodes(table: PostTable, learnt: Question, options: LabelOptions & TaskOptions): void {
  try {
    const { names, isMultiLabel, labelOf } = codeColumnOf(table, options);
    if (isMultiLabel && !learnt.isMultiLabel)
      throw new InputError('some rows have several codes, and the codebook gives a post one.');
    const unknown = names.filter((name) => classNamed(learnt, name) < 0);
    if (unknown.length === names.length || learnt.classes.length + unknown.length > CODE_COUNT.max)
      throw new InputError(
        `its labels (${unknown.join(', ')}) are not among the codes (${learnt.classes.join(', ')}).`,
      );
    if (unknown.length > 0) options.onWarning?.(`the codebook lacks, and so never gives: ${unknown.join(', ')}.`);
    const question = withUnlearntClasses(learnt, unknown);
    const labels = table.define(question);
    const ofColumn = { ...question, classes: names, isMultiLabel };
    const places = names.map((name) => classNamed(question, name));
    for (const row of table.rows) {
      const label = labelOf(row);
      if (label !== undefined)
        labels.setAnnotations(row, exportedAnnotations(mapLabel(label, ofColumn, question, places) as number));
    }
  } catch (error) {
    throw withContext(`Cannot take the codes of ${table.sources[0].name}`, error);
  }
}
