import { type ComponentType, type ReactNode, useEffect } from 'react';
import { setProjector, useScreen } from '../stores/screen';
import { showError } from '../stores/session';
import { Button } from '../widgets/Button';
import { Tabs } from '../widgets/Tabs';
import { CodebookLesson } from './CodebookLesson';
import { DriftLesson } from './DriftLesson';
import { FoolingLesson } from './FoolingLesson';
import { LabProgressBar } from './LabProgressBar';
import { LearningLesson } from './LearningLesson';
import { startLab } from './store';
import { Workbench } from './Workbench';
import { type LabPart, useLabWork } from './work';
import './lab.css';

const PART_NAMES: Record<LabPart, string> = {
  build: 'Build and compare',
  learning: 'Lesson 1: how it learns',
  fooling: 'Lesson 2: fool it',
  drift: 'Lesson 3: is this drift real?',
  codebook: 'Lesson 4: make a codebook',
};
const LESSONS: Partial<Record<LabPart, ComponentType>> = {
  learning: LearningLesson,
  fooling: FoolingLesson,
  drift: DriftLesson,
  codebook: CodebookLesson,
};

export default function LabScreen(): ReactNode {
  const part = useLabWork((work) => work.part);
  const isProjector = useScreen((screen) => screen.isProjector);
  useEffect(() => void startLab().catch(showError), []);
  const Lesson = LESSONS[part];
  return (
    <main className="lab">
      <h1 className="visually-hidden">The lab</h1>
      <div className="panel-head">
        <Tabs
          label="Parts of the lab"
          names={PART_NAMES}
          chosen={part}
          onChoose={(chosen) => useLabWork.setState({ part: chosen })}
        />
        <span className="spacer" />
        <LabProgressBar />
        <Button aria-pressed={isProjector} run={() => setProjector(!isProjector)}>
          Projector
        </Button>
      </div>
      {Lesson ? (
        <section key={part} className="panel page" aria-label={PART_NAMES[part]}>
          <h2>{PART_NAMES[part]}</h2>
          <Lesson />
        </section>
      ) : (
        <Workbench />
      )}
    </main>
  );
}
