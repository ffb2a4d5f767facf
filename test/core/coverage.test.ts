import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/basics/random';
import { DAY, HOUR } from '../../src/core/basics/time';
import { describeCoverage } from '../../src/core/drift/coverage';
import { windowsOf } from '../../src/core/drift/drift';
import { FilteredView } from '../../src/core/drift/filtered-view';
import { describeChange } from '../../src/core/drift/wording';
import { moodline } from '../support/cli';
import { ManualClock } from '../support/clock';
import { readAll } from '../support/posts';
import { sessionFixture } from '../support/sessions';
import { type Made, makeStream, START, tableOf } from '../support/streams';

const EVERYTHING = { question: 'sentiment', search: '', where: [] };
const viewOf = (made: Made[]) => new FilteredView({ table: tableOf(made) });
const coverageIn = (made: Made[], zone = 'UTC') => viewOf(made).coverage(zone);
const dayOf = ({ time }: Made) => (time - START) / DAY;
const hourOf = (post: Made) => (dayOf(post) % 1) * 24;
const inDays = (time: number) => +((time - START) / DAY).toFixed(1);
const gapsIn = (made: Made[]) => coverageIn(made).gaps.map(({ start, end }) => [start, end].map(inDays));
const BUSY = makeStream(1, { posts: 24_000 });

test('a hole is a gap, also among bare dates and beside nights with no posts', () => {
  const withHole = BUSY.filter((post) => Math.floor(dayOf(post)) !== 10);
  expect(gapsIn(withHole)).toEqual([[10, 11]]);
  expect(gapsIn(withHole.map((post) => ({ ...post, time: post.time - (post.time % DAY) })))).toEqual([[10, 11]]);
  expect(gapsIn(withHole.filter((post) => hourOf(post) >= 12))).toEqual([[10, 11.5]]);
});

test.each<[string, Made[]]>([
  ['a steady stream', BUSY],
  ['office hours', BUSY.filter((post) => hourOf(post) > 9 && hourOf(post) < 17)],
  ['three days of office hours', BUSY.filter((post) => hourOf(post) > 9 && hourOf(post) < 17 && dayOf(post) < 3)],
  ['weekdays', BUSY.filter((post) => dayOf(post) % 7 < 5)],
  ['bare dates', BUSY.map((post) => ({ ...post, time: post.time - (post.time % DAY) }))],
  ['whole hours', BUSY.map((post) => ({ ...post, time: post.time - (post.time % HOUR) }))],
  ['no times', BUSY.map((post) => ({ ...post, time: Number.NaN }))],
  ['one moment', BUSY.map((post) => ({ ...post, time: START }))],
  ['a week as a column', BUSY.map((post) => ({ ...post, author: `week ${Math.floor(dayOf(post) / 7)}` }))],
  ['a weekday as a column', BUSY.map((post) => ({ ...post, author: `day ${Math.floor(dayOf(post) % 7)}` }))],
])('there is nothing to say of %s', (_, made) => {
  expect(describeCoverage(coverageIn(made), 'UTC')).toEqual([]);
});

test('chance gives no finding in small or bursty files', () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = seededRandom(seed);
    const made = makeStream(seed, { posts: 5 + seed ** 2, days: 1 + 60 * random(), bursts: seed % 3 });
    const grouped = made.map((post) => ({ ...post, author: `group ${Math.floor(4 * random())}` }));
    const { gaps, cap, lateGroups } = coverageIn(grouped);
    expect([seed, gaps, cap, lateGroups]).toEqual([seed, [], undefined, []]);
  }
});

test('a change across a gap is given as a span, and one elsewhere as a moment', () => {
  const made = makeStream(2, { posts: 24_000, level: (day) => (day < 10.5 ? 0.4 : day < 18 ? -0.4 : 0.2) });
  const changes = viewOf(made.filter((post) => Math.floor(dayOf(post)) !== 10)).changes(EVERYTHING);
  expect(changes.map((change) => describeChange({ axis: 'time', zone: 'UTC' }, change))).toEqual([
    expect.stringMatching(/between 10 Jan 2024, 2\d:\d\d and 12 Jan 2024, 00:\d\d, across a gap/),
    expect.stringMatching(/around 1[89] Jan/),
  ]);
});

test.each([
  ['UTC', 0],
  ['Asia/Tokyo', 9],
])('days that hit a cap are found, by the days of %s', (zone, offset) => {
  const taken = new Map<number, number>();
  const capped = BUSY.filter((post) => {
    const day = Math.floor(dayOf(post) + offset / 24);
    taken.set(day, (taken.get(day) ?? 0) + 1);
    return (taken.get(day) as number) <= 1000;
  });
  const { cap } = coverageIn(capped, zone);
  expect([cap?.posts, cap?.zone, cap?.days.length]).toEqual([
    1000,
    zone,
    [...taken.values()].filter((n) => n >= 1000).length,
  ]);
});

test('a group that starts late is named, though a post or two of it came earlier', () => {
  const made = BUSY.map((post, at) => ({
    ...post,
    author: at === 90 || (at % 3 === 0 && dayOf(post) > 15) ? 'Zed' : 'Acme',
  }));
  const { lateGroups } = coverageIn(made);
  expect(lateGroups.map((group) => ({ ...group, start: inDays(group.start) }))).toEqual([
    { column: 'author', value: 'Zed', start: 15, earlierPosts: 1 },
  ]);
});

test('a stray date is counted, and the automatic window follows the rest', () => {
  const view = viewOf([{ time: Date.UTC(2001, 0, 1), text: 'Old', label: 0 }, ...BUSY]);
  const cut = (window: string) => windowsOf(view.series(EVERYTHING), { window, step: '', zone: 'UTC' });
  expect([cut('').size, cut('').periods.length, cut('').outside, cut('1y').outside]).toEqual(['1 day', 24, 1, 0]);
  expect(view.summary(EVERYTHING).posts).toBe(BUSY.length + 1);
  expect(describeCoverage(view.coverage('UTC'), 'UTC')).toEqual([
    '1 post is dated long before the rest, back to 1 Jan 2001.',
  ]);
  const onlyStray = view.series({ ...EVERYTHING, addedQueries: ['old'] });
  expect(windowsOf(onlyStray, { window: '', step: '', zone: 'UTC' }).outside).toBe(0);
});

test('the newest posts of a live stream are no strays, however long its break was', () => {
  const table = tableOf([...BUSY, { time: START + 100 * DAY, text: 'Back again', label: 0 }]);
  expect([undefined, {}].map((live) => new FilteredView({ table, live }).coverage('UTC').strays.length)).toEqual([
    1, 0,
  ]);
});

test('a step that is longer than its window counts the posts that it passes over', () => {
  const { skipped } = windowsOf(viewOf(BUSY).series(EVERYTHING), { window: '1h', step: '1d', zone: 'UTC' });
  expect(skipped).toBe(BUSY.filter((post) => hourOf(post) >= 1).length);
});

test('the share of cut-off posts is given', async () => {
  const cutOff = `${'A long story about a bus that came late again. '.repeat(3).slice(0, 116)}… https://t.co/abcdefghij`;
  const { table } = await readAll(`text\n${cutOff}\nShort\nShorter\nShortest\n`);
  expect(describeCoverage(new FilteredView({ table }).coverage('UTC'), 'UTC')).toEqual([
    expect.stringMatching(/^25% of all posts \(1\) are cut off/),
  ]);
});

test('the command gives the coverage, and counts the posts that its windows leave out', () => {
  const made = [{ time: 0, label: 1 }, ...BUSY.slice(0, 6000).filter((post) => Math.floor(dayOf(post)) !== 3)];
  const input = `date,text,label\n${made.map(({ time, label }) => `${new Date(time + DAY).toISOString()},a,${label}\n`).join('')}`;
  const run = (...args: string[]) => moodline(['drift', '-', '--label-column', 'label', ...args], input);
  const { stdout, stderr } = run('--format', 'json');
  const { coverage, skipped } = JSON.parse(stdout);
  expect([coverage.gaps.length, coverage.strays, skipped]).toMatchObject([1, [{ n: 1 }], 1]);
  expect(stderr).toContain('far from the rest are in no window (1)');
  const sliding = run('--window', '12h', '--step', '2d');
  expect(sliding.stdout).toContain(coverage.sentences.join('\n'));
  expect(sliding.stderr).toContain('the step is longer than the window');
});

test('a replay runs over the bulk of the posts, and ends with the strays', async () => {
  const times = [Date.UTC(2001, 0), ...Array.from({ length: 100 }, (_, at) => START + at * HOUR), Date.UTC(2030, 0)];
  const clock = new ManualClock();
  const rows = times.map((time) => `${new Date(time).toISOString()},I love it`);
  const session = await sessionFixture({ clock }).open(['time,text', ...rows].join('\n'));
  await session.replay(DAY);
  await expect.poll(() => clock.pending).toContain(200);
  await clock.advance(5000);
  expect(session.filtered.rows(EVERYTHING).length).toBe(102);
  session.stopStream();
});
