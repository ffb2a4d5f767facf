import type { ReactNode } from 'react';
import { count, counted } from '../../core/basics/format';
import type { QuestionInfo } from '../../core/questions/question';
import type { Tally } from '../../engine/client';
import { engine, useSession } from '../stores/session';
import { Button } from '../widgets/Button';

export const postsIn = ({ waiting, answered, unanswered, irrelevant }: Tally): number =>
  waiting + answered + unanswered + irrelevant;

/** It is not called random, since posts that were added later are behind the others until they are answered. */
export const describeSample = (tally: Tally): string =>
  `from a sample: ${count(postsIn(tally) - tally.waiting)} of ${counted(postsIn(tally), 'post')}`;

interface Props {
  question: QuestionInfo;
  tally?: Tally;
}

/** How far a question has been answered, with the way to stop it, go on or try again. A finished one shows nothing. */
export function Answering({ question: { id, title }, tally }: Props): ReactNode {
  const state = useSession((session) => session.state?.project?.answering[id]);
  const ask = (): Promise<void> => engine.asking.ask(id);
  const hasSample = tally && tally.waiting > 0 && tally.waiting < postsIn(tally);
  const sample = hasSample && <span className="quiet">Shares are {describeSample(tally)}</span>;
  if (state && 'error' in state)
    return (
      <span className="answering">
        <span className="warning" role="alert">
          {state.error}
        </span>
        <Button aria-label={`Try ${title} again`} run={ask}>
          Try again
        </Button>
        {sample}
      </span>
    );
  if (state)
    return (
      <span className="answering">
        <progress aria-label={`Answering ${title}`} value={state.share || undefined} />
        <Button aria-label={`Stop answering ${title}`} run={() => engine.asking.stop(id)}>
          Stop
        </Button>
        {sample || (state.share === 0 && <span className="quiet">Loading the model…</span>)}
      </span>
    );
  return tally?.waiting ? (
    <span className="answering">
      <Button aria-label={`Answer the rest of ${title}`} run={ask}>
        Answer the rest
      </Button>
      {sample}
    </span>
  ) : null;
}
