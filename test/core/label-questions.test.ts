import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/basics/random';
import { measureWindows, windowsOf } from '../../src/core/drift/drift';
import { FilteredView } from '../../src/core/drift/filtered-view';
import { answerQuestion } from '../../src/core/ensemble/question-job';
import { formatAnswer, parseAnswer } from '../../src/core/labels/answer-text';
import { audit, correctShares, rowsInCell } from '../../src/core/labels/audit';
import { correctorOf } from '../../src/core/labels/correction';
import { readLabels, writeLabels } from '../../src/core/labels/exchange';
import { randomOrder, spotCheckSample } from '../../src/core/labels/random-queue';
import { ShareEstimator } from '../../src/core/labels/share-estimator';
import { chooseInformativeRows } from '../../src/core/labels/teaching';
import { teamOf } from '../../src/core/labels/team';
import { NO_ADAPTATION, withCandidate } from '../../src/core/learn/adaptation';
import { correctionOf, fitsQuestion, HEADS } from '../../src/core/learn/adaptive';
import { examplesOf, learnFromLabels } from '../../src/core/learn/from-labels';
import { evaluateLabels } from '../../src/core/metrics/evaluation';
import { addFiles } from '../../src/core/project/add-files';
import { newProject } from '../../src/core/project/project';
import { hasClass, labelCount, NO_LABEL, type Question } from '../../src/core/questions/question';
import { SENTIMENT } from '../../src/core/questions/sentiment';
import { PostTable } from '../../src/core/table/table';
import { distinctPosts, fileOf } from '../support/posts';
import { TOPIC_QUESTION, TRAITS_QUESTION, topicOf, traitsOf } from '../support/questions';

const CASES = [
  { name: 'five classes', question: TOPIC_QUESTION, truthOf: topicOf, missed: 2 },
  { name: 'several labels a post', question: TRAITS_QUESTION, truthOf: traitsOf, missed: 1 },
];

/** The first `checked` posts of the spot-check are labelled truly. */
async function checkedTable(question: Question, truthOf: (text: string) => number, checked: number) {
  const project = newProject('test', { table: new PostTable([], [SENTIMENT, question]) });
  const lines = distinctPosts(350).map((text, at) => `2022-01-1${at % 3},"${text}"`);
  await addFiles(project, [fileOf('posts.csv', `date,text\n${lines.join('\n')}`)], {}, () => {});
  const { table } = project;
  await answerQuestion(table, question.id, {});
  const labels = table.labels(question.id);
  const order = randomOrder(table, 1);
  for (const row of order.slice(0, checked))
    labels.setAnnotations(row, [{ answer: truthOf(table.text(row)), by: 'a', at: 1.7e12, queue: 'random' }]);
  const shareOf = (c: number) =>
    [...table.rows].filter((row) => hasClass(question, truthOf(table.text(row)), c)).length / table.size;
  return { table, labels, shareOf, sample: spotCheckSample(labels, order).checked };
}

test.each(CASES)('with $name, a spot-check finds the class that the model misses', async (given) => {
  const { question, truthOf, missed } = given;
  const { table, labels, sample, shareOf } = await checkedTable(question, truthOf, 120);
  const found = audit(table, question.id, sample);
  const right = sample.filter(({ row, label }) => labels.modelLabel(row) === label).length;
  expect(found?.accuracy.value).toBe(right / 120);
  expect(found?.macroRecall.value).toBeCloseTo(1 - 1 / question.classes.length);
  for (const [row, cells] of found?.confusion.entries() ?? [])
    expect(cells.map((_, column) => rowsInCell(table, question.id, sample, [row, column]).length)).toEqual(cells);

  const { raw, shares, net } = correctShares(table, question.id, table.rows, sample);
  expect([raw[missed], net]).toEqual([0, undefined]);
  for (const [c, { value }] of shares.entries()) expect(Math.abs(value - shareOf(c))).toBeLessThan(0.06);

  const filter = { question: question.id, measuredClass: missed, search: '', where: [] };
  const series = { ...new FilteredView({ table }).series(filter), corrector: correctorOf(table, question.id, sample) };
  const windows = measureWindows(series, windowsOf(series, { window: '1d', step: '', zone: 'UTC' }).periods);
  const corrected = windows.map(({ estimate }) => estimate);
  expect(corrected.map((day) => day && day.low < shareOf(missed) && shareOf(missed) < day.high)).toEqual([
    true,
    true,
    true,
  ]);
});

test.each(CASES.flatMap((given) => HEADS.map((head) => ({ ...given, head }))))(
  'with $name, the $head head learns that class',
  async ({ question, truthOf, head }) => {
    const { table, labels } = await checkedTable(question, truthOf, 120);
    const wrong = () => [...table.rows].filter((row) => labels.modelLabel(row) !== truthOf(table.text(row))).length;
    expect(wrong()).toBeGreaterThanOrEqual(50);
    const settings = { ...NO_ADAPTATION, head };
    const { models } = withCandidate(
      settings,
      learnFromLabels(question, examplesOf(table, question.id), settings),
      () => 0,
    );
    expect([fitsQuestion(question, models[0]), fitsQuestion(SENTIMENT, models[0])]).toEqual([true, false]);
    labels.setCorrection(correctionOf(question, models[0]));
    expect(wrong()).toBeLessThan(15);
  },
);

test.each(CASES)('with $name, teaching offers new posts, and labels go through their file', async (given) => {
  const { question, truthOf } = given;
  const { table, labels, sample } = await checkedTable(question, truthOf, 30);
  const noMembers = { score: () => Promise.reject(new Error('Only sentiment has members.')) };
  const offered = await chooseInformativeRows(table, question.id, noMembers, 10);
  expect(new Set(offered.filter((row) => labels.annotations(row).length === 0)).size).toBe(10);

  const read = await readLabels(table, fileOf('labels.csv', await writeLabels(table, { a: 'Ada' }).text()));
  expect(read.labels).toEqual(
    sample
      .toSorted((a, b) => a.row - b.row)
      .map(({ row }) => ({
        question: question.id,
        row,
        annotation: labels.annotations(row)[0],
        name: 'Ada',
        hasId: true,
      })),
  );
});

test.each(CASES)('with $name, 95% ranges cover the truth, though some posts are irrelevant', ({ question }) => {
  const random = seededRandom(5);
  const draw = () => Math.floor(random() ** 2 * labelCount(question));
  const posts = Array.from({ length: 4000 }, () => {
    const label = draw();
    const answer = random() < 0.7 ? label : draw();
    const low = question.isMultiLabel ? 0.2 : 0.1;
    const probabilities = question.classes.map((_, c) => (hasClass(question, answer, c) ? 0.6 : low));
    return { label: random() < 0.1 ? NO_LABEL : label, answer, probabilities };
  });
  const relevantOf = (some: typeof posts) => some.filter(({ label }) => label !== NO_LABEL);
  const f1Of = (some: typeof posts) =>
    evaluateLabels(
      question,
      relevantOf(some).map(({ answer }) => answer),
      relevantOf(some).map(({ label }) => label),
    ).macroF1;
  const means = question.classes.map((_, c) => posts.reduce((sum, post) => sum + post.probabilities[c], 0) / 4000);
  const share = posts.filter(({ label }) => hasClass(question, label, 1)).length / relevantOf(posts).length;
  const truths = [share, f1Of(posts).value];
  const covered = [0, 0];
  for (let run = 0; run < 400; run++) {
    const sample = Array.from({ length: 200 }, () => posts[Math.floor(random() * posts.length)]);
    const estimates = [new ShareEstimator(question, sample).overall(means, 1e6).shares[1], f1Of(sample)];
    for (const [at, { low, high }] of estimates.entries())
      covered[at] += +(low <= truths[at] && truths[at] <= high) / 400;
  }
  for (const rate of covered) expect(Math.abs(rate - 0.95)).toBeLessThan(0.035);
});

test('a class that the sample missed keeps a share, unless every post was checked', () => {
  const probabilitiesOf = (answer: number) => TOPIC_QUESTION.classes.map((_, c) => (c === answer ? 0.96 : 0.01));
  const sample = Array.from({ length: 24 }, (_, at) => ({ label: at % 4, probabilities: probabilitiesOf(at % 4) }));
  const means = [0.225, 0.225, 0.225, 0.225, 0.1];
  const missed = new ShareEstimator(TOPIC_QUESTION, sample).overall(means, 10_000).shares[4];
  expect(missed.value).toBeCloseTo(0.1, 1);
  expect(missed.high).toBeGreaterThan(0.2);

  // The model gave that class to two checked posts, wrongly.
  const refuted = sample.map((post, at) => (at < 2 ? { ...post, probabilities: probabilitiesOf(4) } : post));
  const estimator = new ShareEstimator(TOPIC_QUESTION, refuted);
  const { value } = estimator.overall(means, 10_000).shares[4];
  expect([value > 0.02, value < 0.05]).toEqual([true, true]);
  const ownMeans = means.map((_, c) => refuted.reduce((sum, post) => sum + post.probabilities[c] / 24, 0));
  expect(estimator.overall(ownMeans, 24).shares.map((share) => share.value)).toEqual(
    [0.25, 0.25, 0.25, 0.25, 0].map((share) => expect.closeTo(share, 6)),
  );
});

test('with several labels a post, people who differ on one class still agree on the others', async () => {
  const { table, labels } = await checkedTable(TRAITS_QUESTION, traitsOf, 0);
  // They always agree on the first class, and on the second as often as chance has it. Nobody gives the third.
  for (const [row, answers] of [
    [0, 0],
    [1, 3],
    [2, 0],
    [3, 3],
  ].entries())
    labels.setAnnotations(
      row,
      answers.map((answer, at) => ({ answer, by: `${at}`, at, queue: 'batch' })),
    );
  expect(teamOf(labels, table.rows)).toMatchObject({ disputed: 2, pairs: [{ posts: 4, agreed: 2, kappa: 0.5 }] });
});

test('any answer comes back from its cell, whatever the classes are called', () => {
  const name = fc.constantFrom('irrelevant', 'Skipped', 'none of these', 'a', 'A', 'b', 'a, b', '["a"]', '[x');
  fc.assert(
    fc.property(fc.uniqueArray(name, { minLength: 1, maxLength: 5 }), fc.boolean(), (classes, isMultiLabel) => {
      const question = { ...TOPIC_QUESTION, classes, isMultiLabel };
      const answers = [...Array(labelCount(question)).keys(), 'irrelevant', 'skipped'] as const;
      expect(answers.map((answer) => parseAnswer(question, formatAnswer(question, answer)))).toEqual(answers);
    }),
    { seed: 1 },
  );
});
