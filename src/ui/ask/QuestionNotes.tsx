import { type ReactNode, useCallback } from 'react';
import { engine, useQuestion, useSession } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { Answering } from './Answering';
import { BlurToggle } from './BlurControls';
import './ask.css';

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
      {question.caveat && <p className="quiet question-note">{question.caveat}</p>}
    </div>
  );
}
