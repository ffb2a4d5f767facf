import type { ReactNode } from 'react';
import { QuestionNotes } from '../ask/QuestionNotes';
import { useProject, useQuestion } from '../stores/session';
import { showQuestion } from '../stores/view';
import '../ask/ask.css';

/** Chooses the question that every screen is about, and says how far it has been answered. Choosing one asks it. */
export function QuestionPicker(): ReactNode {
  const project = useProject();
  const question = useQuestion();
  const { id } = question;
  if (!project) return null;
  const options = (areAsked: boolean): ReactNode[] =>
    project.questions
      .filter((option) => project.asked.includes(option.id) === areAsked)
      .map((option) => (
        <option key={option.id} value={option.id}>
          {option.title}
        </option>
      ));
  const unasked = options(false);
  return (
    <>
      <label className="field question-picker">
        Question
        <select value={id} onChange={({ target }) => showQuestion(target.value)}>
          {options(true)}
          {unasked.length > 0 && <optgroup label="Not yet asked">{unasked}</optgroup>}
        </select>
      </label>
      <QuestionNotes />
    </>
  );
}
