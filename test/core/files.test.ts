import { gzipSync, zipSync } from 'fflate';
import { createTar } from 'nanotar';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/ingest/contract';
import { cellReader } from '../../src/core/table/columns';
import { splitByValue, ValueIndex } from '../../src/core/table/groups';
import { type Condition, filterRows } from '../../src/core/table/select';
import { LONG_POST, MASTODON_ARCHIVE, PICTURE, X_ARCHIVE } from '../support/archives';
import { column, fileOf, projectOf } from '../support/posts';

const asFolder = (entries: Record<string, Uint8Array>) =>
  Object.entries(entries).map(([name, bytes]) => ({ ...fileOf(`mine/${name}`, bytes), incidental: true }));
const asTar = (entries: Record<string, Uint8Array>) =>
  gzipSync(createTar(Object.entries(entries).map(([name, data]) => ({ name, data }))));
const csv = (...lines: string[]) => fileOf('posts.csv', lines.join('\n'));

test.each([
  ['a ZIP', [fileOf('x.zip', zipSync(X_ARCHIVE))]],
  ['a folder', asFolder(X_ARCHIVE)],
])("X's archive as %s gives its posts, author and pictures, and nothing private", async (_, files) => {
  const { table, pictures, skipped } = await projectOf(files);
  expect(column(table, (row) => table.text(row))).toEqual(['What a lovely view', LONG_POST, 'I hate Mondays']);
  expect(table.posts.cell(0, table.sources[0].roles.author)).toBe('owner');
  expect(new Uint8Array(await (pictures.get(table.posts.picture(0) as string) as Blob).arrayBuffer())).toEqual(PICTURE);
  expect([pictures.size, skipped, JSON.stringify(table.posts.chunks).includes('secret')]).toEqual([1, [], false]);
});

test.each([
  ['a ZIP', zipSync(MASTODON_ARCHIVE)],
  ['a .tar.gz', asTar(MASTODON_ARCHIVE)],
])("Mastodon's archive as %s gives only its public posts", async (_, bytes) => {
  const { table, pictures } = await projectOf([fileOf('archive', bytes)]);
  expect(column(table, (row) => [table.text(row), table.time(row)])).toEqual([
    ['Tea & #cake\n\nBliss', Date.UTC(2023, 0, 1, 10)],
  ]);
  expect([table.sources[0].withheld, pictures.size, JSON.stringify(table.posts.chunks).includes('secret')]).toEqual([
    2,
    1,
    false,
  ]);
});

test('among several files, an answer on date order holds only for those that do not show theirs', async () => {
  const files = [csv('date,text', '03/04/2022,a'), csv('date,text', '03/04/2022,b', '03/14/2022,c')];
  await expect(projectOf(files)).rejects.toMatchObject({ example: '03/04/2022' });
  const { table } = await projectOf(files, { dateOrder: 'dmy', whereFound: true });
  expect(column(table, (row) => new Date(table.time(row)).getUTCMonth())).toEqual([3, 2, 2]);
});

test('a file past the limit is refused unread, and so is a ZIP that would unpack without end', async () => {
  await expect(projectOf([{ ...csv('text', 'a'), size: LIMITS.fileBytes + 1 }])).rejects.toThrow(/more than 2 GB/);
  const bomb = Buffer.from(zipSync({ 'posts.csv': new Uint8Array(1000).fill(97) }));
  bomb.writeUInt32LE(1e9, bomb.indexOf('PK\x01\x02') + 24);
  await expect(projectOf([fileOf('bomb.zip', bomb)])).rejects.toThrow(/unpacks to more than/);
});

test('a folder leaves no file out unsaid, and numbers filter as people write them', async () => {
  const bytes = (text: string) => new TextEncoder().encode(text);
  const { table, skipped } = await projectOf(
    asFolder({
      'a.csv': bytes('text,n\na,"1,200"\nb,"15,5"\nc,1.2K\nd,many'),
      'part-00000': bytes('{"text":"e","n":15.5}'),
      'notes.md': bytes('To do'),
      'logo.png': PICTURE,
    }),
  );
  expect([table.size, skipped]).toEqual([
    5,
    [expect.stringContaining('notes.md: its name'), expect.stringContaining('logo.png: no table')],
  ]);
  const where = (test: Condition['test'], value: string) => [
    ...filterRows(table, { search: '', where: [{ column: 'n', test, value }] }),
  ];
  expect([where('>=', '1200'), where('<=', '15.5'), where('!=', 'many')]).toEqual([
    [0, 2],
    [1, 4],
    [0, 1, 2, 4],
  ]);
});

test('any column filters and groups, across files that order their columns differently', async () => {
  const { table } = await projectOf([
    csv('text,brand,likes', 'a,Acme,3', 'b,Zed,20', 'c,Acme,'),
    csv('likes,brand,text', '11,Acme,d'),
  ]);
  const rowsWhere = (column: string, test: '=' | '<' | '>', value: string) => [
    ...filterRows(table, { search: '', where: [{ column, test, value }] }),
  ];
  expect([rowsWhere('brand', '=', 'Acme'), rowsWhere('likes', '>', '10'), rowsWhere('likes', '<', '10')]).toEqual([
    [0, 2, 3],
    [1, 3],
    [0],
  ]);
  const brands = new ValueIndex(table.size, cellReader(table, 'brand'));
  expect(splitByValue(brands)(table.rows, 1, '')).toMatchObject({ values: ['Acme'], total: 2 });
});
