/** Adding, replacing and removing a question. */
import { questionOfDefinition } from '../definitions/registry';
import type { Project } from '../project/project';
import type { OnRelabel } from '../project/repeats';
import { viewFitting } from '../project/view';
import type { Annotations } from '../questions/annotation';
import { type ClassMap, mapLabel, type QuestionDefinition, type QuestionInfo } from '../questions/question';

export interface QuestionChange {
  kind: 'question';
  id: string;
  /** With none, the question's answers and labels are dropped. A built-in question can be asked again afterwards. */
  definition?: QuestionDefinition;
  /** Asks a built-in question, which has no definition. It undoes the removal of one. */
  isAsked?: boolean;
  /** Without it, each class keeps its index. */
  classMap?: ClassMap;
}

/** Gives the same list where no label changes. */
export function mapAnnotations(
  annotations: Annotations,
  from: QuestionInfo,
  to: QuestionInfo,
  map?: ClassMap,
): Annotations {
  const mapped = annotations.flatMap((annotation) => {
    const { answer } = annotation;
    const label = typeof answer === 'string' ? answer : mapLabel(answer, from, to, map);
    return label === undefined ? [] : label === answer ? annotation : { ...annotation, answer: label };
  });
  return annotations.every((annotation, at) => annotation === mapped[at]) ? annotations : mapped;
}

/** `onRelabel` hears of each annotation that is changed or dropped. */
export function applyQuestionChange(project: Project, change: QuestionChange, onRelabel: OnRelabel): QuestionChange {
  const { id, definition, classMap } = change;
  const { table } = project;
  const earlier = table.questions;
  const old = table.asked.find(({ question }) => question.id === id);
  const question = definition && questionOfDefinition(definition);
  // Between one class a post and several, the same number can stand for another class.
  const isRecoded = !old?.question.isMultiLabel !== !question?.isMultiLabel;
  const kept = new Map<number, Annotations>();
  for (let row = 0; old?.hasAnnotations && (question || !change.isAsked) && row < table.size; row++) {
    const before = old.annotations(row);
    if (before.length === 0) continue;
    const after = question ? mapAnnotations(before, old.question, question, classMap) : [];
    if (after !== before || isRecoded) onRelabel(id, table.posts.handle(row), before);
    if (after.length > 0) kept.set(row, after);
  }
  if (question) {
    const labels = table.define(question);
    for (const [row, annotations] of kept) labels.setAnnotations(row, annotations);
  } else if (change.isAsked) table.labels(id);
  else table.remove(id);
  project.view = viewFitting(project.view, table.questions, earlier);
  return { kind: 'question', id, definition: old?.question.definition, isAsked: old !== undefined };
}
