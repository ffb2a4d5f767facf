import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/basics/random';
import { DAY } from '../../src/core/basics/time';
import { measureWindows, windowsOf } from '../../src/core/drift/drift';
import { FilteredView, filterKey } from '../../src/core/drift/filtered-view';
import { Grouping } from '../../src/core/drift/grouping';
import { windowRecord, windowsCsv } from '../../src/core/drift/records';
import { sharesOf } from '../../src/core/drift/summary';
import { explainDifference } from '../../src/core/drift/why';
import { describeChange } from '../../src/core/drift/wording';
import { netShare, share } from '../../src/core/metrics/intervals';
import { hasClass, type Question } from '../../src/core/questions/question';
import { KEYWORDS_COLUMN } from '../../src/core/table/columns';
import { freshText, type Made, makeStream, START, tableOf } from '../support/streams';

const URGENCY: Question = {
  id: 'urgency',
  title: 'Urgency',
  classes: ['none', 'low', 'medium', 'high', 'critical'],
  guideline: '',
};
const EMOTION: Question = {
  id: 'emotion',
  title: 'Emotion',
  classes: ['anger', 'joy', 'fear'],
  isMultiLabel: true,
  net: { plus: 1, minus: 0 },
  guideline: '',
};
const ON = { axis: 'time', zone: 'UTC' } as const;
const random = seededRandom(1);
const days = (from: number, to: number) => ({ start: START + from * DAY, end: START + to * DAY });
const filterFor = (question: string, measuredClass?: number) => ({ question, measuredClass, search: '', where: [] });
const viewOf = (made: Made[], question?: Question) => new FilteredView({ table: tableOf(made, question) });

/** 4,000 posts over 20 days. */
function posts(seed: number, make: (day: number, draw: () => number) => Partial<Made>): Made[] {
  const draw = seededRandom(seed);
  return Array.from({ length: 4000 }, (_, at) => ({
    time: START + (at / 200) * DAY,
    text: freshText(draw),
    label: 0,
    ...make(at / 200, draw),
  }));
}

test('the windows of any question count what a plain look at each finds', () => {
  const property = fc.property(
    fc.constantFrom(URGENCY, EMOTION),
    fc.constantFrom(undefined, 0, 2),
    fc.array(fc.tuple(fc.nat(5 * DAY), fc.nat(7)), { minLength: 1, size: 'medium' }),
    fc.constantFrom('', '6h'),
    (question, measuredClass, drawn, step) => {
      const made = drawn.map(([time, label]) => ({
        time,
        label: question.isMultiLabel ? label : label % 5,
        text: freshText(random),
      }));
      const series = viewOf(made, question).series(filterFor(question.id, measuredClass));
      const sizes = question.classes.map((_, at) => made.filter(({ label }) => hasClass(question, label, at)).length);
      const commonest = sizes.indexOf(Math.max(...sizes));
      for (const window of measureWindows(series, windowsOf(series, { window: '1d', step, zone: 'UTC' }).periods)) {
        const labels = made.filter(({ time }) => time >= window.start && time < window.end).map(({ label }) => label);
        const counts = question.classes.map(
          (_, index) => labels.filter((label) => hasClass(question, label, index)).length,
        );
        // A post that is both angry and joyful adds nothing to the net figure, nor to its variance.
        const only = (bits: number) => labels.filter((label) => (label & 3) === bits).length;
        const estimate =
          question.net && measuredClass === undefined
            ? netShare(only(1), only(2), labels.length)
            : share(counts[measuredClass ?? commonest], labels.length);
        expect(window).toMatchObject({
          posts: labels.length,
          counts,
          estimate: labels.length > 0 ? estimate : undefined,
        });
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a change is found in the class that is followed, and in no other', () => {
  const made = posts(1, (day, draw) => {
    const isCritical = draw() < (day < 10 ? 0.03 : 0.12);
    return isCritical ? { label: 4, text: `${day < 10 ? '' : 'flood'} ${freshText(draw)}` } : { label: 0 };
  }).map((post, at) => (at % 5 === 0 ? { ...post, label: 1, text: freshText(random) } : post));
  const view = viewOf(made, URGENCY);
  const [change, ...others] = view.changes(filterFor('urgency', 4));
  expect([others, view.changes(filterFor('urgency', 1))]).toEqual([[], []]);
  expect(describeChange(ON, change)).toMatch(
    /^The share of “critical” rose by \d points, from \d% to \d+%, around 1[01] Jan/,
  );
  const { table } = view.timeline;
  const filter = { ...filterFor('urgency', 4), groupBy: '', keywords: '' };
  const [part] = explainDifference(new Grouping(view), filter, [change.before, change.after]).parts;
  expect(part.name).toBe('flood');
  expect(part.evidence?.examples.map((row) => table.labels('urgency').label(row))).toEqual([4, 4]);
});

test.each([0.005, 0.05, 0.5])('a steady share of %f seldom gives a change', (rate) => {
  const hasChange = (seed: number) =>
    viewOf(posts(seed, (_, draw) => ({ label: Number(draw() < rate) })).slice(0, 1500), URGENCY).changes(
      filterFor('urgency', 1),
    ).length > 0;
  expect([...Array(40).keys()].filter(hasChange).length).toBeLessThanOrEqual(3);
});

test('copies widen the range of any question, unless they have different answers', () => {
  const sizeWith = (labelOfCopy: (at: number) => number) => {
    const copies = Array.from({ length: 100 }, (_, at) => ({
      time: START + at,
      text: 'Help us',
      label: labelOfCopy(at),
    }));
    return viewOf(copies, URGENCY).summary(filterFor('urgency')).effectiveSampleSize;
  };
  expect([sizeWith(() => 3), sizeWith((at) => (at === 0 ? 2 : 3)), sizeWith((at) => at % 2)]).toEqual([1, 1, 100]);
});

test('a class called "low" does not take the place of the range, and the CSV has each group', () => {
  const series = viewOf(
    posts(2, (_, draw) => ({ label: Math.floor(draw() * 5) })),
    URGENCY,
  ).series(filterFor('urgency', 1));
  const windows = measureWindows(series, [days(0, 1)]);
  const record = windowRecord(ON, series.measure, windows[0]);
  expect(record.low_share).toBe(record.measure);
  expect(record.low).toBeLessThan(record.measure as number);
  const [header, all, group] = windowsCsv(ON, series.measure, windows, { lines: [{ name: '=A1', windows }] }).split(
    '\r\n',
  );
  expect(header).toBe('start,end,n,none,low_share,medium,high_share,critical,measure,low,high,flip,group');
  expect([all, group].map((line) => line.split(',').at(-1))).toEqual(['(all posts)', "'=A1"]);
});

test('two periods are compared in the order of time, whichever is given first', () => {
  const view = viewOf(makeStream(1, { level: (day) => (day < 12 ? 0.3 : -0.3) }));
  const filter = { ...filterFor('sentiment'), groupBy: '', keywords: '' };
  const why = explainDifference(new Grouping(view), filter, [days(14, 20), days(2, 8)]);
  expect(why.sentence).toMatch(/^Sentiment fell/);
  expect(explainDifference(new Grouping(view), filter, [days(2, 8), days(14, 20)])).toEqual(why);
});

const WORDS = ['bag', 'baggage', '#bag', 'Bag!', 'late', 'later', 'café'];
/** Three accounts, with copies within and between them, and some posts with no time. */
const MIXED = makeStream(3, { posts: 600, bursts: 3 }).map((post, at) => ({
  ...post,
  author: 'abc'[at % 3],
  time: at % 50 === 0 ? Number.NaN : post.time,
  text: `${post.text} ${post.text.startsWith('RT') ? `#${WORDS[at % 2]}` : WORDS[at % 7]}`,
}));

test.each([false, true])(
  'a group has the posts and the range that choosing it gives (copies hidden: %s)',
  (hidesDuplicates) => {
    const view = viewOf(MIXED);
    const filter = { ...filterFor('sentiment'), hidesDuplicates, keywords: 'bag, late, caf' };
    const grouping = new Grouping(view);
    const chosen = [
      ...grouping.groups({ ...filter, groupBy: 'author' }).groups.map((group) => ({
        group,
        narrowed: { ...filter, where: [{ column: 'author', test: '=', value: group.value } as const] },
      })),
      ...grouping
        .groups({ ...filter, groupBy: KEYWORDS_COLUMN })
        .groups.map((group) => ({ group, narrowed: { ...filter, addedQueries: [group.value] } })),
    ];
    expect(chosen.map(({ group }) => group.posts > 0)).toEqual([true, true, true, true, true, false]);
    for (const { group, narrowed } of chosen)
      expect([group.posts, group.summary]).toEqual([view.rows(narrowed).length, view.summary(narrowed)]);
    const { posts: size, effectiveSampleSize } = chosen[0].group.summary;
    expect(effectiveSampleSize < size / 2).toBe(!hidesDuplicates);
  },
);

test('the shares, a group and one window over the same posts have one range', () => {
  const view = viewOf(makeStream(4, { posts: 500, bursts: 1 }));
  const filter = { ...filterFor('sentiment', 0), groupBy: 'author', keywords: '' };
  const [{ estimate }] = measureWindows(view.series(filter), [days(0, 100)]);
  expect([sharesOf(view.summary(filter))[0], new Grouping(view).groups(filter).groups[0].summary.estimate]).toEqual([
    estimate,
    estimate,
  ]);
});

test('a typed word and a keyword match only whole words, in any script that has spaces', () => {
  const view = viewOf(WORDS.map((text) => ({ time: 0, label: 0, text })));
  const filter = filterFor('sentiment');
  expect([...view.rows({ ...filter, search: 'bag' })]).toEqual([0, 2, 3]);
  expect([...view.rows({ ...filter, addedQueries: ['bag'] })]).toEqual([0, 2, 3]);
  const cases = [
    ['caf', 'café'],
    ['über', 'darüber'],
    ['мир', 'мирный'],
    ['Мир', 'за мир!'],
    ['東京', '今日は東京へ'],
    ['iphone', '新しいiPhoneを'],
    ['c++', 'I like C++.'],
    ['r&d', 'R&amp;D'],
    ['e-mail', 'an e-mail'],
  ];
  expect(
    cases
      .filter(([word, text]) => viewOf([{ time: 0, label: 0, text }]).rows({ ...filter, search: word }).length === 0)
      .map(([word]) => word),
  ).toEqual(['caf', 'über', 'мир']);
});

test('every part of a filter is in its key', () => {
  const changes = [
    {},
    { question: 'urgency' },
    { measuredClass: 0 },
    { search: 'a' },
    { addedQueries: ['a'] },
    { where: [{ column: 'a', test: '=', value: '' } as const] },
    { hidesDuplicates: true },
  ];
  expect(new Set(changes.map((change) => filterKey({ ...filterFor('sentiment'), ...change }))).size).toBe(
    changes.length,
  );
});
