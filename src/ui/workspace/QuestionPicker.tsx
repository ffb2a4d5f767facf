import type { ReactNode } from 'react';
import { useProject, useQuestion } from '../stores/session';
import { showQuestion } from '../stores/view';
import { Choice } from '../widgets/Choice';

/** Chooses the question that every screen is about. It shows only where there is more than one. */
export function QuestionPicker(): ReactNode {
  const project = useProject();
  const { id } = useQuestion();
  if (!project || project.questions.length < 2) return null;
  const options = project.questions.map((question) => [question.id, question.title] as const);
  const state = project.answering[id];
  return (
    <>
      <Choice label="Question" value={id} options={options} onChange={showQuestion} />
      {state && 'error' in state && (
        <span role="alert" className="warning">
          {state.error}
        </span>
      )}
    </>
  );
}
