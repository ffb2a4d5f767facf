import { type ReactNode, useCallback } from 'react';
import { percent } from '../../core/basics/format';
import { SARCASM_PRECISION } from '../../core/questions/sarcasm-precision';
import { engine, useQuestion, useSession } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { Answering } from './Answering';
import { BlurToggle } from './BlurControls';
import './ask.css';

const SARCASM_NOTE = `Only “possibly”: in a natural mix of posts (iSarcasmEval), ${percent(SARCASM_PRECISION.natural, 0)} of those so called were sarcastic, and in a set rich in irony (TweetEval), ${percent(SARCASM_PRECISION.balanced, 0)}. Compare the share between times or groups, or spot-check it.`;

/** How far the question in view has been answered, and what a reader must know of it. */
export function QuestionNotes(): ReactNode {
  const question = useQuestion();
  const { id } = question;
  // A batch carries a codebook's codes without its model, so there is nothing to answer with.
  const hasNoModel = useSession(({ state }) => state?.project?.labelling.isBatch) && question.codes;
  const showsProgress = id !== 'sentiment' && !hasNoModel;
  const progress = useQuery(
    useCallback(async () => ({ id, tally: await engine.queries.questions.progress(id) }), [id]),
    showsProgress,
  );
  return (
    <div className="field question-notes">
      {showsProgress && <Answering question={question} tally={progress?.id === id ? progress.tally : undefined} />}
      {id === 'offensive' && <BlurToggle />}
      {id === 'sarcasm' && <p className="quiet question-note">{SARCASM_NOTE}</p>}
    </div>
  );
}
