import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/basics/random';
import { DAY, HOUR } from '../../src/core/basics/time';
import { wallClockAt } from '../../src/core/basics/zone';
import { extremesOf, measureWindows, windowsOf } from '../../src/core/drift/drift';
import { calendarWindows, describeWindow, parseWindow } from '../../src/core/drift/windows';
import { freshText, makeStream, START, seriesFrom } from '../support/streams';

const random = seededRandom(1);
const post = (time: number, label: number) => ({ time, label, text: freshText(random) });
const windows = (made: Parameters<typeof seriesFrom>[0], window: string, step = '', zone = 'UTC') => {
  const series = seriesFrom(made);
  return measureWindows(series, windowsOf(series, { window, step, zone }).periods);
};
const posts = fc
  .array(fc.tuple(fc.integer({ min: Date.UTC(2022, 2, 1), max: Date.UTC(2022, 3, 20) }), fc.nat(2)), { minLength: 1 })
  .map((all) => all.map(([time, label]) => post(time, label)));
const zones = fc.constantFrom(
  'UTC',
  'America/Los_Angeles',
  'Asia/Kathmandu',
  'Australia/Lord_Howe',
  'America/Asuncion',
);

test('tumbling windows hold every post once, with no gap, in any zone', () => {
  const property = fc.property(
    posts,
    fc.constantFrom('45m', '2h', '6h', '1d', '3 days', '1w', '1mo', '2 posts'),
    zones,
    (made, size, zone) => {
      const all = windows(made, size, '', zone);
      expect(all.reduce((sum, window) => sum + window.posts, 0)).toBe(made.length);
      expect(all.slice(1).map(({ start }) => start)).toEqual(all.slice(0, -1).map(({ end }) => end));
      expect([all[0], all[all.length - 1]].map((window) => window.posts)).not.toContain(0);
    },
  );
  fc.assert(property, { seed: 4 });
});

test('sliding windows count what a plain look at each finds', () => {
  const property = fc.property(
    posts,
    fc.constantFrom('1d', '1w', '1mo'),
    fc.constantFrom('6h', '1d', '2w'),
    zones,
    (made, size, step, zone) => {
      for (const { start, end, counts } of windows(made, size, step, zone))
        expect(counts).toEqual(
          [0, 1, 2].map((c) => made.filter(({ time, label }) => label === c && time >= start && time < end).length),
        );
    },
  );
  fc.assert(property, { seed: 5, numRuns: 40 });
});

test('windows keep to the clocks when those change, and a repeated hour stays two', () => {
  const zone = 'America/Los_Angeles';
  const cut = (from: string, size: string) =>
    calendarWindows(
      { start: Date.parse(from), end: Date.parse(from) + 23 * HOUR },
      parseWindow(size),
      parseWindow(size),
      zone,
    );
  expect(cut('2022-03-13T08:00Z', '1d')).toEqual([
    { start: Date.parse('2022-03-13T08:00Z'), end: Date.parse('2022-03-14T07:00Z') },
  ]);
  const clocks = (from: string, size: string) =>
    cut(from, size).map(({ start }) => (wallClockAt(zone, start) % DAY) / HOUR);
  expect(clocks('2022-03-13T08:00Z', '6h')).toEqual([0, 6, 12, 18]);
  expect(clocks('2022-11-06T07:00Z', '1h').slice(0, 4)).toEqual([0, 1, 1, 2]);
});

test('sizes are read as people type them, and bad ones get their cause', () => {
  expect(['1.5d', '90 Minutes', 'week', '1,000 posts'].map((size) => describeWindow(parseWindow(size)))).toEqual([
    '36 hours',
    '90 minutes',
    '1 week',
    '1000 posts',
  ]);
  for (const size of ['0d', '-1h', '7', 'd1', '1.5mo', '0.1s']) expect(() => parseWindow(size)).toThrow(/not a window/);
  expect(() => parseWindow('1M')).toThrow(/minutes or months/);
  expect(() => windows([post(0, 0), post(1e12, 0)], '1d', '1m')).toThrow(/most is 100,000/);
});

test('an empty window is a gap, and a flip is a change of sign across it', () => {
  const all = windows([post(START, 2), post(START + DAY, 1), post(START + 3 * DAY, 0), post(START + 4 * DAY, 0)], '1d');
  expect(all.map(({ estimate, flip }) => [estimate?.value, flip])).toEqual([
    [1, false],
    [0, false],
    [undefined, false],
    [-1, true],
    [-1, false],
  ]);
});

test('a few posts over five weeks get weeks, and many get days', () => {
  const spread = (length: number) => Array.from({ length }, (_, at) => post(START + (at * 35 * DAY) / length + 1, 0));
  expect(
    [41, 410].map((length) => windows(spread(length), '').map(({ start, end }) => (end - start) / DAY)[0]),
  ).toEqual([7, 1]);
});

test('bare dates get windows of at least a day', () => {
  expect(windows([post(START, 0), post(START + 2 * DAY, 2)], '').length).toBe(3);
});

test('posts with no times are cut by count, and a time is refused for them', () => {
  const undated = Array.from({ length: 250 }, (_, at) => post(Number.NaN, at % 3));
  expect(windows(undated, '100').map((window) => [window.start, window.posts])).toEqual([
    [1, 100],
    [101, 100],
    [201, 50],
  ]);
  expect(() => windows(undated, '1d')).toThrow(/no times/);
});

test('with copies, the 95% interval still holds the truth', () => {
  const all = Array.from({ length: 25 }, (_, seed) =>
    windows(makeStream(seed, { bursts: 20, level: () => 0.2 }), '1d').slice(0, 24),
  ).flat();
  const covered = all.filter(({ estimate }) => estimate && estimate.low <= 0.2 && estimate.high >= 0.2);
  expect(covered.length / all.length).toBeGreaterThan(0.93);
});

test('a chart with no room for every window keeps the spikes', () => {
  const all = windows(
    Array.from({ length: 5000 }, (_, at) => post(START + at * HOUR, at === 3333 ? 0 : 1)),
    '1h',
  );
  expect(extremesOf(all, 100)).toContain(all[3333]);
  expect(extremesOf(all, 100).length).toBeLessThanOrEqual(100);
});

test('the automatic window never puts most posts in one point, however they crowd', () => {
  const crowd = fc.record({ start: fc.nat(20 * DAY), length: fc.constantFrom(60_000, HOUR, DAY), share: fc.nat(95) });
  const property = fc.property(crowd, ({ start, length, share }) => {
    const timeOf = (at: number) => Math.floor(at % 100 < share ? start + random() * length : random() * 30 * DAY);
    const made = Array.from({ length: 300 }, (_, at) => post(START + timeOf(at), at % 3));
    expect(Math.max(...windows(made, '').map((window) => window.posts))).toBeLessThanOrEqual(150);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
