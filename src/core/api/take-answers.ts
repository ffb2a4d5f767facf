/** Takes a table's label column as people's answers to a question other than sentiment. */

import { InputError } from '../basics/errors';
import { parseAnswer } from '../labels/answer-text';
import { COLUMN_ANNOTATOR } from '../labels/column';
import type { Annotations, Answer } from '../questions/annotation';
import { labelOfClasses, type Question } from '../questions/question';
import { readerOf } from '../table/columns';
import type { PostTable } from '../table/table';
import { labelMapOf } from './check-options';
import type { Host } from './host';
import type { LabelOptions } from './options';

const MEANS_YES = /^(?:1|true|y|sarcastic|sarcasm|ironic|irony|offensive)$/;
const MEANS_NO = /^(?:0|false|n|(?:not|non)[ _-]?(?:sarcastic|sarcasm|ironic|irony|offensive))$/;
const SHOWN_CHARACTERS = 30;

/** `meanings` gives a class for some labels, in lower case. Undefined where the cell is unclear. */
function answerOfCell(question: Question, cell: string, meanings: Map<string, string>): Answer | undefined {
  const { classes, isMultiLabel, noneClass } = question;
  const exact = meanings.has(cell) ? undefined : parseAnswer(question, cell);
  if (exact !== undefined) return exact;
  const labels = isMultiLabel ? cell.split(/[,;|[\]'"]/).map((label) => label.trim()) : [cell];
  const indexes = labels
    .filter((label) => label !== '' && !(isMultiLabel && label === 'none'))
    .map((label) => {
      const guess =
        noneClass === undefined ? label : MEANS_YES.test(label) ? 'yes' : MEANS_NO.test(label) ? 'no' : label;
      return classes.findIndex((name) => name.toLowerCase() === (meanings.get(label) ?? guess).toLowerCase());
    });
  return indexes.includes(-1) ? undefined : labelOfClasses(question, indexes);
}

/** A row with an empty cell gets no label. */
export function takeAnswers(host: Host, table: PostTable, question: Question, { labelMap }: LabelOptions): void {
  const given = Object.entries(labelMapOf(host.spell('labelMap'), labelMap, question.classes));
  const meanings = new Map(given.map(([label, name]) => [label.toLowerCase(), name]));
  const cellOf = readerOf(table, ({ roles }) => roles.label);
  const labels = table.labels(question.id);
  const at = Date.now();
  const known = new Map<string, Annotations>();
  function annotationsOf(cell: string): Annotations {
    const answer = answerOfCell(question, cell, meanings);
    if (answer !== undefined) return [{ answer, by: COLUMN_ANNOTATOR, at, queue: 'file' }];
    throw new InputError(
      `It is not clear what the label "${cell.slice(0, SHOWN_CHARACTERS)}" means. The classes are ${question.classes.join(', ')}; give others' meanings with ${host.spell('labelMap')}.`,
    );
  }
  for (let row = 0; row < table.size; row++) {
    const cell = cellOf(row).trim().toLowerCase();
    if (cell === '') continue;
    if (!known.has(cell)) known.set(cell, annotationsOf(cell));
    labels.setAnnotations(row, known.get(cell) as Annotations);
  }
  if (known.size === 0) throw new InputError(`Found no labels. Name their column with ${host.spell('labelColumn')}.`);
}
