import { type ReactNode, useEffect, useState } from 'react';
import { MAX_LENGTH, type WorkQueue } from '../../core/questions/annotation';
import type { QuestionInfo } from '../../core/questions/question';
import { EvictionNote } from '../projects/EvictionNote';
import { setName, useAnnotator } from '../stores/annotator';
import { recall, remember } from '../stores/remembered';
import { engine, openProjectState, showError, useQuestion, useSession } from '../stores/session';
import { useSavedValue } from '../stores/use-saved-value';
import { Tabs } from '../widgets/Tabs';
import { QuestionPicker } from '../workspace/QuestionPicker';
import { PrecisionProgress } from './PrecisionProgress';
import { QueueCard } from './QueueCard';
import { SpotCheckPanel } from './SpotCheckPanel';
import { TeachPanel } from './TeachPanel';
import { TeamPanel } from './TeamPanel';
import './label.css';

const QUEUE_NAMES: Record<WorkQueue, string> = {
  random: 'Spot-check',
  teach: 'Teach',
  batch: 'Batch',
  settle: 'Disagreements',
};

/** After a change of screen or a reload, a person goes on in the queue that they were in. */
function firstQueue(): WorkQueue {
  const project = openProjectState();
  const queues = Object.keys(QUEUE_NAMES) as WorkQueue[];
  const last = queues.find((queue) => recall('queue') === `${project?.id} ${queue}`);
  return last ?? (project?.labelling.isBatch ? 'batch' : 'random');
}

function NameField(): ReactNode {
  const annotator = useAnnotator();
  const isOutdated = useSession(({ state }) => {
    const inProject = state?.project?.labelling.annotators[annotator.id];
    return inProject !== undefined && inProject !== annotator.name && !state?.project?.save.displacedBy;
  });
  useEffect(() => {
    if (isOutdated) engine.labeller.name(annotator).catch(showError);
  }, [isOutdated, annotator]);
  return (
    <label className="field">
      Your name
      <input
        size={14}
        maxLength={MAX_LENGTH.name}
        defaultValue={annotator.name}
        onChange={({ target }) => setName(target.value.trim())}
        onBlur={({ target }) => {
          target.value = annotator.name;
        }}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      />
    </label>
  );
}

function Guideline({ question }: { question: QuestionInfo }): ReactNode {
  const stored = useSession(({ state }) => state?.project?.labelling.guidelines[question.id]) ?? question.guideline;
  const [guideline, setGuideline] = useSavedValue(stored, (text) => engine.labeller.setGuideline(question.id, text));
  return (
    <label className="panel guideline">
      <strong>This project's guideline</strong>
      <textarea
        rows={6}
        maxLength={MAX_LENGTH.guideline}
        value={guideline}
        onChange={({ target }) => setGuideline(target.value)}
      />
    </label>
  );
}

export default function LabelScreen(): ReactNode {
  const question = useQuestion();
  const [queue, setQueue] = useState(firstQueue);
  function chooseQueue(chosen: WorkQueue): void {
    setQueue(chosen);
    remember('queue', `${openProjectState()?.id} ${chosen}`);
  }
  const Panel = queue === 'random' ? SpotCheckPanel : queue === 'teach' ? TeachPanel : TeamPanel;
  return (
    <main key={question.id} className="labelling">
      <h1 className="visually-hidden">Label</h1>
      <div className="panel queue">
        <div className="panel-head">
          <Tabs label="Queues" names={QUEUE_NAMES} chosen={queue} onChoose={chooseQueue} />
          <span className="spacer" />
          <QuestionPicker />
          <NameField />
        </div>
        <QueueCard
          key={JSON.stringify([queue, question.classes, question.isMultiLabel])}
          question={question}
          queue={queue}
        />
        {queue === 'random' && <PrecisionProgress question={question} />}
        <EvictionNote />
      </div>
      <Guideline question={question} />
      <section className="panel results" aria-label="Results">
        <Panel question={question} />
      </section>
    </main>
  );
}
