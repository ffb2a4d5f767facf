/** Lets a question's answers stand where a column does: in a condition, a grouping and a crossing. */
import type { Row } from '../basics/identifiers';
import { hasClass, NO_LABEL } from '../questions/question';
import { STATUS } from '../questions/resolve';
import type { Labels } from './labels';
import type { PostTable } from './table';

/** The name that stands for a question among the columns. */
export const answerColumn = (questionId: string): string => `(${questionId})`;

/** The labels that a name stands for, or undefined unless it is that of a question that has been asked. */
export const labelsOfColumn = (table: PostTable, column: string): Labels | undefined =>
  table.asked.find(({ question }) => answerColumn(question.id) === column);

/** Tests for the class of this name. The empty name matches the posts that got no class; a post that waits matches none. */
export function answerTest(labels: Labels, className: string): (row: Row) => boolean {
  const { question } = labels;
  if (className === '') {
    const lastEmptyLabel = question.isMultiLabel ? 0 : NO_LABEL;
    return (row) => labels.label(row) <= lastEmptyLabel && labels.status(row) !== STATUS.waiting;
  }
  const classIndex = question.classes.indexOf(className);
  return (row) => classIndex >= 0 && hasClass(question, labels.label(row), classIndex);
}
