import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/basics/random';
import { CLASSES } from '../../src/core/basics/sentiment';
import { ModelSet } from '../../src/core/ensemble/model-set';
import { classSizes } from '../../src/core/lab/dataset';
import { DEFAULT_SPLIT } from '../../src/core/lab/folds';
import { LabHistory, type LabStorage } from '../../src/core/lab/history';
import { datasetOf, readLabCorpus } from '../../src/core/lab/label-sources';
import { measureLearningPoint } from '../../src/core/lab/learning-curve';
import { DEFAULT_RECIPE } from '../../src/core/lab/recipe';
import { inProcessBackend } from '../../src/core/lab/train-classifier';
import { exportedAnnotations } from '../../src/core/questions/annotation';
import { nodePlatform } from '../../src/node/node-platform';
import { fileOf, projectOf } from '../support/posts';
import { freshText } from '../support/streams';

const models = new ModelSet(nodePlatform);
const tableOf = async (csv: string | Buffer) => (await projectOf([fileOf('posts.csv', csv)])).table;

function tableWith(header: string, cellsOf: (row: number) => string) {
  const random = seededRandom(1);
  const rows = Array.from({ length: 60 }, (_, row) => `${freshText(random)},${cellsOf(row)}`);
  return tableOf([`text,${header}`, ...rows].join('\n'));
}

test("a person's label corrects its own post, and the column still labels the rest", async () => {
  const table = await tableWith('label', (row) => (row % 2 ? 'positive' : 'negative'));
  table.sentiment.setAnnotations(0, exportedAnnotations(2));
  expect(classSizes(datasetOf(table).labels, [...CLASSES])).toEqual([29, 0, 31]);
  const { corpus, guess } = readLabCorpus('posts', table);
  expect(corpus.sources.map(({ name }) => name)).toEqual([guess, 'the column “label”']);
});

test('a post that two files hold is there once, with the label that either gives it', async () => {
  const random = seededRandom(1);
  const posts = Array.from({ length: 60 }, (_, row) => `16000000000000010${10 + row},${freshText(random)}`);
  const labelled = posts.map((post, row) => `${post},${row % 2 ? 'positive' : 'negative'}`);
  const { table } = await projectOf([
    fileOf('first.csv', ['id,text,label', `${posts[0]},`, ...labelled.slice(1, 40)].join('\n')),
    fileOf('second.csv', ['id,text,label', ...labelled].join('\n')),
  ]);
  table.sentiment.setAnnotations(2, exportedAnnotations(1));
  const { labels, leftOut } = datasetOf(table);
  expect([table.size, classSizes(labels, [...CLASSES]), leftOut]).toEqual([100, [29, 1, 30], 0]);
});

test('a column of other classes is not dropped for one hand label', async () => {
  const table = await tableWith('label', (row) => (row % 2 ? 'cats' : 'dogs'));
  table.sentiment.setAnnotations(0, exportedAnnotations(2));
  expect(datasetOf(table)).toMatchObject({ classes: ['cats', null, 'dogs'], leftOut: 0 });
});

test('every column with a few classes can be chosen, and "none" and "NA" are classes among others', async () => {
  const codes = ['bags', 'delay', 'none', 'NA', 'seats', ''];
  const table = await tableWith('label,desk,year,serial', (row) => `${codes[row % 6]},${'ab'[row % 2]},2020,s${row}`);
  const { corpus, guess } = readLabCorpus('posts', table);
  expect(corpus.sources.map(({ name }) => name)).toEqual([guess, 'the column “desk”']);
  expect(datasetOf(table)).toMatchObject({ classes: ['bags', 'delay', 'na', 'none', 'seats'], leftOut: 10 });
});

test('the same posts have the same id, and one other label changes it', async () => {
  const read = () => tableWith('label', (row) => (row % 2 ? 'positive' : 'negative'));
  const table = await read();
  const { id } = readLabCorpus('posts', table).corpus;
  expect(readLabCorpus('posts', await read()).corpus.id).toBe(id);
  table.sentiment.setAnnotations(0, exportedAnnotations(2));
  expect(readLabCorpus('posts', table).corpus.id).not.toBe(id);
});

test('where storage fails, a model still outlives a new seed, with a warning until it is deleted', async () => {
  const refuse = () => Promise.reject(new Error('full'));
  const storage: LabStorage = { load: refuse, saveOpenSetup: refuse, saveRecord: refuse, deleteLeaderboard: refuse };
  const history = await LabHistory.restore(storage, inProcessBackend(models));
  const { corpus, guess } = readLabCorpus('posts', await tableWith('label', (row) => `${row % 2}`));
  const setup = { corpusId: corpus.id, labelSource: guess as string, split: DEFAULT_SPLIT };
  const modelIds = () => history.view.leaderboard?.entries.map(({ id }) => id);
  await history.open(setup, corpus);
  const first = history.current as NonNullable<LabHistory['current']>;
  const training = first.leaderboard.train('mine', DEFAULT_RECIPE, {});
  await history.open({ ...setup, split: { ...DEFAULT_SPLIT, seed: 2 } });
  await history.add(first, await training);
  expect(modelIds()).toEqual(['baseline']);
  await history.open(setup);
  expect(modelIds()).toContain('mine');
  expect(history.view.hasUnsavedModels).toBe(true);
  await history.delete(setup);
  expect(history.view).toEqual({ leaderboard: undefined, history: [], hasUnsavedModels: false });
});

test("Lesson 1's curve rises at every step, and each point has a spread", async () => {
  const sample = datasetOf(
    await tableOf(readFileSync(join(import.meta.dirname, '../../public/sample-school-posts.csv'))),
  );
  let previous = 0;
  for (const examples of [10, 30, 100, 288]) {
    const { accuracy } = (await measureLearningPoint(sample, examples, models)).point;
    expect(accuracy.mean).toBeGreaterThan(previous);
    expect(accuracy.max - accuracy.min).toBeGreaterThan(0.05);
    previous = accuracy.mean;
  }
});
