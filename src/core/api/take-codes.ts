/** Takes a table's label column as people's codes. */
import { InputError, withContext } from '../basics/errors';
import type { Row } from '../basics/identifiers';
import { type CodeColumn, readCodeColumn } from '../codebook/code-column';
import { FIRST_CODEBOOK_ID } from '../codebook/draft';
import { type Decision, exportedAnnotations, QUEUES } from '../questions/annotation';
import { CODE_COUNT, foldedName } from '../questions/codes';
import { classNamed, mapLabel, NO_CLASSES, type Question, type QuestionModel } from '../questions/question';
import { cellReader, readerOf } from '../table/columns';
import type { Labels } from '../table/labels';
import type { PostTable } from '../table/table';
import type { LabelOptions, TaskOptions } from './options';

const COLUMN_NAMES = ['label', 'labels', 'code', 'codes'];

interface TableCodes extends Omit<CodeColumn, 'labelOf'> {
  answerOf(row: Row): Decision | undefined;
}

/** Unless the user has chosen the column, its name comes first, since codes can look like anything. */
export function codeColumnOf(table: PostTable, { labelColumn, labelMap = {} }: LabelOptions = {}): TableCodes {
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
  const codeAt = (row: Row): string => (isCode(row) ? codeOf(cellOf(row)) : '');
  const saysNone = (row: Row): boolean => questionOf(row) !== '' && codeAt(row) === NO_CLASSES;
  // With one code a post, those words can only be a code's name.
  const { isMultiLabel } = readCodeColumn(table.size, (row) => (saysNone(row) ? '' : codeAt(row)));
  const { labelOf, ...column } = readCodeColumn(table.size, (row) =>
    isMultiLabel && saysNone(row) ? '[]' : codeAt(row),
  );
  if (column.names.length === 0) throw new InputError('it has no codes in a column called "label".');
  const isIrrelevant = (row: Row): boolean => questionOf(row) === FIRST_CODEBOOK_ID && cellOf(row) === 'irrelevant';
  return { ...column, answerOf: (row) => (isIrrelevant(row) ? 'irrelevant' : labelOf(row)) };
}

/**
 * Gives each label to the row that counts for its post. A file that "Export labels" wrote has a line for each of a
 * post's annotations, oldest first, and they decide its label as they did in the project.
 */
export function giveCodes(table: PostTable, labels: Labels, answerOf: TableCodes['answerOf']): void {
  const [queueOf, nameOf, idOf, sourceRowOf] = ['moodline_queue', 'moodline_by', 'moodline_by_id', 'row'].map((name) =>
    cellReader(table, name),
  );
  const firstLines = new Map<string, Row>();
  for (let line = 0; line < table.size; line++) {
    const answer = answerOf(line);
    if (answer === undefined) continue;
    const counted = table.countedRows.firstWithSameId(line);
    const queue = QUEUES.find((known) => known === queueOf(line));
    if (!queue) {
      if (labels.annotations(counted).length === 0) labels.setAnnotations(counted, exportedAnnotations(answer));
      continue;
    }
    const post = [table.posts.id(line), sourceRowOf(line), table.posts.firstCopy(line)].join();
    const row = firstLines.get(post) ?? counted;
    firstLines.set(post, row);
    labels.setAnnotations(row, [
      ...labels.annotations(row),
      { answer, by: idOf(line) || nameOf(line), at: line, queue },
    ]);
  }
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
    const { names, isMultiLabel, answerOf } = codeColumnOf(table, options);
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
    giveCodes(table, labels, (row) => {
      const answer = answerOf(row);
      return typeof answer === 'number' ? mapLabel(answer, ofColumn, question, places) : answer;
    });
  } catch (error) {
    throw withContext(`Cannot take the codes of ${table.sources[0].name}`, error);
  }
}
