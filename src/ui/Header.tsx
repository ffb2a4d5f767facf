import { lazy, type ReactNode, useState } from 'react';
import { BlurToggle } from './ask/BlurControls';
import { Boundary } from './Boundary';
import { chooseFiles } from './choose-files';
import { download } from './download';
import { EvictionNote } from './projects/EvictionNote';
import { ProjectList } from './projects/ProjectList';
import { BackendPicker } from './settings/BackendPicker';
import { describeScorer } from './settings/describe-scorer';
import { PasteBox } from './start/PasteBox';
import { closeProject } from './stores/opening';
import { openFiles } from './stores/receive-files';
import { setProjector, showScreen, useScreen } from './stores/screen';
import { engine, useIsReading, useProject, useSession } from './stores/session';
import { Button } from './widgets/Button';
import { Dialog } from './widgets/Dialog';
import { FileButton } from './widgets/FileButton';
import { Menu } from './widgets/Menu';
import { Tabs } from './widgets/Tabs';

const ModelSettings = lazy(() => import('./settings/ModelSettings'));
const ExportForm = lazy(() => import('./projects/ExportForm'));
const StreamForm = lazy(() => import('./streams/StreamForm'));

const TITLES = {
  stream: 'Stream',
  paste: 'Paste posts, as a new project',
  model: 'Model',
  projects: 'Projects',
  export: 'Export',
};

export function Header(): ReactNode {
  const [dialog, setDialog] = useState<keyof typeof TITLES>();
  const modelName = useSession(({ state }) => describeScorer(state));
  const isReading = useIsReading();
  const project = useProject();
  const { screen, isProjector } = useScreen();
  const close = (): void => setDialog(undefined);
  const streamButton = <Button run={() => setDialog('stream')}>Stream…</Button>;
  return (
    <header className="header">
      <span className="brand">
        <img src="./icon.svg" alt="" width={22} height={22} />
        <span>Moodline</span>
      </span>
      {project && (
        <Button className="name" aria-label={`Projects (${project.name} is open)`} run={() => setDialog('projects')}>
          {project.name} ▾
        </Button>
      )}
      <Tabs
        label="Screens"
        names={{ overview: 'Overview', ...(project && { label: 'Label' }), lab: 'Lab' }}
        chosen={screen}
        onChoose={showScreen}
      />
      <span className="spacer" />
      {project ? (
        <Menu label="File">
          <FileButton>Open a file</FileButton>
          <Button
            title="Only posts that are new to this project are added"
            run={() => chooseFiles('files', (files) => openFiles(files, 'add'))}
          >
            Add files
          </Button>
          <Button run={() => setDialog('paste')}>Paste text</Button>
          {streamButton}
          <hr />
          <Button disabled={isReading} run={() => setDialog('export')}>
            Export…
          </Button>
        </Menu>
      ) : (
        streamButton
      )}
      <Menu label="Settings">
        <Button run={() => setDialog('model')}>Model: {modelName}</Button>
        <Button aria-pressed={isProjector} run={() => setProjector(!isProjector)}>
          Projector mode
        </Button>
        <BlurToggle />
        <hr />
        <BackendPicker />
      </Menu>
      {project && (
        <Button disabled={isReading} run={() => download('-moodline.csv', engine.queries.export({ format: 'csv' }))}>
          Export CSV
        </Button>
      )}
      {project && (
        <Button className="primary" aria-current={screen === 'report'} run={() => showScreen('report')}>
          Report
        </Button>
      )}
      {dialog && (
        <Dialog title={TITLES[dialog]} onClose={close}>
          <Boundary>
            {dialog === 'paste' && <PasteBox onSubmit={close} />}
            {dialog === 'model' && <ModelSettings onDone={close} />}
            {dialog === 'stream' && <StreamForm onDone={close} />}
            {dialog === 'export' && <ExportForm onDone={close} />}
            {dialog === 'projects' && (
              <>
                <ProjectList onOpen={close} />
                <p className="field">
                  <Button run={() => closeProject().then(close)}>Start a new project</Button>
                  <span className="quiet">Projects are saved in this browser as you work.</span>
                </p>
                <EvictionNote />
              </>
            )}
          </Boundary>
        </Dialog>
      )}
    </header>
  );
}
