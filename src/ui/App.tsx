import { lazy, type ReactNode, Suspense } from 'react';
import { BlurFailure } from './ask/BlurControls';
import { Boundary } from './Boundary';
import { Confirmation } from './Confirmation';
import { Header } from './Header';
import { JobStatus } from './JobStatus';
import { Notes, ProblemBanner } from './Problem';
import { RepeatQuestion } from './projects/RepeatQuestion';
import { SaveFault } from './projects/SaveFault';
import { StartScreen } from './start/StartScreen';
import { useScreen } from './stores/screen';
import { useSession } from './stores/session';
import { useDropAndPaste } from './use-drop-and-paste';

const WorkspaceScreen = lazy(() => import('./workspace/WorkspaceScreen'));
const LabelScreen = lazy(() => import('./label/LabelScreen'));
const ReportScreen = lazy(async () => ({ default: (await import('./report/ReportScreen')).ReportScreen }));
const Alerts = lazy(() => import('./streams/Alerts'));
const LabScreen = lazy(() => import('./lab/LabScreen'));

const PROJECT_SCREENS = { overview: WorkspaceScreen, label: LabelScreen, report: ReportScreen };

export function App(): ReactNode {
  const hasWork = useSession(({ state }) => state?.project !== undefined);
  const screen = useScreen((state) => state.screen);
  const opened = useSession(({ state }) => state?.opened);
  const Shown = screen === 'lab' ? LabScreen : !hasWork ? StartScreen : PROJECT_SCREENS[screen];
  const hasAlerts = useSession(({ state }) => Boolean(state?.project?.alerts.length));
  const dropping = useDropAndPaste();
  return (
    <div className={dropping && !hasWork ? 'app dragging' : 'app'}>
      <Header />
      <SaveFault />
      <ProblemBanner />
      <BlurFailure />
      <Notes />
      <RepeatQuestion />
      <Suspense>{hasAlerts && <Alerts />}</Suspense>
      <Confirmation />
      <div className="screen">
        <Boundary key={hasWork && screen !== 'lab' ? `${screen} ${opened}` : screen}>
          <Shown />
        </Boundary>
      </div>
      <JobStatus />
      {dropping && hasWork && (
        <div className="drop-halves">
          <div className={dropping === 'open' ? 'dragging' : undefined}>Open as a new project</div>
          <div className={dropping === 'add' ? 'dragging' : undefined} data-drop="add">
            Add to this project
          </div>
        </div>
      )}
    </div>
  );
}
