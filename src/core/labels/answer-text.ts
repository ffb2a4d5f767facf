/** An answer as one cell of a labels file. */
import * as v from 'valibot';
import { type Answer, describeAnswer } from '../questions/annotation';
import { foldedName } from '../questions/codes';
import { classesIn, classNamed, labelOfClasses, type QuestionInfo } from '../questions/question';

const NAME_LIST = v.pipe(v.string(), v.parseJson(), v.array(v.string()));

function labelOfNames(question: QuestionInfo, names: string[]): Answer | undefined {
  const indexes = names.map((name) => classNamed(question, name));
  return indexes.includes(-1) || (!question.isMultiLabel && names.length !== 1)
    ? undefined
    : labelOfClasses(question, indexes);
}

/** Takes any letter case. Undefined for a cell that is no answer to this question. */
export function parseAnswer(question: QuestionInfo, cell: string): Answer | undefined {
  const word = foldedName(cell);
  if (word === 'irrelevant' || word === 'skipped') return word;
  const list = word.startsWith('[') ? v.safeParse(NAME_LIST, cell) : undefined;
  if (list?.success) return labelOfNames(question, list.output);
  if (!question.isMultiLabel) return labelOfNames(question, [cell]);
  // A name with a comma is whole in a file from before a post could have several codes.
  return (
    labelOfNames(question, word === describeAnswer(question, 0) ? [] : cell.split(',')) ??
    labelOfNames(question, [cell])
  );
}

/** The classes' names or, where those would be misread, as with a class called "irrelevant", a JSON list of them. */
export function formatAnswer(question: QuestionInfo, answer: Answer): string {
  const plain = describeAnswer(question, answer);
  if (typeof answer === 'string' || parseAnswer(question, plain) === answer) return plain;
  return JSON.stringify(classesIn(question, answer).map((classIndex) => question.classes[classIndex]));
}
