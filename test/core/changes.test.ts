import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/basics/random';
import { DAY } from '../../src/core/basics/time';
import { findChanges } from '../../src/core/drift/changes';
import { compareSides } from '../../src/core/drift/compare';
import { findDuplicateClusters } from '../../src/core/drift/duplicates';
import { FilteredView } from '../../src/core/drift/filtered-view';
import { Monitor } from '../../src/core/drift/monitor';
import { independentPostsOf } from '../../src/core/drift/series';
import { freshText, type Made, makeStream, START, seriesFrom, tableOf } from '../support/streams';

const random = seededRandom(1);
const changesIn = (made: Made[]) => findChanges(independentPostsOf(seriesFrom(made)), 'time');
const daysOf = (made: Made[]) => changesIn(made).map(({ at }) => Math.round((at - START) / DAY));
const days = (from: number, to: number) => ({ start: START + from * DAY, end: START + to * DAY });
const many = (count: number, day: number, make: (at: number) => Partial<Made>): Made[] =>
  Array.from({ length: count }, (_, at) => ({
    time: START + (day + at / count / 2) * DAY,
    text: freshText(random),
    label: 1,
    ...make(at),
  }));
const EVERYTHING = { question: 'sentiment', search: '', where: [], groupBy: '', keywords: '' };

test('a fall, its mirror image and the same rows newest first each give one change, at one time', () => {
  const fall = makeStream(1, { level: (day) => (day < 12 ? 0.4 : -0.4) });
  const [[down], [up], [reversed], ...rest] = [
    fall,
    fall.map((post) => ({ ...post, label: 2 - post.label })),
    fall.toReversed(),
  ].map(changesIn);
  expect([daysOf(fall), up.at, reversed, rest]).toEqual([[12], down.at, down, []]);
  expect([down.before, down.after, up.after].map(({ estimate }) => estimate.value)).toEqual(
    [0.4, -0.4, 0.4].map((value) => expect.closeTo(value, 1)),
  );
});

test('a short dip is two changes', () => {
  expect(daysOf(makeStream(2, { level: (day) => (day > 10 && day < 12 ? -0.4 : 0.1) }))).toEqual([10, 12]);
});

test('with bursts of copies, few unchanging streams raise an alarm and most small steps are found', () => {
  const seeds = [...Array(40).keys()];
  const alarms = seeds.filter((seed) => changesIn(makeStream(seed, { bursts: 20 })).length > 0);
  const finds = seeds.map((seed) => daysOf(makeStream(seed, { bursts: 20, level: (day) => (day < 12 ? 0 : 0.15) })));
  expect(alarms.length).toBeLessThanOrEqual(2);
  expect(finds.filter((found) => found.length === 1 && Math.abs(found[0] - 12) <= 2).length).toBeGreaterThanOrEqual(34);
});

test('a mood that comes round every day is no change, and hides none', () => {
  const cycle = (day: number) => 0.15 * Math.sin(2 * Math.PI * day);
  expect(daysOf(makeStream(3, { posts: 80_000, days: 10, level: cycle }))).toEqual([]);
  expect(daysOf(makeStream(3, { posts: 80_000, days: 10, level: (day) => cycle(day) + (day < 6 ? 0 : 0.2) }))).toEqual([
    6,
  ]);
});

test('dates with no clock, sorted by label within each day, give no change', () => {
  const byDay = makeStream(4).map((post) => ({ ...post, time: post.time - (post.time % DAY) }));
  expect(daysOf(byDay.sort((a, b) => a.time - b.time || a.label - b.label))).toEqual([]);
});

test('retweets and spam that varies are one cluster; different posts are not', () => {
  const post =
    'The council has closed our library again and nobody was told anything about it, which is a disgrace to this town';
  const alike = [
    post,
    `RT @ann: ${post.slice(0, 70)}…`,
    `@bob ${post.toUpperCase()} https://t.co/x #tag code7Q`,
    post.replace('council', 'mayor'),
    post.replace('this town', 'us all'),
  ];
  const clusters = findDuplicateClusters(
    tableOf(
      [
        ...alike,
        `${post.slice(0, 60)} will miss it, since the new one is far better in every way`,
        'gate 12',
        'gate 13',
        '😀',
        '😡',
      ].map((text) => ({
        time: 0,
        label: 0,
        text,
      })),
    ),
  );
  expect([...clusters.ofRow]).toEqual([1, 1, 1, 1, 1, 0, 0, 0, 0, 0]);
});

test.each<[string, Partial<Made>]>([
  ['post', { text: 'RT @ann: Worst day of my life' }],
  ['account', { author: 'flooder' }],
])('500 posts from one %s are marked and are no change; the switch hides them', (kind, same) => {
  const calm = makeStream(5, { posts: 2000 }).map((post, at) => ({ ...post, author: `user${at}` }));
  const filtered = new FilteredView({ table: tableOf([...calm, ...many(500, 12, () => ({ label: 0, ...same }))]) });
  const series = filtered.series(EVERYTHING);
  expect([filtered.changes(EVERYTHING), series.bursts]).toMatchObject([
    [],
    [{ kind, posts: 500, at: START + 12 * DAY }],
  ]);
  expect(compareSides(filtered, EVERYTHING, [days(11, 12), days(12, 13)]).comparison.sentence).toMatch(
    kind === 'post' ? /^One viral post/ : /^One account/,
  );
  expect(filtered.rows({ ...EVERYTHING, hidesDuplicates: true }).length).toBe(kind === 'post' ? 2001 : 2000);
});

test("one person's own archive is no flood", () => {
  expect(
    daysOf(makeStream(6, { level: (day) => (day < 12 ? 0.3 : 0) }).map((post) => ({ ...post, author: 'me' }))),
  ).toEqual([12]);
});

test('30% to 31% negative at 100,000 posts is tiny, and 1 of 3 to 3 of 3 is too few', () => {
  const verdict = (count: number, before: number, after: number) =>
    compareSides(
      new FilteredView({
        table: tableOf(
          [before, after].flatMap((negative, day) =>
            many(count, day, (at) => ({ label: Number((at * 7) % count >= negative) })),
          ),
        ),
      }),
      EVERYTHING,
      [days(0, 1), days(1, 2)],
    ).comparison.sentence;
  expect(verdict(100_000, 30_000, 31_000)).toMatch(/^Sentiment fell by a tiny 1.0 points/);
  expect(verdict(3, 1, 3)).toMatch(/too few posts/);
});

test('the live alarm stays quiet under repeated looks, and rings once soon after a change', () => {
  function alarms(made: Made[]) {
    const filtered = new FilteredView({ table: tableOf(made) });
    const monitor = new Monitor();
    return Array.from({ length: 96 }, (_, look) => (look + 1) / 4).filter((day) => {
      filtered.until = START + day * DAY;
      return monitor.look(filtered.series(EVERYTHING));
    });
  }
  expect([...Array(30).keys()].flatMap((seed) => alarms(makeStream(seed))).length).toBeLessThanOrEqual(2);
  expect(alarms(makeStream(1, { bursts: 20, level: (day) => (day < 12 ? 0.3 : -0.3) }))).toEqual([
    expect.closeTo(12.5, 0),
  ]);
});
