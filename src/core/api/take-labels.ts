import { InputError } from '../basics/errors';
import { keepRows } from '../basics/lists';
import { CLASSES } from '../basics/sentiment';
import { LabelColumn } from '../labels/column';
import type { CheckedPost } from '../labels/random-queue';
import { type Answer, describeAnswer } from '../questions/annotation';
import { hasSentimentClasses, NO_LABEL, type Question } from '../questions/question';
import { SENTIMENT } from '../questions/sentiment';
import type { PostTable } from '../table/table';
import { labelMapOf } from './check-options';
import type { Host } from './host';
import type { LabelOptions, TaskOptions } from './options';
import { takeAnswers } from './take-answers';
import { takeCodes } from './take-codes';

const LISTED = { values: 8, characters: 30 };

/** Takes the table's label column as people's labels. A row with an empty cell gets none. */
export function takeLabels(
  host: Host,
  table: PostTable,
  options: LabelOptions & TaskOptions,
  question = SENTIMENT,
): void {
  if (hasSentimentClasses(question)) takeSentiments(host, table, options, question);
  else if (question.codes) takeCodes(table, question, options);
  else takeAnswers(host, table, question, options);
}

function takeSentiments(host: Host, table: PostTable, options: LabelOptions & TaskOptions, question: Question): void {
  const given = labelMapOf(host.spell('labelMap'), options.labelMap, CLASSES);
  const column = new LabelColumn(table, given);
  const values = column.values.filter(({ answer }) => answer !== 'skipped');
  if (values.length === 0)
    throw new InputError(
      table.sources.some(({ roles }) => roles.label >= 0)
        ? 'The label column is empty.'
        : `Found no column of labels in ${table.sources[0].name}.`,
    );
  const unclear = values
    .filter(({ answer }) => answer === undefined)
    .slice(0, LISTED.values)
    .map(({ value }) => value.slice(0, LISTED.characters));
  if (unclear.length > 0)
    throw new InputError(
      `It is not clear what these labels mean: ${unclear.join(', ')}. Say so with ${host.spell('labelMap')}, as in "${unclear[0]}=${CLASSES[0]},…".`,
    );
  const mapped = Object.keys(given).map((label) => label.toLowerCase());
  if (values.every(({ value }) => /\d/.test(value) && !mapped.includes(value))) {
    const guesses = values.map(({ value, answer }) => `${value}=${describeAnswer(SENTIMENT, answer as Answer)}`);
    options.onWarning?.(`took the labels to mean ${guesses.sort().join(',')}.`);
  }
  column.take(Object.fromEntries(values.map(({ value, answer }) => [value, answer])), table.labels(question.id));
}

/** The scored rows that have a person's label, which the caller takes as a random sample. */
export function labelledSample(table: PostTable, question: Question, { onWarning }: TaskOptions): CheckedPost[] {
  const labels = table.labels(question.id);
  const labelled = keepRows(table.rows, (row) => labels.decision(row) !== undefined);
  const scored = keepRows(labelled, (row) => labels.modelLabel(row) !== NO_LABEL);
  if (scored.length < labelled.length)
    onWarning?.(`left out the labelled rows that are not scored (${labelled.length - scored.length}).`);
  return Array.from(scored, (row) => ({ row, label: labels.label(row) }));
}
