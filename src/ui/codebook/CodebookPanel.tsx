import { type ReactNode, useCallback } from 'react';
import { count, counted, percent } from '../../core/basics/format';
import type { QuestionInfo } from '../../core/questions/question';
import type { CodebookView } from '../../engine/client';
import { engine, useSession } from '../stores/session';
import { useAnswer, useVersion } from '../stores/use-query';
import { Button } from '../widgets/Button';
import { saveCodebookFile } from './actions';
import { CodebookButton } from './CodebookButton';
import { CodeQuality } from './CodeQuality';

function describeModel({ examples, fromFile }: CodebookView): string {
  if (examples === 0) return 'It goes by the names and descriptions alone so far.';
  const origin = fromFile > 0 ? `, with the ${count(fromFile)} of the codebook's file` : '';
  return `It has learnt from ${counted(examples, 'post')}${origin}.`;
}

/** A codebook's model: what it has learnt from, how good it is on each code, and the ways to change and save it. */
export function CodebookPanel({ question }: { question: QuestionInfo }): ReactNode {
  const { id, title } = question;
  const answering = useSession(({ state }) => state?.project?.answering[id]);
  const outcome = useSession(({ state }) => state?.project?.codebookLearning[id]);
  const view = useAnswer(
    useCallback(() => engine.codebooks.view(id), [id]),
    true,
    useVersion('labels'),
  );
  if (!view) return <progress aria-label="Counting the labels" />;
  if (view.hasNoModel)
    return (
      <>
        <h2>{title}</h2>
        <p className="quiet">A batch has no model. Your labels teach the one of whoever handed it out.</p>
      </>
    );
  const failure = [answering, outcome].find((state) => state && 'error' in state);
  const hasTests = view.confusion?.some((row) => row.some(Boolean));
  return (
    <>
      <h2>Teach the model</h2>
      <p>
        <strong>{describeModel(view)}</strong>{' '}
        <span className="quiet">
          It learns again after every few labels
          {outcome && 'seconds' in outcome && `, last in ${outcome.seconds.toFixed(2)} s`}. This queue offers the posts
          that it is unsure of, and those that may have a rare code.
        </span>
      </p>
      {answering && 'share' in answering && (
        <p className="field quiet">
          <progress aria-label="Coding the posts" value={answering.share} /> {percent(answering.share, 0)} of the posts
          are coded.
        </p>
      )}
      {failure && 'error' in failure && (
        <p role="alert" className="warning">
          {failure.error}{' '}
          <Button className="link" run={() => engine.codebooks.relearn(id)}>
            Try again
          </Button>
        </p>
      )}
      <div className="field">
        <CodebookButton question={question} />
        <Button
          title="It holds the codes and an embedding of each labelled post, from which its subject can be guessed"
          run={() => saveCodebookFile(id, title, true)}
        >
          Save as a file
        </Button>
        <Button run={() => saveCodebookFile(id, `${title}-codes`, false)}>Save only the codes</Button>
      </div>
      {view.confusion && hasTests && (
        <>
          <CodeQuality question={question} confusion={view.confusion} />
          <p className="quiet">
            Each label is tested by a model that has not learnt from it, with 95% ranges. This queue's posts are hard
            ones; the spot-check gives the figures for all posts, and corrects the shares.
          </p>
        </>
      )}
    </>
  );
}
