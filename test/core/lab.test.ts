import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/basics/random';
import { ModelSet } from '../../src/core/ensemble/model-set';
import { assertTrainable } from '../../src/core/lab/dataset';
import { Experiment } from '../../src/core/lab/experiment';
import { readLabModel } from '../../src/core/lab/file';
import { assignFolds, DEFAULT_SPLIT, planSplit } from '../../src/core/lab/folds';
import { datasetOf } from '../../src/core/lab/label-sources';
import { loadLabModel } from '../../src/core/lab/load-model';
import { preparationStages } from '../../src/core/lab/preparation';
import { DEFAULT_RECIPE, keysOf, LEARNER_NAMES, type PreparationStep, type Recipe } from '../../src/core/lab/recipe';
import { inProcessBackend } from '../../src/core/lab/train-classifier';
import { SELECTIONS } from '../../src/core/learn/selection';
import { rocOf } from '../../src/core/metrics/roc';
import { nodePlatform } from '../../src/node/node-platform';
import { fileOf, projectOf } from '../support/posts';
import { freshText } from '../support/streams';

const models = new ModelSet(nodePlatform);
const dataFrom = async (csv: string | Buffer) => datasetOf((await projectOf([fileOf('posts.csv', csv)])).table);
const sample = await dataFrom(readFileSync(join(import.meta.dirname, '../../public/sample-school-posts.csv')));

async function trial(change: Partial<Recipe>, data = sample) {
  const experiment = new Experiment(data, planSplit(data, DEFAULT_SPLIT), inProcessBackend(models));
  const { file, probabilities } = await experiment.train({ ...DEFAULT_RECIPE, ...change });
  const { accuracy } = experiment.report(probabilities);
  const testTexts = experiment.plan.test.map((row) => data.texts[row]);
  return { bytes: new Uint8Array(await file.arrayBuffer()), probabilities, accuracy, testTexts };
}

test.each<Partial<Recipe>>([
  ...keysOf(LEARNER_NAMES).map((learner) => ({ learners: [learner] })),
  ...SELECTIONS.map((method) => ({ selection: { method, terms: 300 } })),
  { features: ['words', 'pairs', 'triples', 'characters'], weighting: 'counts', balance: 'oversample' },
  { features: ['lexicon', 'embeddings', 'bert'], learners: ['nb', 'svm', 'forest'] },
  { learners: ['nb', 'lr', 'bert-head'], combination: 'stack', balance: 'undersample' },
])('%j beats guessing, and is the same from its file', async (change) => {
  const { bytes, probabilities, accuracy, testTexts } = await trial(change);
  expect(accuracy.low).toBeGreaterThan(1 / 3);
  const again = await (await loadLabModel(bytes, models)).classify(testTexts);
  expect(again.flatMap((answer) => answer.probabilities)).toEqual([...probabilities]);
});

const SUBJECTS = ['football', 'pizza', 'homework', 'guitar', 'rain', 'train', 'doctor'];
const subjectRandom = seededRandom(3);
const subjectLines = Array.from({ length: 210 }, (_, row) => {
  const subject = SUBJECTS[row % SUBJECTS.length];
  return `${subject} ${freshText(subjectRandom).split(' ').slice(0, 3).join(' ')} ${subject},${subject}`;
});
const subjects = await dataFrom(`text,label\n${subjectLines.join('\n')}`);

test.each<Partial<Recipe>>([
  ...(['nb', 'svm', 'lr', 'sgd', 'tree', 'forest', 'cnn'] as const).map((learner) => ({
    learners: [learner],
  })),
  { learners: ['nb', 'lr', 'tree'], combination: 'vote', selection: { method: 'correlation', terms: 20 } },
  { learners: ['nb', 'lr'], combination: 'stack', balance: 'oversample' },
])('%j learns seven classes, and is the same from its file', async (change) => {
  const { bytes, probabilities, accuracy, testTexts } = await trial(change, subjects);
  expect(accuracy.value).toBeGreaterThan(0.95);
  const model = await loadLabModel(bytes, models);
  expect(model.labels).toEqual(SUBJECTS.toSorted());
  expect((await model.classify(testTexts)).flatMap((answer) => answer.probabilities)).toEqual([...probabilities]);
});

test("the head on BERT learns four classes that BERT's encodings tell apart", async () => {
  const lines = sample.texts.map(
    (text, row) => `"${text.replaceAll('"', '')}",class ${row % 40 ? sample.labels[row] : 3}`,
  );
  const data = await dataFrom(`text,label\n${lines.join('\n')}`);
  expect(data.classes).toHaveLength(4);
  expect((await trial({ learners: ['bert-head'] }, data)).accuracy.low).toBeGreaterThan(0.6);
});

test('nothing leaks from the test side: with random labels on copied posts, selection finds nothing', async () => {
  const random = seededRandom(2);
  const lines = Array.from({ length: 300 }, () => `${freshText(random)},${random() < 0.5 ? 'cats' : 'dogs'}`);
  const data = await dataFrom(`text,label\n${[...lines, ...lines.map((line) => `RT @a: ${line}`)].join('\n')}`);
  const { accuracy, bytes, testTexts } = await trial({ selection: { method: 'chi-squared', terms: 2000 } }, data);
  expect(data.classes).toEqual(['cats', null, 'dogs']);
  expect(accuracy.value).toBeLessThan(0.62);
  expect(readLabModel(bytes).vectorizer.terms).not.toContain(testTexts[0].split(' ')[1]);
});

test('a group shares its fold, whatever the seed', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(2), fc.nat(20))),
      fc.integer({ min: 2, max: 10 }),
      fc.nat(),
      (posts, count, seed) => {
        const [labels, groups] = [0, 1].map((i) => posts.map((post) => post[i]));
        const folds = assignFolds(labels, groups, count, seed);
        expect([...folds]).toEqual(groups.map((group) => folds[groups.indexOf(group)]));
        expect(folds.every((fold) => fold < count)).toBe(true);
      },
    ),
    { seed: 1 },
  );
});

test('the area under the ROC curve is the chance that a member outranks another post', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(5), { minLength: 1 }), fc.array(fc.nat(5), { minLength: 1 }), (members, others) => {
      const wins = members.flatMap((a) => others.map((b) => (Math.sign(a - b) + 1) / 2));
      const { area } = rocOf(
        [...members, ...others].flatMap((score) => [score, 0, 0]),
        [...members.map(() => 0), ...others.map(() => 1)],
        0,
      );
      expect(area).toBeCloseTo(wins.reduce((a, b) => a + b) / wins.length, 9);
    }),
    { seed: 1 },
  );
});

test.each<[PreparationStep, string, string]>([
  ['rt', 'RT good', 'good'],
  ['links', 'see https://example.org/a', 'see'],
  ['case', 'Good DAY', 'good day'],
  ['numbers', 'top 10 songs', 'top songs'],
  ['punctuation', 'well, done!', 'well done'],
  ['spelling', 'delicous', 'delicious'],
  ['stop-words', 'it is not the best', 'not best'],
  ['lemmas', 'mice went', 'mouse go'],
  ['stems', 'running happily', 'run happili'],
])('the %s step turns "%s" into "%s"', async (step, text, prepared) => {
  const [before, after] = await preparationStages(text, [step], (await models.encoder()).words);
  expect(after.tokens.join(' ')).toBe(prepared);
  expect(before.tokens).not.toEqual(after.tokens);
});

test.each([
  [40, () => 'positive', /every post has the label/],
  [12, (row: number) => (row % 2 ? 'positive' : 'negative'), /needs 20 labelled posts/],
  [40, (row: number) => (row < 2 ? 'positive' : 'negative'), /"positive" has 2/],
])('%i rows that cannot be learnt from are refused with the cause', async (rows, labelOf, cause) => {
  const random = seededRandom(1);
  const data = await dataFrom(
    `text,label\n${Array.from({ length: rows }, (_, row) => `${freshText(random)},${labelOf(row)}`).join('\n')}`,
  );
  expect(() => assertTrainable(data)).toThrow(cause);
});
