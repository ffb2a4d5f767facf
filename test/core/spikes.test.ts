import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/core/basics/time';
import { FilteredView } from '../../src/core/drift/filtered-view';
import { describeSpike } from '../../src/core/drift/wording';
import { START, tableOf } from '../support/streams';
import { makeTimes, spikesIn, type VolumeRecipe } from '../support/volumes';

const SEEDS = [...Array(12).keys()];
const spikeAt = (day: number, length: number, times: number) => ({
  start: START + day * DAY,
  end: START + day * DAY + length,
  times,
});

test.each<[string, VolumeRecipe]>([
  ['the daily cycle', {}],
  ['a cycle of which only two days are seen', { days: 2, postsADay: 3000 }],
  ['weekends, a trend, uneven hours and gaps', { hasWeekAndTrend: true, unevenness: 0.3, gaps: 3 }],
])('no spike comes of %s', (_, recipe) => {
  expect(SEEDS.filter((seed) => spikesIn(makeTimes(seed, recipe)).length > 0).length).toBeLessThanOrEqual(1);
});

test('no spike comes of collecting in sessions, of rounded times, or of a lasting rise', () => {
  const times = makeTimes(1, { postsADay: 2000 });
  const sinceStart = (time: number) => (time - START) / DAY;
  const streams = [
    times.filter((time) => (time - START) % (31 * HOUR) < 2 * HOUR),
    times.map((time) => time - (time % HOUR)),
    times.map((time) => time - (time % DAY)),
    // Midnight in London, as the clocks change.
    times.map((time) => time - (time % DAY) - (sinceStart(time) >= 12 ? HOUR : 0)),
    times.filter((time, at) => sinceStart(time) > 12 || at % 5 === 0),
  ];
  expect(streams.map(spikesIn)).toEqual([[], [], [], [], []]);
});

test.each([
  [20 * MINUTE, 12],
  [3 * HOUR, 5],
  [2 * DAY, 4],
])('a spike of %i ms is found once, where it is, with the posts that it holds', (length, times) => {
  const spike = spikeAt(11.5, length, times);
  const made = makeTimes(2, { spike, postsADay: 1000 });
  const found = spikesIn(made);
  expect(found).toHaveLength(1);
  const [{ start, end, posts, expected }] = found;
  expect(Math.abs(start - spike.start) + Math.abs(end - spike.end)).toBeLessThanOrEqual(2 * length);
  expect(posts).toBe(made.filter((time) => time >= start && time < end).length);
  expect(posts / expected).toBeGreaterThan(2);
  expect(posts / expected).toBeLessThan(1.5 * times);
});

test('with bare dates a spike is its day; it follows the filter, and a replay finds it only once it is reached', () => {
  const made = makeTimes(3, { spike: spikeAt(15, DAY, 4), postsADay: 100 }).map((time, at) => ({
    time: time - (time % DAY),
    text: `post ${at}`,
    label: 1,
    author: at % 100 === 0 ? 'rare' : 'usual',
  }));
  const view = new FilteredView({ table: tableOf(made) });
  const filter = { question: 'sentiment', search: '', where: [] };
  expect(view.spikes(filter).map((spike) => describeSpike({ axis: 'time', zone: 'UTC' }, spike))).toEqual([
    expect.stringMatching(/^Volume spiked from 16 Jan 2024, 00:00: \d+ posts in 24\.0 h, [34]\.\d times the usual\.$/),
  ]);
  expect(view.spikes({ ...filter, where: [{ column: 'author', test: '=', value: 'rare' }] })).toEqual([]);
  view.until = START + 14 * DAY;
  expect(view.spikes(filter)).toEqual([]);
});

test('a few posts, or none, have no spikes', () => {
  expect([[START], [START, START], [START, START + DAY]].map(spikesIn)).toEqual([[], [], []]);
});
