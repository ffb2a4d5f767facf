import { type ReactNode, useCallback, useTransition } from 'react';
import { count, counted, percent } from '../../core/basics/format';
import { retrainingInUse } from '../../core/learn/adaptation';
import { TRAINING_LABELS } from '../../core/learn/from-labels';
import type { QuestionInfo } from '../../core/questions/question';
import type { Retraining } from '../../engine/client';
import { CodebookPanel } from '../codebook/CodebookPanel';
import { engine, showError, useSession } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { Button } from '../widgets/Button';
import { nameAccuracy } from './SpotCheckPanel';

const BASELINES = { shipped: 'the model as it ships', learnt: 'the learning that was in use' };

const describeLearning = ({ at, posts }: Retraining): string =>
  at === undefined ? `the learning from ${counted(posts, 'label')}` : 'what was learnt during a stream';

function describeOutcome({ outcome, baseline = 'shipped', macroF1 = [] }: Retraining, isInUse: boolean): string {
  if (outcome === 'rejected') return `It is no better than ${BASELINES[baseline]}, so it is not used.`;
  if (outcome === 'undone') return 'It has been undone.';
  if (!isInUse) return 'It was kept, and later learning has taken its place.';
  // Format 1 kept learning under which macro-F1 fell.
  if (macroF1[1] < macroF1[0]) return 'It is in use, though macro-F1 fell.';
  return `It is better than ${BASELINES[baseline]}.`;
}

interface AttemptProps {
  question: QuestionInfo;
  retraining: Retraining;
  isInUse: boolean;
}

function Attempt({ question, retraining, isInUse }: AttemptProps): ReactNode {
  const { before, after, macroF1 = [], baseline, seconds, posts, heldOut } = retraining;
  const figures = Object.entries({ [nameAccuracy(question)]: [before, after], 'Macro-F1': macroF1 });
  return (
    <>
      <table className="figures" aria-label={isInUse ? 'Before and after learning' : 'The last attempt to learn'}>
        <thead>
          <tr>
            <th>Cross-validated</th>
            <th>{baseline === 'learnt' ? 'Earlier learning' : 'As it ships'}</th>
            <th>From {counted(posts, 'label')}</th>
          </tr>
        </thead>
        <tbody>
          {figures.map(([name, values]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{percent(values[0])}</td>
              <td>{percent(values[1])}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        {describeOutcome(retraining, isInUse)}{' '}
        <span className="quiet">
          {heldOut < posts && `It was tested on the ${counted(heldOut, 'label')} that were given post by post. `}It took{' '}
          {seconds.toFixed(1)} s.
        </span>
      </p>
    </>
  );
}

function CorrectionPanel({ question }: { question: QuestionInfo }): ReactNode {
  const { id } = question;
  const {
    labels = 0,
    bulk = 0,
    changed = 0,
  } = useQuery(useCallback(() => engine.queries.labels.teaching(id), [id])) ?? {};
  const canBeTested = labels - bulk >= TRAINING_LABELS.min;
  const { history = [], learntModels = 0 } = useSession(({ state }) => state?.project?.adaptations[id]) ?? {};
  const [isLearning, start] = useTransition();
  const inUse = learntModels > 0 ? retrainingInUse(history) : undefined;
  const last = history.findLast(({ at }) => at === undefined);
  return (
    <>
      <h2>Teach the model</h2>
      <p className="quiet">
        The model is unsure of these posts, and they are unlike each other. It learns from all your labels, once there
        are {TRAINING_LABELS.min}.
      </p>
      <div className="field">
        <Button
          className="primary"
          disabled={!canBeTested || isLearning}
          run={() => start(async () => void (await engine.labeller.learn(id).catch(showError)))}
        >
          Learn from {counted(labels, 'label')}
        </Button>
        <Button disabled={learntModels === 0 || isLearning} run={() => engine.labeller.unlearn(id, false)}>
          Undo the learning
        </Button>
        {isLearning && <progress aria-label="Learning" />}
      </div>
      {bulk > 0 && (
        <p className={canBeTested ? 'quiet' : 'warning'}>
          It learns from the {counted(bulk, 'bulk label')} too, but only labels that were given post by post can test
          it.
          {!canBeTested && ` That needs ${count(TRAINING_LABELS.min - (labels - bulk))} more of those.`}
        </p>
      )}
      <h3>
        In use: {learntModels === 0 ? 'the model as it ships' : inUse ? describeLearning(inUse) : 'earlier learning'}
      </h3>
      {changed > 0 && (
        <p className="warning">
          It came from labels that have since changed: {count(changed)} of them {changed === 1 ? 'is' : 'are'} different
          or gone. Learn again, or undo the learning.
        </p>
      )}
      {inUse && inUse.at === undefined && <Attempt question={question} retraining={inUse} isInUse />}
      {last && last !== inUse && (
        <>
          <h3>The last attempt</h3>
          <Attempt question={question} retraining={last} isInUse={false} />
        </>
      )}
      {last && (
        <p className="quiet">
          Each figure is on the labels that there were then, by a model that had not seen that post. This queue's posts
          are hard ones; the spot-check gives the accuracy on all.
        </p>
      )}
    </>
  );
}

/** A codebook's model learns with no click. Any other is corrected when the user asks. */
export function TeachPanel({ question }: { question: QuestionInfo }): ReactNode {
  return question.codes ? <CodebookPanel question={question} /> : <CorrectionPanel question={question} />;
}
