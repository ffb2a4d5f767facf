import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromBlob } from '../../src/core/ingest/streams';
import { type Chunk, cellIn, charactersOf, joinChunks, packChunk, selectPosts } from '../../src/core/posts/chunk';
import { readProjectFile, writeProjectFile } from '../../src/core/project/file';
import { distinctPosts } from '../support/posts';
import { sessionFixture } from '../support/sessions';

const chunkOf = (pairs: [cell: string, text: string][]) =>
  packChunk(
    0,
    1,
    pairs.map(([cell, text], row) => ({ row, cells: [cell], text, id: `${row}`, time: 0, notes: 0 })),
  );
const cellsOf = (chunk: Chunk) => Array.from(chunk.row, (_, place) => cellIn(chunk, 0, place));

test('cells come back as they were read, however many differ from the texts', () => {
  const value = fc.constantFrom('', 'a', 'b');
  const pairs = fc.array(fc.tuple(value, value), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(pairs, pairs, (first, second) => {
      const cells = first.map(([cell]) => cell);
      expect(cellsOf(chunkOf(first))).toEqual(cells);
      expect(cellsOf(selectPosts(chunkOf(first), [first.length - 1]))).toEqual(cells.slice(-1));
      expect(cellsOf(joinChunks(chunkOf(first), chunkOf(second)))).toEqual([...cells, ...second.map(([cell]) => cell)]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('one repaired post does not keep every text twice, and its cell survives saving', async () => {
  const texts = distinctPosts(600).map((text) => `${text} and a few more words to make it as long as most posts are`);
  const open = (first: string) =>
    sessionFixture().open(['text', first, ...texts.map((text) => `"${text}"`)].join('\n'));
  const sound = (await open('nice café')).project;
  const repaired = (await open('nice cafÃ©')).project;
  const size = ({ table }: typeof sound) => charactersOf(table.posts.chunks[0]);
  expect(size(repaired) / size(sound)).toBeLessThan(1.05);
  const reopened = await readProjectFile(fromBlob('saved.moodline', await writeProjectFile(repaired)));
  const posts = reopened?.table.posts;
  expect([posts?.cell(1, 0), posts?.cell(0, 0), posts?.textAsRead(0)]).toEqual([texts[0], 'nice cafÃ©', 'nice café']);
});
