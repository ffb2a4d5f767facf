import { type ReactNode, useEffect } from 'react';
import { forgetAnswer } from './stores/journal';
import { useScreen } from './stores/screen';
import { engine, showError, showNotes, useProject, useSession } from './stores/session';
import { Button } from './widgets/Button';

async function step(direction: 'undo' | 'redo'): Promise<void> {
  const { title, queued } = await engine[direction]();
  if (queued && direction === 'undo') forgetAnswer(queued);
  if (!title) return;
  const notes = [`${direction === 'undo' ? 'Undid' : 'Redid'} ${title}.`];
  showNotes(notes);
  // The note is out of date once the user moves on to another screen.
  const stopWatching = useScreen.subscribe(() => {
    stopWatching();
    if (useSession.getState().notes === notes) showNotes([]);
  });
}

function onKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return;
  // A text box has an undo of its own.
  if ((event.target as Element).closest('input, textarea, dialog') || useScreen.getState().screen === 'lab') return;
  event.preventDefault();
  step(key === 'y' || event.shiftKey ? 'redo' : 'undo').catch(showError);
}

/** For the open project's one history. */
export function UndoButtons(): ReactNode {
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  return <HistoryButtons />;
}

/** The buttons without the keys, for a dialog. */
export function HistoryButtons(): ReactNode {
  const project = useProject();
  if (!project || project.save.displacedBy) return null;
  const { undo, redo } = project;
  return (
    <>
      {undo && (
        <Button className="history" title={`Undo ${undo} (Ctrl+Z)`} run={() => step('undo')}>
          Undo {undo}
        </Button>
      )}
      {redo && (
        <Button aria-label={`Redo ${redo}`} title={`Redo ${redo} (Ctrl+Shift+Z)`} run={() => step('redo')}>
          Redo
        </Button>
      )}
    </>
  );
}
