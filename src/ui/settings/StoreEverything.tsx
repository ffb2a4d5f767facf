import type { ReactNode } from 'react';
import { megabytes } from '../../core/basics/format';
import { useOffline } from '../stores/offline';
import { bytesOfFiles, storeAllFiles, useStoredModels, useUnstoredFiles } from '../stores/stored-models';
import { Button } from '../widgets/Button';

/** One button that fetches every model that would otherwise load on first use. */
export function StoreEverything(): ReactNode {
  const state = useOffline((offline) => offline.state);
  const unstored = useUnstoredFiles();
  const { progress, failure } = useStoredModels();
  if (state === 'unavailable') return <p className="quiet">Storing for offline use needs HTTPS or localhost.</p>;
  if (!unstored) return null;
  const isReady = state === 'ready';
  return (
    <p className="field" aria-live="polite">
      {isReady && unstored.length === 0 && !progress ? (
        '✓ Everything is stored: every question, language and picture works with no network.'
      ) : (
        <Button disabled={!isReady || progress !== undefined} run={storeAllFiles}>
          Store everything for offline use
        </Button>
      )}
      {progress ? (
        <>
          <progress aria-label="Storing" value={progress.storedBytes} max={progress.totalBytes} />
          <span className="quiet">
            {megabytes(progress.storedBytes)} of {megabytes(progress.totalBytes)}
          </span>
        </>
      ) : (
        unstored.length > 0 && (
          <>
            <span className="quiet">
              {megabytes(bytesOfFiles(unstored))}
              {isReady ? ', for every question, language and picture' : ', once the app itself is stored'}
            </span>
            {failure && <span className="warning">{failure}</span>}
          </>
        )
      )}
    </p>
  );
}
