import type { ReactNode } from 'react';
import { percent } from '../../core/basics/format';
import { decidingAnnotation, type Queue } from '../../core/questions/annotation';
import { classesIn, describeLabel } from '../../core/questions/question';
import { STATUS } from '../../core/questions/resolve';
import { clipped } from '../../core/report/markup';
import type { PostView } from '../../engine/client';
import { useQuestion } from '../stores/session';
import { toneOf } from './class-colours';

const WITHOUT_LABEL = {
  [STATUS.waiting]: 'waiting',
  [STATUS.unanswered]: 'not scored',
  [STATUS.irrelevant]: 'irrelevant',
};

/** A longer name would push its probability out of the chip. */
const LONGEST_NAME = 23;

/** Any other label was given by a person who read the post. */
const ORIGINS: Partial<Record<Queue, string>> = { filter: 'in bulk', file: 'from the file' };

export function LabelChip({ post }: { post: PostView }): ReactNode {
  const question = useQuestion();
  const { status, label, confidence, isProvisional } = post;
  const deciding = decidingAnnotation(post.annotations);
  const reason = post.note === question.noAnswerReason ? post.note : undefined;
  const text = status === STATUS.answered ? describeLabel(question, label) : (reason ?? WITHOUT_LABEL[status]);
  return (
    <span {...toneOf(question, classesIn(question, label)[0], `chip ${isProvisional ? 'provisional' : ''}`)}>
      <span>
        {!deciding && confidence !== undefined ? `${clipped(text, LONGEST_NAME)} ${percent(confidence, 0)}` : text}
      </span>
      {deciding && <small>{ORIGINS[deciding.queue] ?? 'by a person'}</small>}
      {isProvisional && <small>provisional</small>}
    </span>
  );
}
