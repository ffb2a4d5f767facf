import type { ReactNode } from 'react';
import {
  type Annotations,
  type Decision,
  decidingAnnotation,
  describeAnswer,
  isRemovableBy,
} from '../../core/questions/annotation';
import {
  describeLabel,
  hasClass,
  NO_LABEL,
  type QuestionInfo,
  titlesOfClasses,
  toggleClass,
} from '../../core/questions/question';
import type { PostView } from '../../engine/client';
import { useAnnotator } from '../stores/annotator';
import { giveLabel, takeBack } from '../stores/labels';
import { showError, useQuestion } from '../stores/session';
import { LabelChip } from '../widgets/LabelChip';
import { WHERE_GIVEN } from './AnnotationList';

/** What would stand once this person's label in the table, and any bulk label, were removed. */
export function describeFallback(question: QuestionInfo, annotations: Annotations, by: string): string {
  const deciding = decidingAnnotation(annotations.filter((annotation) => !isRemovableBy(by, annotation)));
  return deciding
    ? `${describeAnswer(question, deciding.answer)}, given ${WHERE_GIVEN[deciding.queue]}`
    : "the model's";
}

/** Where a post may have several classes, an option adds one to those that it has, or removes one. */
function optionsOf(question: QuestionInfo, { label }: PostView): Map<Decision, string> {
  const options = new Map<Decision, string>(question.isMultiLabel ? [] : titlesOfClasses(question).entries());
  if (question.isMultiLabel) {
    const current = label === NO_LABEL ? 0 : label;
    options.set(current, describeLabel(question, current));
    for (const [c, name] of titlesOfClasses(question).entries())
      options.set(toggleClass(current, c), `${hasClass(question, current, c) ? 'remove' : 'add'} ${name}`);
    if (!options.has(0)) options.set(0, describeLabel(question, 0));
  }
  return options.set('irrelevant', 'irrelevant');
}

/** The chip of a row, which opens a list of labels. */
export function LabelPicker({ post }: { post: PostView }): ReactNode {
  const question = useQuestion();
  const by = useAnnotator(({ id }) => id);
  const deciding = decidingAnnotation(post.annotations);
  function choose(value: string): Promise<unknown> {
    if (value === '') return takeBack(question.id, post.handle);
    return giveLabel(question.id, post.handle, value === 'irrelevant' ? value : Number(value), 'table');
  }
  return (
    <span className="picker">
      <LabelChip post={post} />
      <select
        aria-label={`Label of row ${post.row}`}
        title={post.label === NO_LABEL ? undefined : describeLabel(question, post.label)}
        value={deciding && isRemovableBy(by, deciding) ? deciding.answer : ''}
        onChange={({ target }) => choose(target.value).catch(showError)}
      >
        <option label={describeFallback(question, post.annotations, by)} value="" />
        {[...optionsOf(question, post)].map(([decision, name]) => (
          <option key={decision} label={name} value={decision} />
        ))}
      </select>
    </span>
  );
}
