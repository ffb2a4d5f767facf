import { expect, test } from 'vitest';
import { mean, sum } from '../../src/core/basics/lists';
import { compareSides } from '../../src/core/drift/compare';
import { measureWindows, windowsOf } from '../../src/core/drift/drift';
import { Grouping } from '../../src/core/drift/grouping';
import { ENSEMBLE } from '../../src/core/ensemble/shipped';
import { correctShares } from '../../src/core/labels/audit';
import { headlineOf } from '../../src/core/labels/headline';
import { describeNextCheck, describeRange } from '../../src/core/labels/headline-wording';
import ALLOWANCES from '../../src/core/labels/model-error.json';
import { type Estimate, halfWidth } from '../../src/core/metrics/intervals';
import { FIRST_VIEW } from '../../src/core/project/view';
import { type MadePost, projectWithAnswers } from '../support/answered-posts';

const inShop = (value: string) => ({ ...FIRST_VIEW, where: [{ column: 'shop', test: '=' as const, value }] });
const netOf = (posts: MadePost[]) => mean(posts.map(({ model, truth = model }) => truth - 1));
const covers = (estimate: Estimate | undefined, value: number) =>
  estimate !== undefined && estimate.low <= value && value <= estimate.high;

/** The mood falls half-way. People call negative what the model calls neutral. One shop has 1 post in 50. */
function harsherPeople(at: number, random: () => number): MadePost {
  const draw = random();
  const model = draw < (at < 1500 ? 0.1 : 0.5) ? 0 : draw < 0.7 ? 1 : 2;
  return { model, truth: model === 1 && random() < 0.4 ? 0 : model, shop: at % 50 === 0 ? 'small' : 'large' };
}

test("before a spot-check the range allows for the model's error, and the way out narrows it as promised", async () => {
  const { filtered, posts, check } = await projectWithAnswers(3000, harsherPeople);
  const before = headlineOf(filtered, FIRST_VIEW);
  expect(covers(filtered.summary(FIRST_VIEW).estimate, netOf(posts))).toBe(false);
  expect(covers(before.estimate, netOf(posts))).toBe(true);
  expect(halfWidth(before.estimate as Estimate)).toBeLessThanOrEqual(0.25);
  expect(describeNextCheck(before)).toMatch(/^Check 100 posts to narrow this to ±1\d$/);
  check(5);
  expect(headlineOf(filtered, FIRST_VIEW).nextCheck?.posts).toBe(95);
  check(100);
  const after = headlineOf(filtered, FIRST_VIEW);
  expect(covers(after.estimate, netOf(posts))).toBe(true);
  expect(halfWidth(after.estimate as Estimate)).toBeLessThan(1.1 * (before.nextCheck?.halfWidth ?? 0));
  expect(describeRange(after)).toMatch(/spot-check of 100 random posts\. The model alone: [+−]?\d/);
  expect(after.nextCheck?.posts).toBe(100);
});

test('where checks wait behind posts that are not checked, the headline says how to make them count', async () => {
  const { filtered, project, spotChecks, check } = await projectWithAnswers(300, harsherPeople);
  check(26);
  project.table.sentiment.setAnnotations(spotChecks.order[0], []);
  const figures = headlineOf(filtered, FIRST_VIEW);
  expect(figures.basis).toBe('measured');
  expect(describeNextCheck(figures)).toBe('Check some new posts to make 25 earlier checks count again');
});

test.each([
  ['last', 'measured', ALLOWANCES.ensemble.net],
  ['first', 'measured', ALLOWANCES.fast.net],
  ['other', 'borrowed', ALLOWANCES.fast.net],
])('the range of the model %s is %s', async (model, basis, allowance) => {
  const headline = headlineOf((await projectWithAnswers(3000, harsherPeople, { model })).filtered, FIRST_VIEW);
  expect(headline.basis).toBe(basis);
  expect(halfWidth(headline.estimate as Estimate)).toBeCloseTo(allowance, 2);
});

test("labels that people gave carry no model's error", async () => {
  const { filtered, project, posts } = await projectWithAnswers(300, harsherPeople);
  for (const [row, { model }] of posts.entries())
    project.table.sentiment.setAnnotations(row, [{ answer: model, by: 'a', at: 1, queue: 'table' }]);
  const { basis, estimate, nextCheck } = headlineOf(filtered, FIRST_VIEW);
  expect([basis, estimate, nextCheck]).toEqual(['people', filtered.summary(FIRST_VIEW).estimate, undefined]);
});

test('a spot-check corrects filters, groups, windows and the levels of changes, and they agree', async () => {
  const { filtered, project, posts, spotChecks, check } = await projectWithAnswers(3000, harsherPeople);
  check(200);
  const { net, shares } = correctShares(
    project.table,
    'sentiment',
    project.table.rows,
    spotChecks.sample('sentiment').checked,
  );
  expect(headlineOf(filtered, FIRST_VIEW)).toMatchObject({ estimate: net, shares });

  const { groups } = new Grouping(filtered).groups({ ...FIRST_VIEW, groupBy: 'shop' });
  expect(groups).toHaveLength(2);
  for (const { value, summary } of groups) {
    const headline = headlineOf(filtered, inShop(value));
    expect(headline).toMatchObject({ basis: 'spot-check', estimate: summary.estimate });
    expect(covers(headline.estimate, netOf(posts.filter(({ shop }) => shop === value)))).toBe(true);
    expect(sum(headline.shares.map((share) => share.value))).toBeCloseTo(1);
    expect(headline.shares[2].value - headline.shares[0].value).toBeCloseTo(headline.estimate?.value ?? 9);
  }
  // A part that is nearly the whole is known no better than the whole.
  expect(halfWidth(groups[0].summary.estimate as Estimate)).toBeGreaterThan(0.97 * halfWidth(net as Estimate));

  const series = filtered.series(FIRST_VIEW);
  const halves = [posts.slice(0, 1500), posts.slice(1500)].map(netOf);
  const windows = measureWindows(series, windowsOf(series, { window: '1500p', step: '', zone: 'UTC' }).periods);
  expect(windows.map(({ estimate }, at) => covers(estimate, halves[at]))).toEqual([true, true]);
  expect(covers(windows[0].correction?.uncorrected, halves[0])).toBe(false);
  const [{ before, after }] = filtered.changes(FIRST_VIEW);
  expect([covers(before.estimate, halves[0]), covers(after.estimate, halves[1])]).toEqual([true, true]);
});

test('no posts give no figure, and a few give no way out', async () => {
  const { filtered } = await projectWithAnswers(5, harsherPeople);
  expect(headlineOf(filtered, inShop('none'))).toMatchObject({ estimate: undefined, shares: [] });
  expect(headlineOf(filtered, FIRST_VIEW)).toMatchObject({ basis: 'measured', nextCheck: undefined });
});

test('posts that were chosen by their label are not corrected', async () => {
  const { filtered, check } = await projectWithAnswers(600, harsherPeople);
  check(100);
  const headline = headlineOf(filtered, { ...FIRST_VIEW, search: 'sentiment:neutral' });
  expect(headline).toMatchObject({ basis: 'measured', estimate: { value: 0 }, nextCheck: undefined });
  const { groups } = new Grouping(filtered).groups({ ...FIRST_VIEW, groupBy: '(sentiment)' });
  expect(groups.map(({ summary }) => summary.estimate?.value).sort()).toEqual([-1, 0, 1]);
});

test('Why? gives corrected levels, and claims no difference that the spot-check turns round', async () => {
  const { filtered, check } = await projectWithAnswers(3000, (at, random) => {
    const { model } = harsherPeople(at, random);
    return { model, truth: 2 - model };
  });
  const postsBetween = (from: number, to: number) => ({
    start: filtered.timeline.placeOf(from),
    end: filtered.timeline.placeOf(to),
  });
  const withFirst = (from: number, to: number) =>
    compareSides(filtered, FIRST_VIEW, [postsBetween(0, 700), postsBetween(from, to)]).comparison;
  expect(withFirst(2000, 2999).sentence).toMatch(/^Sentiment fell/);
  expect(withFirst(700, 1400).sides[0].estimate.value).toBeGreaterThan(0.1);
  check(100);
  expect(withFirst(2000, 2999)).toMatchObject({
    isClear: false,
    sentence: 'The labels differ, but the spot-check does not bear that out.',
  });
  expect(withFirst(700, 1400).sides[0].estimate.value).toBeLessThan(-0.1);
});

test("the model's own figure holds none of people's labels, however many posts they have checked", async () => {
  const { filtered, check } = await projectWithAnswers(300, harsherPeople);
  const windowsNow = () => {
    const series = filtered.series(FIRST_VIEW);
    return measureWindows(series, windowsOf(series, { window: '100p', step: '', zone: 'UTC' }).periods);
  };
  const views = [FIRST_VIEW, inShop('large')];
  const ofViews = views.map((view) => headlineOf(filtered, view).estimate?.value);
  const ofWindows = windowsNow().map(({ estimate }) => estimate?.value);
  check(250);
  expect(views.map((view) => headlineOf(filtered, view).uncorrected)).toEqual(ofViews);
  expect(windowsNow().map(({ correction }) => correction?.uncorrected.value)).toEqual(ofWindows);
});

test("the model's error was measured for the weights that ship, and is claimed for no others", async () => {
  expect(ALLOWANCES.version, 'Run npm run bench:headline -- --write').toBe(ENSEMBLE.version);
  const { filtered } = await projectWithAnswers(300, harsherPeople, { hash: 'an earlier release' });
  expect(headlineOf(filtered, FIRST_VIEW).basis).toBe('borrowed');
});
