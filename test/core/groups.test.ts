import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/basics/random';
import { crossGroups } from '../../src/core/drift/crossing';
import { FilteredView } from '../../src/core/drift/filtered-view';
import { withGroup, withOtherGroups } from '../../src/core/drift/group-filter';
import { bestAndWorst, sortGroups } from '../../src/core/drift/group-ranking';
import { crossingCsv, groupsCsv, shareOfVoiceCsv } from '../../src/core/drift/group-records';
import { Grouping } from '../../src/core/drift/grouping';
import { obviousColumn } from '../../src/core/drift/obvious-column';
import { shareOfVoice } from '../../src/core/drift/share-of-voice';
import { keywordsIn } from '../../src/core/query/keyword-list';
import { exportedAnnotations } from '../../src/core/questions/annotation';
import type { Question } from '../../src/core/questions/question';
import { SENTIMENT } from '../../src/core/questions/sentiment';
import { KEYWORDS_COLUMN } from '../../src/core/table/columns';
import { selectRows } from '../../src/core/table/select';
import { projectWithAnswers } from '../support/answered-posts';
import { fileOf, projectOf } from '../support/posts';
import { TOPIC_QUESTION, TRAITS_QUESTION } from '../support/questions';
import { freshText, type Made, makeStream, START, tableOf } from '../support/streams';

const FILTER = { question: 'sentiment', search: '', where: [], groupBy: 'author', keywords: '' };

/** With fewer than ten, the authors are groups and not accounts that flood. */
const branded = (made: Made[], names = 'abcdefgh') =>
  made.map((post, at) => ({ ...post, author: names[at % names.length] }));

/** `labelOf` gives the second question's label, or undefined for a post that still waits. */
function groupingOf(made: Made[], question?: Question, labelOf?: (row: number) => number | undefined) {
  const table = tableOf(made);
  const labels = question && table.define(question);
  for (const row of table.rows) {
    const label = labelOf?.(row);
    if (label !== undefined) labels?.setAnnotations(row, exportedAnnotations(label));
  }
  return new Grouping(new FilteredView({ table }));
}

test('equal groups are seldom marked, however many are compared, and a real difference is', () => {
  const alarms = [...Array(100).keys()].filter((seed) => {
    const groups = groupingOf(branded(makeStream(seed, { posts: 400 }))).groups(FILTER);
    return groups.groups.some(({ standing }) => standing) || bestAndWorst(groups)?.isBeyondChance;
  });
  expect(alarms.length).toBeLessThanOrEqual(6);

  const sour = branded(makeStream(2, { posts: 300, level: () => -0.4 }), 'z');
  const grouping = groupingOf([...branded(makeStream(1, { posts: 2400 })), ...sour]);
  const groups = grouping.groups(FILTER);
  expect(groups.groups.filter(({ standing }) => standing === 'below').map(({ value }) => value)).toEqual(['z']);
  expect(bestAndWorst(groups)).toMatchObject({ worst: { value: 'z' }, isBeyondChance: true });
  expect(bestAndWorst(groups)?.sentence).toMatch(
    /^Net sentiment is highest for . \(.*\) and lowest for z \(−\d\d\)\.$/,
  );
  expect(bestAndWorst(grouping.groups({ ...FILTER, measuredClass: 0 }))?.worst.value).toBe('z');
  expect(sortGroups(groups.groups, 'lowest')[0].value).toBe('z');
  expect(grouping.groups(FILTER, 'z').groups).toEqual(groups.groups.filter(({ value }) => value === 'z'));
});

test('copies of one post do not set their group apart', () => {
  const copies = Array.from({ length: 300 }, (_, at) => ({
    time: START + at,
    text: 'RT @ann: the worst day',
    label: 0,
  }));
  const grouping = groupingOf([...branded(makeStream(1, { posts: 900 }), 'abc'), ...branded(copies, 'a')]);
  const { groups } = grouping.groups(FILTER);
  expect(groups[0].summary.estimate?.value).toBeLessThan(-0.4);
  expect(groups.map(({ standing }) => standing)).toEqual([undefined, undefined, undefined]);
});

test.each([
  [TOPIC_QUESTION, false],
  [TRAITS_QUESTION, true],
])(
  'a group by answer and a cell of a crossing have the posts that choosing them gives (%#)',
  (question, hidesDuplicates) => {
    const made = branded(makeStream(3, { posts: 500, bursts: 2 }), 'abc');
    const grouping = groupingOf(made, question, (row) => (row % 7 === 0 ? undefined : row % 5));
    const { filtered } = grouping;
    const by = `(${question.id})`;
    const filter = { ...FILTER, hidesDuplicates };
    const groups = grouping.groups({ ...filter, groupBy: by });
    expect(groups.groups).toHaveLength(question.isMultiLabel ? 4 : 5);
    expect(groups.waiting).toBe(filtered.rows(filter).filter((row) => row % 7 === 0).length);
    for (const { value, posts, summary } of groups.groups) {
      const chosen = withGroup(filter, by, value);
      expect([posts, summary]).toEqual([filtered.rows(chosen).length, filtered.summary(chosen)]);
    }
    const crossing = crossGroups(grouping, filter, by);
    expect(crossing.cells.flat()).toHaveLength(3 * groups.groups.length);
    for (const [group, line] of crossing.cells.entries())
      for (const [at, { posts, summary }] of line.entries()) {
        const inGroup = withGroup(filter, 'author', crossing.groups.values[group]);
        const chosen = withGroup(inGroup, by, crossing.crossed.values[at]);
        expect([posts, summary]).toEqual([filtered.rows(chosen).length, filtered.summary(chosen)]);
      }
  },
);

test('a group is compared with the other posts that have been answered, and not with those that wait', () => {
  const made = [...makeStream(1, { posts: 600 }), ...makeStream(2, { posts: 3000, level: () => -0.6 })];
  const grouping = groupingOf(made, TOPIC_QUESTION, (row) => (row < 600 ? row % 2 : undefined));
  expect(grouping.filtered.rows(withOtherGroups(FILTER, '(topic)', 'match'))).toHaveLength(300);
  const { groups } = grouping.groups({ ...FILTER, groupBy: '(topic)' });
  expect(groups.map(({ standing }) => standing)).toEqual([undefined, undefined]);
  const byKeyword = { ...FILTER, groupBy: KEYWORDS_COLUMN, keywords: 'topic:match, topic:order' };
  expect(shareOfVoice(grouping, byKeyword, { window: '', step: '', zone: 'UTC' })).toMatchObject({
    overall: [0.5, 0.5],
    waiting: 3000,
  });
});

test('a spot-check corrects no keyword group that is chosen by the measured label', async () => {
  const { filtered, check } = await projectWithAnswers(900, (at) => ({
    model: at % 3,
    truth: at % 4 === 0 ? 1 : at % 3,
    text: at % 2 ? 'bag' : 'seat',
    shop: at % 5 ? 'north' : 'south',
  }));
  check(200);
  const grouping = new Grouping(filtered);
  const filter = { ...FILTER, groupBy: KEYWORDS_COLUMN, keywords: 'bag, sentiment:negative' };
  const chosen = keywordsIn(filter.keywords).map((keyword) => withGroup(filter, KEYWORDS_COLUMN, keyword));
  const summaries = grouping.groups(filter).groups.map(({ summary }) => summary);
  expect(summaries).toEqual(chosen.map((narrowed) => filtered.summary(narrowed)));
  expect(summaries[1].estimate?.value).toBe(-1);
  expect(crossGroups(grouping, filter, 'shop').cells.map(([{ summary }]) => summary)).toEqual(
    chosen.map((narrowed) => filtered.summary(withGroup(narrowed, 'shop', 'north'))),
  );
});

test('a mark goes once the spot-check closes the gap', async () => {
  const { filtered, check } = await projectWithAnswers(2000, (at) => ({ model: at % 2, truth: 1, shop: 'ab'[at % 2] }));
  const grouping = new Grouping(filtered);
  const filter = { ...FILTER, groupBy: 'shop' };
  const marks = () => grouping.groups(filter).groups.flatMap(({ standing }) => standing ?? []);
  expect(marks().sort()).toEqual(['above', 'below']);
  check(200);
  expect(marks()).toEqual([]);
});

test("toward a target, a group's size is that of the list that it opens", () => {
  const toward = { ...SENTIMENT, id: 'toward_acme', target: 'Acme' };
  const grouping = groupingOf(branded(makeStream(1, { posts: 240 })), toward, (row) => (row % 3 === 0 ? 0 : undefined));
  const { filtered } = grouping;
  const filter = { ...FILTER, question: toward.id };
  const { groups, posts } = grouping.groups(filter);
  const listed = (value: string) =>
    selectRows(filtered.table.labels(toward.id), filtered.rows(withGroup(filter, 'author', value)), {}, () => 0).length;
  expect(posts).toBe(80);
  expect(groups.map((group) => group.posts)).toEqual(groups.map(({ value }) => listed(value)));
  expect(grouping.groups(FILTER).posts).toBe(240);
});

test('groups by answer follow the labels as they change', () => {
  const grouping = groupingOf(makeStream(1, { posts: 10 }), TOPIC_QUESTION, () => 0);
  const filter = { ...FILTER, groupBy: '(topic)' };
  const sizes = () => [
    grouping.groups(filter).groups[0].posts,
    grouping.filtered.rows(withGroup(filter, '(topic)', 'match')).length,
  ];
  expect(sizes()).toEqual([10, 10]);
  grouping.filtered.timeline.table.labels('topic').setAnnotations(0, exportedAnnotations(1));
  expect(sizes()).toEqual([9, 9]);
});

test('a crossing marks the cell that has more of a class, and the one that feels otherwise', () => {
  const random = seededRandom(1);
  const made = branded(makeStream(1, { posts: 4000 }), 'abcd');
  const topics = made.map(({ author }) => (author === 'a' && random() < 0.15 ? 3 : Math.floor(random() * 5)));
  const felt = made.map((post, row) =>
    post.author === 'b' && topics[row] === 1 && row % 8 === 1 ? { ...post, label: 0 } : post,
  );
  const { cells, groups, crossed } = crossGroups(
    groupingOf(felt, TOPIC_QUESTION, (row) => topics[row]),
    FILTER,
    '(topic)',
  );
  const marked = (field: 'standing' | 'shareStanding', standing: string) =>
    cells.flatMap((line, group) =>
      line.flatMap((cell, at) => (cell[field] === standing ? `${groups.values[group]} ${crossed.values[at]}` : [])),
    );
  expect([marked('shareStanding', 'above'), marked('standing', 'below')]).toEqual([['a train'], ['b order']]);
});

test('share of voice follows a group that takes over, and every export keeps names as text', () => {
  const name = '=HYPERLINK("x";"y")';
  const made = makeStream(1, { posts: 1000, days: 8 }).map((post, at) => ({
    ...post,
    author: post.time > START + 4 * 86_400_000 || at % 2 ? name : 'b',
  }));
  const grouping = groupingOf(made);
  const shares = shareOfVoice(grouping, FILTER, { window: '', step: '', zone: 'UTC' });
  expect(shares.windows.map(({ posts, counts }) => +(counts[0] / posts).toFixed(1))).toEqual([
    0.5, 0.5, 0.5, 0.5, 1, 1, 1, 1,
  ]);
  const files = [
    groupsCsv(grouping.groups(FILTER), 'A note.'),
    crossingCsv(crossGroups(grouping, FILTER, '(sentiment)'), 'A note.'),
    shareOfVoiceCsv(shares, 'A note.'),
  ];
  for (const file of files)
    expect(Papa.parse(file, { header: true }).data[0]).toMatchObject({ author: `'${name}`, note: 'A note.' });
});

test('the obvious column names what the posts are about, and is never a setting, a number or a verdict', async () => {
  const random = seededRandom(1);
  const pick = (...values: string[]) => values[Math.floor(random() * values.length)];
  const rows = Array.from({ length: 200 }, (_, at) => {
    const carrier = pick('Acme Air', 'Zed', 'Sky');
    return {
      post_id: `p${at % 4}`,
      userTimezone: pick('London', 'Quito'),
      verified: pick('True', 'False'),
      opinion: pick('Positive', 'Very negative'),
      likes: pick('0', '1', '2'),
      lang: pick('en', 'fr'),
      source: pick('Twitter for iPhone', 'Twitter Web App'),
      reason: pick('', '', 'Late', 'Lost'),
      region: pick('north', 'south'),
      carrier,
      text: `@${carrier.replace(' ', '')} we flew with ${freshText(random)}`,
    };
  });
  const obvious = async (...left: string[]) => {
    const columns = Object.keys(rows[0]).filter((column) => !left.includes(column));
    return obviousColumn((await projectOf([fileOf('a.csv', Papa.unparse(rows, { columns }))])).table);
  };
  expect([await obvious(), await obvious('carrier'), await obvious('carrier', 'region')]).toEqual([
    'carrier',
    'region',
    undefined,
  ]);
});
