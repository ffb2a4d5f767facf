/** Installs the service worker, tries again until every file is stored, and lets updates in. */
import { messageSW, Workbox } from 'workbox-window';
import { EnvironmentError } from '../core/basics/errors';
import { findAdapter } from './gpu';
import { type OnDemandFile, onDemandFiles } from './model-files';

export type { OnDemandFile };
export type OfflineState = 'unavailable' | 'saving' | 'retrying' | 'ready';

const RETRY_SECONDS = { first: 2, longest: 60 };

/** Resolves once the worker is active or has failed to install. */
function settled(worker: ServiceWorker): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => void (['activated', 'redundant'].includes(worker.state) && resolve());
    worker.addEventListener('statechange', check);
    check();
  });
}

/** Asks about the on-demand files, or else about the files that English sentiment needs. */
const missingFiles = (worker: ServiceWorker, areOnDemand = false): Promise<string[]> =>
  messageSW(worker, { type: 'MISSING_FILES', areOnDemand });

/** Fetching a file that the cache lacks puts it there. */
const storeFile = async (url: string): Promise<unknown> => (await fetch(url)).arrayBuffer();

async function storeMissing(worker: ServiceWorker): Promise<boolean> {
  for (const file of await missingFiles(worker)) await storeFile(file);
  return (await missingFiles(worker)).length === 0;
}

/** An update removes the files that this tab has yet to load, so the tab reloads, whichever tab let the update in. */
function reloadWhenReplaced(worker: ServiceWorker): void {
  navigator.serviceWorker.addEventListener('controllerchange', () => {
    if (navigator.serviceWorker.controller !== worker) location.reload();
  });
}

async function storeApp(url: string, onUpdate: () => void): Promise<boolean> {
  const workbox = new Workbox(url);
  workbox.addEventListener('waiting', onUpdate);
  const registration = await workbox.register();
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  if (!worker) return false;
  await settled(worker);
  if (worker.state !== 'activated') return false;
  reloadWhenReplaced(worker);
  return storeMissing(worker);
}

/** Lets the waiting version take over, which reloads every tab. */
export async function applyUpdate(): Promise<void> {
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (!waiting) return location.reload();
  waiting.postMessage({ type: 'SKIP_WAITING' });
  await settled(waiting);
}

/** The on-demand files that this browser has not stored. Without a service worker, that is all of them. */
export async function unstoredFiles(): Promise<OnDemandFile[]> {
  const worker = navigator.serviceWorker?.controller;
  const files = onDemandFiles();
  if (!worker) return files;
  const missing = await missingFiles(worker, true);
  return files.filter(({ path }) => missing.some((url) => url.endsWith(path)));
}

/** Stores every file before its first use. `onStored` hears of each on-demand file as it arrives. */
export async function storeEverything(onStored: (file: OnDemandFile) => void): Promise<void> {
  const worker = navigator.serviceWorker?.controller;
  if (!worker) throw new EnvironmentError('This tab cannot store files. Reload the page, and try again.');
  try {
    for (const file of await unstoredFiles()) {
      await storeFile(file.path);
      onStored(file);
    }
    if ((await storeMissing(worker)) && (await unstoredFiles()).length === 0) return;
  } catch (cause) {
    throw new EnvironmentError('A file could not be fetched. Check the connection, and try again.', { cause });
  }
  throw new EnvironmentError('The browser did not keep every file. Make room on the disk, and try again.');
}

/** Stores one on-demand model ahead of its use. A failure is left for that use to report. */
export async function storeModel(model: string): Promise<void> {
  if (!navigator.serviceWorker?.controller) return;
  for (const { name, path } of await unstoredFiles())
    if (name.startsWith(`${model}/`)) await storeFile(path).catch(() => {});
}

/** `onUpdate` hears that a new version is stored, and waits for `applyUpdate`. */
export async function keepOffline(onState: (state: OfflineState) => void, onUpdate: () => void): Promise<void> {
  if (!('serviceWorker' in navigator) || import.meta.env.DEV) return onState('unavailable');
  // An installed worker keeps its address: another one would look like a new version.
  const url =
    navigator.serviceWorker.controller?.scriptURL ??
    `./service-worker.js${(await findAdapter()) === 'hardware' ? '?gpu' : ''}`;
  let seconds = RETRY_SECONDS.first;
  while (!(await storeApp(url, onUpdate).catch(() => false))) {
    onState('retrying');
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    seconds = Math.min(RETRY_SECONDS.longest, seconds * 2);
  }
  onState('ready');
}
