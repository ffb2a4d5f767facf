import type { ReactNode } from 'react';
import type { Decision } from '../../core/questions/annotation';
import {
  describeLabel,
  hasClass,
  type QuestionInfo,
  titlesOfClasses,
  toggleClass,
} from '../../core/questions/question';
import { Button } from './Button';

interface Props {
  question: QuestionInfo;
  value: Decision | undefined;
  /** It goes before each button's name, for screen readers. */
  verb: string;
  onChange(decision: Decision): unknown;
}

/** A button for each class, and one for irrelevant. Where a post may have several classes, a button adds or removes its own. */
export function DecisionButtons({ question, value, verb, onChange }: Props): ReactNode {
  const { isMultiLabel } = question;
  const label = typeof value === 'number' ? value : undefined;
  const button = (name: string, isPressed: boolean, decision: Decision): ReactNode => (
    <Button key={name} aria-label={`${verb} ${name}`} aria-pressed={isPressed} run={() => onChange(decision)}>
      {name}
    </Button>
  );
  return (
    <>
      {titlesOfClasses(question).map((name, c) =>
        button(
          name,
          label !== undefined && hasClass(question, label, c),
          isMultiLabel ? toggleClass(label ?? 0, c) : c,
        ),
      )}
      {isMultiLabel && button(describeLabel(question, 0), label === 0, 0)}
      {button('irrelevant', value === 'irrelevant', 'irrelevant')}
    </>
  );
}
