import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { exportRows } from '../../src/core/export/export';
import { addFiles } from '../../src/core/project/add-files';
import { readProjectFile, writeProjectFile } from '../../src/core/project/file';
import { fromFormat1 } from '../../src/core/project/format-1';
import type { Project } from '../../src/core/project/project';
import { markRepeats } from '../../src/core/project/repeats';
import { keywordsIn } from '../../src/core/query/keyword-list';
import { filterRows } from '../../src/core/table/select';
import { fileOf, projectOf } from '../support/posts';
import { sessionFixture, settled } from '../support/sessions';

const fixture = (name: string) => readFileSync(join(import.meta.dirname, '../fixtures/format-1', name));
const open = async (bytes: Uint8Array) => (await readProjectFile(fileOf('saved', bytes))) as Project;
const rowsOf = (csv: string) => Papa.parse<string[]>(csv).data;
const exported = async ({ table }: Project) =>
  Buffer.from(await (await exportRows(table, table.countedRows.exported, 'csv')).arrayBuffer()).toString();

test.each(['rich', 'batch', 'lab-scored', 'half-scored', 'live'])(
  'the project %s exports as it did, and again after it is saved in format 2',
  async (name) => {
    let project = await open(fixture(`${name}.moodline`));
    const expected = rowsOf(String(fixture(`${name}.expected.csv`)));
    // A batch has no scores until it is opened, and the models may have changed since.
    const comparable = (row: string[]) => (name === 'batch' ? [...row.slice(0, 3), row[7]] : row);
    for (let round = 0; round < 2; round++) {
      // An export now names a model of the user's.
      const csv = (await exported(project)).replace(/scored by [^;\r]*(?:; )?/g, '');
      expect(rowsOf(csv).map(comparable)).toEqual(expected.map(comparable));
      project = await open(new Uint8Array(await (await writeProjectFile(project)).arrayBuffer()));
    }
  },
);

test('settings, annotations, learning, pictures and counts of rows all come through', async () => {
  const project = await open(fixture('rich.moodline'));
  const { table, labelling, adaptations, pictures, view } = project;
  const annotations = Array.from(table.rows, (row) => table.sentiment.annotations(row)).flat();
  expect(new Set(annotations.map(({ queue }) => queue))).toEqual(
    new Set(['random', 'teach', 'batch', 'settle', 'table', 'filter', 'file']),
  );
  expect(
    annotations.filter(({ by, queue, answer }) => by === 'Ada' && queue === 'random' && answer !== 'skipped').length,
  ).toBe(42);
  expect(labelling).toMatchObject({ isBatch: false, batches: [{ number: 1, handles: { length: 10 } }] });
  expect(Object.values(labelling.columnMap ?? {})).toEqual(expect.arrayContaining([0, 2]));
  expect([adaptations.sentiment.models.length, pictures.size, table.sources[0].options.zone, view.question]).toEqual([
    1,
    4,
    'Europe/Berlin',
    'sentiment',
  ]);
  expect([...table.pictures.entries()].filter(([, { visualScores }]) => visualScores).length).toBe(4);
  await markRepeats(project);
  expect([table.rows.length, table.sources[1].repeated]).toEqual([155, 6]);
});

test('a batch opens as one, and a half-scored project is finished by one model', async () => {
  expect((await open(fixture('batch.moodline'))).labelling.isBatch).toBe(true);
  const session = sessionFixture().start(await open(fixture('half-scored.moodline')));
  await session.resumeScoring();
  await settled(session);
  const { models } = session.project.table.sentiment;
  expect([new Set(models.map(({ hash }) => hash)).size, session.state.needsRescoring]).toEqual([1, false]);
});

test.each(['rich', 'batch', 'live'])('the project %s takes another file, and opens again after that', async (name) => {
  const project = await open(fixture(`${name}.moodline`));
  const repeated = project.table.sources.map((source) => source.repeated);
  await addFiles(project, [fileOf('more.csv', 'text\nanother post')], {}, () => {});
  const { table } = await open(new Uint8Array(await (await writeProjectFile(project)).arrayBuffer()));
  expect(table.sources.map((source) => source.repeated)).toEqual([...repeated, 0]);
});

test('a stored search and stored keywords find the posts that they found, whatever in them is now syntax', async () => {
  const texts = [
    'baggage or lost it',
    'bag',
    'it lost OR bags',
    're:invent (5* -27"',
    'customer service',
    'service customer',
    '#bags',
  ];
  const { table } = await projectOf([fileOf('posts', JSON.stringify(texts.map((text) => ({ text }))))]);
  const labelling = { guideline: '', seed: 1, batch: [] };
  const upgraded = (view: object) =>
    fromFormat1({ head: { posts: 0, sources: [], versions: [], model: 'fast', view, labelling } }).head.view;
  const searched = (search: string) => [...filterRows(table, { search: upgraded({ search }).search, where: [] })];
  expect(['', 'agg', 'bag OR "ost i"', 're:inv (5* -27"', '#bag', '#bags'].map(searched)).toEqual([
    [...texts.keys()],
    [0],
    [0],
    [3],
    [],
    [6],
  ]);
  const groups = keywordsIn(upgraded({ keywords: 'bag; customer service, OR, -27", re:invent' }).keywords);
  expect(groups.map((search) => [...filterRows(table, { search, where: [] })])).toEqual([[1], [4], [0, 2], [3], [3]]);
});
