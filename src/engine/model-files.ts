import { EnvironmentError } from '../core/basics/errors';
import { sum } from '../core/basics/lists';
import { type BuiltInModelId, membersOf } from '../core/ensemble/members';
import { type BuiltFile, type BuiltFiles, ON_DEMAND_FOLDER } from '../core/models/built-files';

declare const BUILT_FILES: BuiltFiles;
const files = BUILT_FILES;
/** Only workers load models, and a built worker lies in `assets/`, one folder below the app's root. */
const APP_ROOT = import.meta.env.DEV ? '/' : '../';

/** For a library that fetches a file by itself. */
export const modelAddress = (name: string): string => new URL(APP_ROOT + files[name]?.path, self.location.href).href;

/** A captive portal or a proxy can answer with anything, so each file is checked against its hash. */
export async function fetchModelFile(name: string): Promise<Response> {
  const file = files[name];
  if (!file) return new Response(null, { status: 404 });
  const attempt = (cache: RequestCache): Promise<Response> =>
    fetch(modelAddress(name), { integrity: file.integrity, cache });
  return attempt('default')
    .catch(() => attempt('reload'))
    .catch((cause: unknown) => {
      const advice = file.path.startsWith(ON_DEMAND_FOLDER)
        ? ' This model works offline only after it has been used once, or after “Store everything for offline use”.'
        : '';
      throw new EnvironmentError(`The model file ${name} could not be loaded, or arrived damaged.${advice}`, { cause });
    });
}

/** A file that is stored only on first use. */
export interface OnDemandFile extends BuiltFile {
  /** Such as `tasks/weights.bin`. */
  name: string;
}

export const onDemandFiles = (): OnDemandFile[] =>
  Object.entries(files).flatMap(([name, file]) => (file?.path.startsWith(ON_DEMAND_FOLDER) ? { ...file, name } : []));

const fetchedModels = new Set<string>();

/** Fetches a folder's files, which stores them. A worker that fails to load a model is replaced, and this costs less. */
export async function canFetchModel(folder: string): Promise<boolean> {
  if (fetchedModels.has(folder)) return true;
  try {
    await fetchModelFolder(folder);
  } catch {
    return false;
  }
  fetchedModels.add(folder);
  return true;
}

const namesIn = (folder: string): string[] => Object.keys(files).filter((name) => name.startsWith(`${folder}/`));

export const folderBytes = (folder: string): number => sum(namesIn(folder).map((name) => files[name]?.bytes ?? 0));

/** Brings a model's files into the service worker's cache, or else the browser's. */
export async function fetchModelFolder(folder: string): Promise<void> {
  await Promise.all(namesIn(folder).map(async (name) => (await fetchModelFile(name)).blob()));
}

export function modelBytesOf(model: BuiltInModelId): number {
  const parts: readonly string[] = ['text', ...membersOf(model)];
  const names = Object.keys(files).filter((name) => parts.includes(name.split(/[./]/)[0]));
  return sum(names.map((name) => files[name]?.bytes ?? 0));
}
