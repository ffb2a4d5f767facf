import type { ReactNode } from 'react';
import { bundledFile, chooseFiles } from '../choose-files';
import { ProjectList } from '../projects/ProjectList';
import { openFiles } from '../stores/receive-files';
import { showScreen } from '../stores/screen';
import { Button } from '../widgets/Button';
import { FileButton } from '../widgets/FileButton';
import { PasteBox } from './PasteBox';
import './start.css';

const openSample = async (): Promise<void> => openFiles(await bundledFile('sample-bus-app.csv'));

export function StartScreen(): ReactNode {
  return (
    <main className="start">
      <h1>See how people feel, and when that changed</h1>
      <div className="drop-zone">
        <p>Drop an export of tweets here</p>
        <FileButton className="primary large">Choose a file</FileButton>
        <p className="quiet">
          CSV, workbooks, JSON, Parquet, text, pictures, an account's archive or a Moodline project; several files, or{' '}
          <Button className="link" run={() => chooseFiles('folder', openFiles)}>
            a folder
          </Button>
        </p>
      </div>
      <ProjectList />
      <PasteBox />
      <p>
        <Button run={openSample}>Open the sample</Button>{' '}
        <span className="quiet">Model-written posts about a made-up bus app, and its bad update</span>
      </p>
      <p>
        <Button run={() => showScreen('lab')}>Open the lab</Button>{' '}
        <span className="quiet">Train, compare and fool classifiers, with four short lessons</span>
      </p>
      <p className="quiet">
        Your posts never leave this machine: the models run in this tab, and projects are saved in this browser.
      </p>
    </main>
  );
}
