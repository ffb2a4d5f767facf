/** Files as the page hands them over. */

import { withContext } from '../core/basics/errors';
import { isCodebookFile } from '../core/codebook/codebook-file';
import type { Input } from '../core/ingest/contract';
import { fromBlob } from '../core/ingest/streams';
import { isLabModelFile } from '../core/lab/file';
import { isLabelsFile } from '../core/labels/exchange';
import type { Project } from '../core/project/project';

export interface GivenFile {
  file: File;
  /** Set for a file that came with its folder. */
  path?: string;
}

export const inputOf = ({ file, path }: GivenFile): Input => ({
  ...fromBlob(path ?? file.name, file),
  incidental: path !== undefined,
  encoding: /charset=([\w-]+)/.exec(file.type)?.[1],
});

export function nameOf([{ file, path }, ...rest]: GivenFile[]): string {
  if (path) return path.split('/')[0];
  return file.name.replace(/(?:\.\w{2,6}){1,2}$/, '') + (rest.length > 0 ? ` and ${rest.length} more` : '');
}

/** Undefined unless this is one project file. */
export async function projectIn(files: GivenFile[], onPosts: (posts: number) => void): Promise<Project | undefined> {
  const [{ file }] = files;
  if (files.length > 1 || (await file.slice(0, 4).text()) !== 'PK\x03\x04') return undefined;
  const { readProjectFile } = await import('../core/project/file');
  return readProjectFile(inputOf(files[0]), onPosts).catch((error: unknown) => {
    throw withContext(`Cannot read ${file.name}`, error);
  });
}

export type FileKind = 'posts' | 'project' | 'labels' | 'codebook' | 'lab model';

/** Nobody returns more files of labels than this, and looking into thousands of exports would slow their opening. */
const MAX_INSPECTED_FILES = 200;

export async function kindsOf(files: GivenFile[]): Promise<FileKind[]> {
  async function kindOf(given: GivenFile): Promise<FileKind> {
    const { name } = given.file;
    if (/\.moodline$/i.test(name)) return 'project';
    if (files.length > MAX_INSPECTED_FILES) return 'posts';
    if (await isCodebookFile(inputOf(given))) return 'codebook';
    if (await isLabelsFile(inputOf(given))) return 'labels';
    return (await isLabModelFile(given.file).catch(() => false)) ? 'lab model' : 'posts';
  }
  return Promise.all(files.map(kindOf));
}
