import { type ReactNode, useEffect } from 'react';
import { InputError } from '../../core/basics/errors';
import { megabytes } from '../../core/basics/format';
import { LAB_MODEL_EXTENSION } from '../../core/lab/recipe';
import { chooseFiles } from '../choose-files';
import { download } from '../download';
import { askToConfirm } from '../stores/confirmation';
import { chooseModel } from '../stores/models';
import { showScreen } from '../stores/screen';
import { engine, showError } from '../stores/session';
import { Button } from '../widgets/Button';
import { deleteLabModel, importLabModels, refreshSavedModels, useSavedModels } from './saved-models';

/** From now on it scores the open project, and any that is opened. */
export async function scoreWith(name: string, labModel: Blob): Promise<void> {
  const model = await engine.loadOther({ name, labModel });
  const { map } = model;
  if (!Object.values(map).every(Boolean))
    throw new InputError(
      `Its classes (${Object.keys(map).join(', ')}) are not sentiments, so it cannot score a project.`,
    );
  if (await chooseModel({ choice: 'ensemble', other: { ...model, role: 'alone', multilingual: false } }))
    showScreen('overview');
}

async function deleteIfConfirmed(name: string): Promise<void> {
  const request = { title: `Delete “${name}”?`, consequences: ['This cannot be undone.'], action: 'Delete the model' };
  if (await askToConfirm(request)) await deleteLabModel(name);
}

const scrollIntoView = (row: HTMLElement | null): void => row?.scrollIntoView({ block: 'center' });

export function SavedModels(): ReactNode {
  const { models, latest } = useSavedModels();
  useEffect(() => {
    // Where the browser refuses storage, the list stays empty and saving says why.
    refreshSavedModels(useSavedModels.getState().latest).catch(() => {});
    return () => useSavedModels.setState({ latest: [] });
  }, []);
  return (
    <section className="panel" aria-label="Saved models">
      <div className="panel-head">
        <h2>Saved models</h2>
        {models.length === 0 && <span className="quiet">None in this browser yet.</span>}
        <span className="spacer" />
        <Button run={() => chooseFiles('files', (files) => importLabModels(files).catch(showError))}>
          Open a model file
        </Button>
      </div>
      {models.map(({ name, file }) => (
        <div
          key={name}
          className={latest.includes(name) ? 'field listed chosen' : 'field listed'}
          ref={name === latest[0] ? scrollIntoView : undefined}
        >
          <span>
            {name} <span className="quiet">{megabytes(file.size)}</span>
          </span>
          <Button aria-label={`Score posts with ${name}`} run={() => scoreWith(name, file)}>
            Score posts with it
          </Button>
          <Button
            aria-label={`Download ${name}`}
            run={() => download(LAB_MODEL_EXTENSION, Promise.resolve(file), name)}
          >
            Download
          </Button>
          <Button aria-label={`Delete ${name}`} run={() => deleteIfConfirmed(name)}>
            Delete
          </Button>
        </div>
      ))}
    </section>
  );
}
