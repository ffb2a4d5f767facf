import type { Rows } from '../basics/identifiers';
import { countLabel } from '../questions/question';
import { STATUS } from '../questions/resolve';
import type { Labels } from './labels';

/** Posts by their status. */
export interface Tally extends Record<keyof typeof STATUS, number> {
  /** The answered posts that have each class. With several labels a post, these need not add up to `answered`. */
  classes: number[];
  provisional: number;
}

export function tally(labels: Labels, rows: Rows): Tally {
  const { question } = labels;
  const classes = new Uint32Array(question.classes.length);
  const statuses = new Uint32Array(Object.keys(STATUS).length);
  let provisional = 0;
  for (let i = 0; i < rows.length; i++) {
    const status = labels.status(rows[i]);
    statuses[status]++;
    if (status === STATUS.answered) countLabel(question, labels.label(rows[i]), classes);
    if (labels.isProvisional(rows[i])) provisional++;
  }
  return {
    classes: [...classes],
    waiting: statuses[STATUS.waiting],
    answered: statuses[STATUS.answered],
    unanswered: statuses[STATUS.unanswered],
    irrelevant: statuses[STATUS.irrelevant],
    provisional,
  };
}

/** Every post has its final label. */
export const isFinished = ({ waiting, provisional }: Tally): boolean => waiting + provisional === 0;

/** There is a single post, and it has an answer. */
export const isOnePost = ({ answered, waiting, unanswered, irrelevant }: Tally): boolean =>
  answered === 1 && waiting + unanswered + irrelevant === 0;
