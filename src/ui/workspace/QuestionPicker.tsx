import { type ReactNode, useCallback } from 'react';
import { percent } from '../../core/basics/format';
import { SARCASM_PRECISION } from '../../core/questions/sarcasm-precision';
import { Answering } from '../ask/Answering';
import { BlurToggle } from '../ask/BlurControls';
import { engine, useProject, useQuestion } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { showQuestion } from '../stores/view';
import '../ask/ask.css';

const SARCASM_NOTE = `Only “possibly”: in a natural mix of posts (iSarcasmEval), ${percent(SARCASM_PRECISION.natural, 0)} of those so called were sarcastic, and in a set rich in irony (TweetEval), ${percent(SARCASM_PRECISION.balanced, 0)}. Compare the share between times or groups, or spot-check it.`;

/** Chooses the question that every screen is about, and says how far it has been answered. Choosing one asks it. */
export function QuestionPicker(): ReactNode {
  const project = useProject();
  const question = useQuestion();
  const { id } = question;
  const isSentiment = id === 'sentiment';
  const progress = useQuery(
    useCallback(async () => ({ id, tally: await engine.queries.questions.progress(id) }), [id]),
    !isSentiment,
  );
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
      {!isSentiment && <Answering question={question} tally={progress?.id === id ? progress.tally : undefined} />}
      {id === 'offensive' && <BlurToggle />}
      {id === 'sarcasm' && <p className="quiet question-note">{SARCASM_NOTE}</p>}
    </>
  );
}
