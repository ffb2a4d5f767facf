import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeRanked } from '../../src/core/drift/group-ranking';
import { Grouping } from '../../src/core/drift/grouping';
import { headlineOf } from '../../src/core/labels/headline';
import { FIRST_VIEW, type View } from '../../src/core/project/view';
import { LANGUAGE } from '../../src/core/questions/language';
import type { QuestionInfo } from '../../src/core/questions/question';
import { SENTIMENT } from '../../src/core/questions/sentiment';
import { SARCASM } from '../../src/core/questions/task-questions';
import { reportContentOf } from '../../src/core/report/content';
import { type Finding, type PostsLink, sentenceOf } from '../../src/core/report/finding';
import { findingsOf } from '../../src/core/report/findings';
import { clipped } from '../../src/core/report/markup';
import { renderReport } from '../../src/core/report/render';
import { FIRST_REPORT, type ReportSettings } from '../../src/core/report/settings';
import { withWords, wordsOf } from '../../src/core/report/words';
import { describeFilter } from '../../src/core/table/filter-wording';
import { selectRows } from '../../src/core/table/select';
import { addThemesByWord, type MadePost, projectWithAnswers } from '../support/answered-posts';

type Made = Awaited<ReturnType<typeof projectWithAnswers>>;

const SUBJECTS = ['baggage', 'seats', 'meals'];

/** Complaints about baggage rise half-way, and the shop "North" gets more of them. */
function worsening(at: number, random: () => number): MadePost {
  const shop = ['North', 'South', 'East'][at % 3];
  if (random() < (at < 900 ? 0.15 : 0.45) + (shop === 'North' ? 0.2 : 0)) return { model: 0, text: 'baggage', shop };
  return { model: Math.floor(random() * 2.4), text: SUBJECTS[1 + (at % 2)], shop };
}
const steady = (at: number, random: () => number): MadePost => ({
  model: Math.floor(random() * 3),
  text: SUBJECTS[at % 3],
  shop: ['North', 'South'][at % 2],
});

const findingsIn = ({ filtered }: Made, view: View = FIRST_VIEW) =>
  findingsOf(new Grouping(filtered), view, headlineOf(filtered, view));
const linksOf = ({ parts }: Finding) => parts.filter((part): part is PostsLink => typeof part !== 'string');

function reportOf(
  { filtered }: Made,
  settings: ReportSettings = FIRST_REPORT,
  view: View = FIRST_VIEW,
  limits: string[] = [],
) {
  const source = { name: 'posts', grouping: new Grouping(filtered), scorer: 'ensemble', isAdapted: false, limits };
  const content = reportContentOf(source, view, settings);
  return { content, page: renderReport(content, settings) };
}

test('the findings name the level, the change and its reason, the groups and the complaint, and open their posts', async () => {
  const made = await projectWithAnswers(1800, worsening);
  addThemesByWord(made.project.table, SUBJECTS);
  const findings = findingsIn(made);
  expect(findings.map(sentenceOf)).toEqual([
    expect.stringMatching(/^More posts are negative than positive: 6\d% negative against \d+% positive\.$/),
    expect.stringMatching(/^Sentiment fell \d+ points, from −\d+ to −\d+, around .*2024.*\. .*points .*“baggage”/),
    expect.stringMatching(/^Net sentiment is highest for (South|East) \(−\d+\) and lowest for North \(−\d+\)\.$/),
    expect.stringMatching(/^The leading complaint is “baggage”, with \d+% of the negative posts\.$/),
  ]);
  const { filtered, posts, project } = made;
  const opened = ({ filter, selection }: PostsLink) => [
    ...selectRows(project.table.sentiment, filtered.rows(filter), selection, (row) => filtered.timeline.placeOf(row)),
  ];
  const rowsWhere = (holds: (post: MadePost) => boolean) => [...posts.keys()].filter((row) => holds(posts[row]));
  const [level, change, groups, complaint] = findings.map((finding) => linksOf(finding).map(opened));
  expect(level).toEqual([0, 2].map((label) => rowsWhere(({ model }) => model === label)));
  expect([Math.abs(change[0][0] - 900) < 100, change[0].at(-1)]).toEqual([true, 1799]);
  expect(groups[1]).toEqual(rowsWhere(({ shop }) => shop === 'North'));
  expect(complaint).toEqual([rowsWhere(({ text }) => text === 'baggage')]);
  expect(reportOf(made).content.title).toMatch(/^More posts are negative than positive, and sentiment fell \d+ points/);
});

test('among the posts of one theme, that theme is not called the leading complaint', async () => {
  const { project, filtered } = await projectWithAnswers(1800, worsening);
  addThemesByWord(project.table, SUBJECTS);
  const view = { ...FIRST_VIEW, zone: 'UTC', where: [{ column: '(theme)', test: '=' as const, value: 'baggage' }] };
  const findings = findingsOf(new Grouping(filtered), view, headlineOf(filtered, view));
  expect(findings.map(({ kind }) => kind)).not.toContain('complaint');
  expect(describeFilter(view)).toBe(' where theme = baggage');
});

test('a ranking that leaves out a large group of copies does not claim to show the largest', async () => {
  const { filtered } = await projectWithAnswers(200, (at) => ({ model: at % 3, shop: ['North', 'South'][at % 2] }));
  const groups = new Grouping(filtered).groups({ ...FIRST_VIEW, groupBy: 'shop' });
  expect(describeRanked(groups, 3)).toBe('all 2');
  const copies = { ...groups.groups[0], posts: 900, summary: { ...groups.groups[0].summary, effectiveSampleSize: 1 } };
  expect(describeRanked({ ...groups, groups: [copies, ...groups.groups], total: 3 }, 3)).toBe(
    'the 2 of 3 with enough independent posts',
  );
});

test.each([
  [['North', 'South', ''], 'the 2 with a name'],
  [Array.from({ length: 32 }, (_, at) => `shop ${at}`), 'top and bottom 3 of the 30 largest of 32'],
])('a ranking blames no lack of posts for a group that is unnamed or not among the largest', async (shops, said) => {
  const { filtered } = await projectWithAnswers(1600, (at) => ({ model: at % 3, shop: shops[at % shops.length] }));
  expect(describeRanked(new Grouping(filtered).groups({ ...FIRST_VIEW, groupBy: 'shop' }), 3)).toBe(said);
});

test('nothing is claimed of posts that differ only by chance', async () => {
  const made = await projectWithAnswers(900, steady);
  addThemesByWord(made.project.table, SUBJECTS);
  expect(findingsIn(made).map(sentenceOf)).toEqual([
    expect.stringMatching(/a gap that chance and the model’s error could give\.$/),
    'No change over time stands out from chance.',
    expect.stringMatching(/a gap that chance could give\.$/),
  ]);
  expect(reportOf(made).content.title).toBe('Nothing stands out clearly in these posts');
});

test('five posts are quoted whole, with no chart, and no posts still give a page', async () => {
  const made = await projectWithAnswers(5, steady, { hasTimes: false });
  const { content, page } = reportOf(made, { ...FIRST_REPORT, hasAppendix: true });
  expect([content.quotes.length, content.chart, content.findings.length]).toEqual([5, undefined, 2]);
  expect(page).toContain('We read 5 rows from 1 source, and analysed 5 posts.');
  const empty = reportOf(made, { ...FIRST_REPORT, hasAppendix: true }, { ...FIRST_VIEW, search: 'nothing' }).page;
  expect(empty).toContain('0 scored posts');
  expect(page + empty).not.toMatch(/NaN|undefined|Infinity/);
});

test("posts, groups, searches and the user's words stay text", async () => {
  const hostile = '"><script>alert(1)</script><img src=x>';
  const made = await projectWithAnswers(300, (at, random) => ({
    ...steady(at, random),
    text: hostile,
    shop: `${hostile}${at % 2}`,
  }));
  const view = {
    ...FIRST_VIEW,
    groupBy: 'shop',
    showsLines: true,
    where: [{ column: 'shop', test: '!=' as const, value: hostile }],
  };
  const base: ReportSettings = { ...FIRST_REPORT, blocks: [...FIRST_REPORT.blocks, 'note'], hasAppendix: true };
  const { content } = reportOf(made, base, view);
  const settings = (['title', 'subject', 'level', 'note'] as const).reduce(
    (before, id) => withWords(content, before, id, hostile),
    base,
  );
  const { page } = reportOf(made, settings, view, [hostile]);
  expect(page).not.toMatch(/<script|<img|<link/);
  expect(page.match(/&lt;script&gt;/g)?.length).toBeGreaterThan(10);
});

test("the user's words are marked once the figures change, until they are confirmed or the figures come back", async () => {
  const made = await projectWithAnswers(600, (at, random) => ({ ...steady(at, random), truth: 0 }));
  const first = reportOf(made).content;
  const settings = withWords(first, withWords(first, FIRST_REPORT, 'subject', 'Our shops'), 'title', 'A calm month');
  const isMarked = (chosen: ReportSettings, view?: View) =>
    reportOf(made, chosen, view).page.includes('A calm month</span> <em class="stale">');
  expect([isMarked(settings), isMarked(settings, { ...FIRST_VIEW, search: 'seats' }), isMarked(settings)]).toEqual([
    false,
    true,
    false,
  ]);
  made.check(40);
  const { content } = reportOf(made);
  expect([isMarked(settings), wordsOf(content, settings, 'subject').isStale]).toEqual([true, false]);
  expect(isMarked(withWords(content, settings, 'title', 'A calm month'))).toBe(false);
  expect(wordsOf(content, withWords(content, settings, 'title'), 'title').text).toBe('Most posts are negative');
});

test('a filtered, limited or corrected view says so, and a chosen quote keeps to the posts in view', async () => {
  const made = await projectWithAnswers(600, (at, random) => ({ ...steady(at, random), truth: 0 }));
  made.check(40);
  const quotes = [0, 1].map((row) => made.project.table.posts.handle(row));
  const settings = { ...FIRST_REPORT, blocks: ['headline' as const, 'quotes' as const], quotes };
  const { content, page } = reportOf(made, settings, { ...FIRST_VIEW, search: 'seats' }, ['a random sample']);
  for (const note of ['200 scored posts', '“seats”', 'Note: a random sample.', 'spot-check of 40 random posts'])
    expect(page).toContain(note);
  expect(page).toMatch(/<strong>−(9\d|100)<\/strong>/);
  expect([content.quotes.map(({ handle }) => handle), content.absentQuotes]).toEqual([[quotes[1]], [quotes[0]]]);
});

test('clipping keeps to its length, and never splits a letter', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 60 }), fc.integer({ min: 8, max: 40 }), (text, max) => {
      const short = clipped(text, max);
      expect(short.length).toBeLessThanOrEqual(max);
      expect(short).not.toMatch(/\p{Cs}/u);
    }),
    { seed: 1 },
  );
});

test('a change that the spot-check turns round is no finding', async () => {
  const made = await projectWithAnswers(1800, (at, random) => {
    const post = worsening(at, random);
    return { ...post, truth: 2 - post.model };
  });
  made.check(60);
  const { content, page } = reportOf(made, { ...FIRST_REPORT, blocks: ['chart', 'changes'] });
  expect(sentenceOf(content.findings[1])).toBe(
    'The labels change over time, but the spot-check does not bear that out.',
  );
  expect(page).toContain('Not borne out');
  expect(page).not.toMatch(/rose|fell/i);
});

test('the leading complaint follows the spot-check', async () => {
  const made = await projectWithAnswers(900, (at, random) => {
    const text = SUBJECTS[at % 3];
    if (text === 'baggage') return { text, model: random() < 0.6 ? 0 : 2, truth: 2 };
    return text === 'seats' ? { text, model: 1, truth: 0 } : { text, model: 2 };
  });
  addThemesByWord(made.project.table, SUBJECTS);
  const complaint = () => sentenceOf(findingsIn(made).at(-1) as Finding);
  expect(complaint()).toMatch(/^The leading complaint is “baggage”/);
  made.check(60);
  expect(complaint()).toMatch(/^The leading complaint is “seats”/);
});

test('the title calls no group the worst of several that are level', async () => {
  const made = await projectWithAnswers(900, (at, random) => {
    const shop = ['North', 'South', 'East'][at % 3];
    return { shop, model: random() < (shop === 'East' ? 0.2 : 0.65) ? 0 : 2 };
  });
  expect(reportOf(made).content.title).toMatch(/^(North|South) fares worse than East$/);
});

test('a report on another question names it, and its classes as a reader knows them', async () => {
  const made = await projectWithAnswers(400, steady);
  function reportOn(question: typeof SARCASM, classOf: (row: number) => number) {
    return reportOf(made, { ...FIRST_REPORT, hasAppendix: true }, viewOfAnswers(made, question, classOf));
  }
  const { content, page } = reportOn(SARCASM, (row) => Number(row < 200));
  expect(content.title).toMatch(
    /^50% of the posts are labelled “possibly sarcastic”, and the share of “possibly sarcastic” rose/,
  );
  expect(page).not.toMatch(/[“>]yes[”<]/);
  expect(page).toContain('of those so called were sarcastic');
  const toward = { ...SENTIMENT, id: 'toward', title: 'Sentiment toward Acme' };
  expect(reportOn(toward, () => 0).content.title).toBe('Most posts are negative toward Acme');
});

/** Asks another question, whose answers are `classAt` each row. */
function viewOfAnswers({ project: { table } }: Made, question: QuestionInfo, classAt: (row: number) => number): View {
  const rows = [...table.rows];
  const probabilities = Float32Array.from(rows.flatMap((row) => question.classes.map((_, c) => +(c === classAt(row)))));
  const scores = { probabilities, notes: new Uint8Array(rows.length) };
  table.define(question).setAnswers(rows, scores, { model: question.id, hash: '' }, () => true);
  return { ...FIRST_VIEW, question: question.id };
}

test('a report follows the commonest class until one is chosen, and gives classes their titles', async () => {
  const made = await projectWithAnswers(300, steady);
  const view = viewOfAnswers(made, LANGUAGE, (row) => (row % 5 === 0 ? 0 : 1));
  const { content, page } = reportOf(made, FIRST_REPORT, view);
  expect(content.headline.estimate?.value).toBeCloseTo(0.8);
  expect(content.title).toBe('“Spanish” is the commonest answer');
  expect(page).not.toMatch(/[“>]e[ns][”<]/);
  expect(findingsIn(made, view).map(sentenceOf)).toContain('Share of “Spanish” is 80% in every ranked group.');
  expect(headlineOf(made.filtered, { ...view, measuredClass: 0 }).estimate?.value).toBeCloseTo(0.2);
});

test('the finding on one post claims no share', async () => {
  const single = await projectWithAnswers(1, () => ({ model: 2 }));
  expect(findingsIn(single).map(sentenceOf)).toEqual(['The one post has the answer “positive”.']);
});
