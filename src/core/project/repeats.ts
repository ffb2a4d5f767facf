/** Works out which of a project's posts an earlier file already holds. It is done again after any change to the files. */

import { InputError } from '../basics/errors';
import { hashOfBytes } from '../basics/hashing';
import type { Handle, Row } from '../basics/identifiers';
import { groupBy } from '../basics/lists';
import type { Successor } from '../labels/random-queue';
import type { Posts } from '../posts/posts';
import { Repeats } from '../posts/repeats';
import { ALL_ROLES, type Source } from '../posts/source';
import { type Annotations, takesPlaceOf, withAnnotation } from '../questions/annotation';
import type { PostTable } from '../table/table';
import { repairPost } from '../text/garbled';
import type { Project } from './project';
import { rereadSources } from './reread';

type Files = Pick<Project, 'table' | 'pictures'>;

/** Hears a post's annotations just before a change to the files replaces them. */
export type OnRelabel = (question: string, handle: Handle, before: Annotations) => void;

const knownHashes = new WeakMap<Blob, string>();
/** What `markRepeats` last found in a table that has repeats, so that removing a file need not look for them twice. */
const knownOriginals = new WeakMap<PostTable, Int32Array>();

/** By name: the same key for pictures with the same bytes. Only pictures that share their size are read. */
async function pictureKeys(pictures: Project['pictures']): Promise<Map<string, string>> {
  const keys = new Map<string, string>();
  for (const [size, alike] of groupBy(pictures, ([, picture]) => picture.size))
    for (const [name, picture] of alike) {
      if (alike.length > 1 && !knownHashes.has(picture))
        knownHashes.set(picture, hashOfBytes(new Uint8Array(await picture.arrayBuffer())));
      keys.set(name, `${size} ${alike.length > 1 ? knownHashes.get(picture) : ''}`);
    }
  return keys;
}

/**
 * The posts as they are compared. The reader may have guessed other columns for two files with one header, as an earlier
 * release did; both are then read as the later one was.
 */
async function comparablePosts(table: PostTable): Promise<Posts> {
  const guessed = [...table.sources.entries()].filter(
    ([, { columns, options }]) =>
      columns.some(Boolean) &&
      !options.joinedColumns &&
      Object.values(options.columns ?? {}).every((c) => c === undefined),
  );
  const changed = new Map<number, Source>();
  for (const alike of groupBy(guessed, ([, { columns }]) => columns.join('\0')).values()) {
    const { roles } = alike[alike.length - 1][1];
    for (const [index, source] of alike)
      if (ALL_ROLES.some((role) => source.roles[role] !== roles[role])) changed.set(index, { ...source, roles });
  }
  if (changed.size === 0) return table.posts;
  try {
    return (await rereadSources(table, changed, () => {})).posts;
  } catch (error) {
    if (error instanceof InputError) return table.posts;
    throw error;
  }
}

/** For each row, the earlier row that it repeats, or -1. Also counts, by source, the rows of which that is unsure. */
async function findOriginals({ table, pictures }: Files): Promise<{ originals: Int32Array; unsure: number[] }> {
  const originals = new Int32Array(table.size).fill(-1);
  const unsure = table.sources.map(() => 0);
  if (table.size === 0 || table.posts.sourceIndex(0) === table.posts.sourceIndex(table.size - 1))
    return { originals, unsure };
  const posts = await comparablePosts(table);
  const keys = await pictureKeys(pictures);
  const repeats = new Repeats();
  for (let row = 0, index = -1; row < table.size; row++) {
    if (posts.sourceIndex(row) !== index) repeats.startFile();
    index = posts.sourceIndex(row);
    const source = posts.source(row);
    const picture = posts.picture(row);
    const repeat = repeats.match(source, {
      id: posts.id(row),
      time: posts.timeAsRead(row),
      text: source.isUnrepaired ? repairPost(posts.textAsRead(row)) : posts.textAsRead(row),
      author: posts.cell(row, source.roles.author),
      picture: picture && (keys.get(picture) ?? picture),
    });
    if (repeat && !repeat.isSure) unsure[index]++;
    if (repeat && (repeat.isSure || source.options.sameTextIsRepeat)) originals[row] = repeat.place;
  }
  return { originals, unsure };
}

/** Gives `to` the annotations of `from` that fill a gap. None that it has is replaced. */
function shareAnnotations(table: PostTable, from: Row, to: Row, onRelabel?: OnRelabel): void {
  for (const labels of table.asked) {
    const present = labels.annotations(to);
    const missing = labels
      .annotations(from)
      .filter((annotation) => !present.some((other) => takesPlaceOf(annotation, other)));
    if (missing.length === 0) continue;
    onRelabel?.(labels.question.id, table.posts.handle(to), present);
    labels.setAnnotations(to, missing.reduce(withAnnotation, present));
  }
}

export async function markRepeats(files: Files, onRelabel?: OnRelabel): Promise<void> {
  const { table } = files;
  const { originals, unsure } = await findOriginals(files);
  // A project of format 1 did not keep its repeats, but still counts them.
  const repeated = table.sources.map(({ rows, damagedRows }) => rows - damagedRows);
  for (let row = 0; row < table.size; row++) {
    const isRepeat = originals[row] >= 0;
    if (!isRepeat) repeated[table.posts.sourceIndex(row)]--;
    if (isRepeat === table.countedRows.isInEarlierFile(row)) continue;
    table.setInEarlierFile(row, isRepeat);
    if (isRepeat) shareAnnotations(table, row, originals[row], onRelabel);
  }
  for (const [index, source] of table.sources.entries()) {
    source.repeated = repeated[index];
    source.unsureRepeats = unsure[index] || undefined;
  }
  if (table.countedRows.hasRepeatsOfEarlierFiles) knownOriginals.set(table, originals);
}

/**
 * Before some sources are removed: each of their posts that a later file repeats hands that copy its labels. Resolves to
 * each such copy with its original.
 */
export async function handOverAnnotations(
  files: Files,
  isRemoved: (row: Row) => boolean,
  onRelabel: OnRelabel,
): Promise<Successor[]> {
  const { table } = files;
  const successors: Successor[] = [];
  if (!table.countedRows.hasRepeatsOfEarlierFiles) return successors;
  const known = knownOriginals.get(table);
  const originals = known?.length === table.size ? known : (await findOriginals(files)).originals;
  for (let row = 0; row < originals.length; row++) {
    const original = originals[row];
    if (original < 0 || !isRemoved(original) || isRemoved(row)) continue;
    successors.push([table.posts.handle(row), table.posts.handle(original)]);
    for (const labels of table.asked) {
      if (labels.annotations(original).length + labels.annotations(row).length === 0) continue;
      onRelabel(labels.question.id, table.posts.handle(row), labels.annotations(row));
      labels.setAnnotations(row, labels.annotations(original));
    }
  }
  return successors;
}
