/** Sends each of Moodline's own files to its place, wherever it was dropped or chosen. Anything else is read as posts. */
import type { FileKind, GivenFile } from '../../engine/client';
import { loadFiles } from './opening';
import { engine, showError, showProblem, useSession } from './session';

async function receive(files: GivenFile[], how: 'open' | 'add'): Promise<void> {
  const kinds = await engine.projects.kindsOf(files);
  const ofKind = (kind: FileKind): GivenFile[] => files.filter((_, at) => kinds[at] === kind);
  const [project, ...otherProjects] = ofKind('project');
  if (otherProjects.length > 0) return showProblem('These are several projects. Open one at a time.');
  if (project) await loadFiles([project], 'open');
  if (project && useSession.getState().problem) return;
  if (ofKind('posts').length > 0) await loadFiles(ofKind('posts'), project ? 'add' : how);
  for (const file of ofKind('codebook')) await (await import('../codebook/actions')).openCodebookFile(file);
  if (ofKind('labels').length > 0) await (await import('./labels')).mergeLabelFiles(ofKind('labels'));
  if (ofKind('lab model').length > 0) await (await import('../lab/saved-models')).importLabModels(ofKind('lab model'));
}

export async function openFiles(files: GivenFile[], how: 'open' | 'add' = 'open'): Promise<void> {
  if (files.length === 0) return showProblem('There are no files there.');
  // At once, so that the status never says "Done" of the file before.
  useSession.setState(({ pending }) => ({ problem: undefined, pending: pending + 1 }));
  await receive(files, how).catch(showError);
  useSession.setState(({ pending }) => ({ pending: pending - 1 }));
}

export function listenForLaunches(): void {
  // The installed app was asked to open files from the desktop.
  (window as { launchQueue?: LaunchQueue }).launchQueue?.setConsumer(({ files }) => {
    if (files.length > 0)
      Promise.all(files.map(async (handle) => ({ file: await handle.getFile() }))).then(openFiles, showError);
  });
}

interface LaunchQueue {
  setConsumer(consume: (launch: { files: FileSystemFileHandle[] }) => void): void;
}
