import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '../../src/core/basics/lists';
import { seededRandom } from '../../src/core/basics/random';
import { DAY } from '../../src/core/basics/time';
import type { Compared } from '../../src/core/drift/compare';
import { roundKeepingSum } from '../../src/core/drift/contributions';
import { FilteredView } from '../../src/core/drift/filtered-view';
import { type GroupedFilter, narrowToGroup } from '../../src/core/drift/group-filter';
import { Grouping } from '../../src/core/drift/grouping';
import { explainDifference, type Why } from '../../src/core/drift/why';
import { type Annotations, exportedAnnotations } from '../../src/core/questions/annotation';
import { selectRows } from '../../src/core/table/select';
import { projectWithAnswers } from '../support/answered-posts';
import { freshText, type Made, START, tableOf } from '../support/streams';

const THEMES = ['bags', 'seats', 'food', 'crew', 'delays'];
const THEME = { id: 'theme', title: 'Theme', classes: THEMES, guideline: '' };
const FILTER: GroupedFilter = { question: 'sentiment', search: '', where: [], groupBy: '', keywords: '' };
const DAYS: Compared = [
  { start: START, end: START + DAY },
  { start: START + DAY, end: START + 2 * DAY },
];

type Themed = Made & { theme?: number };

/** Two days of posts on the first four themes, half of them positive and none negative, unless `change` says otherwise. */
function twoDays(change: (day: number, draw: () => number, theme: number) => Partial<Themed>, size = 600): Themed[] {
  const random = seededRandom(1);
  return Array.from({ length: 2 * size }, (_, at) => {
    const post = { time: START + (at * DAY) / size, label: 1 + ((at >> 2) % 2), theme: at % 4, author: 'a' };
    const changed = { ...post, ...change(Math.floor(at / size), random, post.theme) };
    return { text: `${freshText(random)} ${THEMES[changed.theme ?? -1] ?? ''}`, ...changed };
  });
}

const given = (theme?: number): Annotations =>
  theme === undefined ? [{ answer: 'irrelevant', queue: 'file', by: '', at: 0 }] : exportedAnnotations(theme);

function groupingOf(made: Themed[], hasThemes = true) {
  const table = tableOf(made);
  const themes = hasThemes ? table.define(THEME) : undefined;
  for (const [row, { theme }] of made.entries()) themes?.setAnnotations(row, given(theme));
  return new Grouping(new FilteredView({ table }));
}

const gapOf = ({ sides }: Why) => sides[1].estimate.value - sides[0].estimate.value;
const DELAYS = twoDays((day, draw) => (day === 1 && draw() < 0.25 ? { theme: 4, label: 0 } : {}));

test('a theme that more people spoke of leads, and so does one that they felt worse about', () => {
  const louder = explainDifference(groupingOf(DELAYS), FILTER, DAYS);
  expect(louder.lead).toMatch(/^3\d of the \d\d points came from “delays” \(spoken of more\)\.$/);
  expect(louder.parts[0].fromTone).toBeCloseTo(0);
  expect(louder.parts[0].evidence?.examples.map((row) => DELAYS[row])).toMatchObject([
    { theme: 4, label: 0 },
    { theme: 4, label: 0 },
  ]);
  const sourer = groupingOf(twoDays((day, _, theme) => (day === 1 && theme === 2 ? { label: 0 } : {})));
  const why = explainDifference(sourer, FILTER, DAYS);
  expect([why.lead, why.parts[0].fromVolume]).toEqual([
    'All of the 37 points came from “food” (more negative).',
    expect.closeTo(0),
  ]);
  expect(explainDifference(sourer, { ...FILTER, measuredClass: 0 }, DAYS).lead).toBe(
    'All of the 25 points came from “food” (more often “negative”).',
  );
  expect(explainDifference(sourer, FILTER, [DAYS[1], DAYS[0]])).toEqual(why);
});

test('a change that every theme shares is blamed on none, and no change gets no reason', () => {
  const everywhere = twoDays((day, draw) => (day === 1 && draw() < 0.3 ? { label: 0 } : {}));
  expect(explainDifference(groupingOf(everywhere), FILTER, DAYS).lead).toMatch(
    /^The \d+ points were spread across the themes, and nothing stands out/,
  );
  expect(explainDifference(groupingOf(twoDays(() => ({}))), FILTER, DAYS)).toMatchObject({ isClear: false, lead: '' });
  const newSubject = twoDays((day, _, theme) => (day === 1 && theme === 0 ? { theme: 4 } : {}));
  expect(explainDifference(groupingOf(newSubject), FILTER, DAYS).lead).toBe(
    '“delays” rose from 0% to 25% of the posts.',
  );
});

test('a surge of complaints is named before the praise that it crowded out', () => {
  const made = twoDays((day, _, theme) => {
    if (theme === 0) return day === 0 ? { label: 2 } : { theme: 4, label: 0 };
    return { label: 2 * Number(theme === 1) };
  });
  const { parts } = explainDifference(groupingOf(made), FILTER, DAYS);
  expect(parts.slice(0, 2).map(({ name }) => name)).toEqual(['delays', 'bags']);
  expect(parts[1].points).toBeLessThan(parts[0].points);
});

test('a cause that cuts across the themes is named by its word', () => {
  const made = twoDays((day, draw) =>
    day === 1 && draw() < 0.3 ? { label: 0, text: `${freshText(draw)} awful outage` } : {},
  );
  const { lead, evidence, by } = explainDifference(groupingOf(made), FILTER, DAYS);
  expect(lead).toMatch(/spread across the themes; \d\d came from posts with “outage” \(spoken of more\)\.$/);
  expect([by, evidence?.examples.map((row) => made[row].text.endsWith('outage'))]).toEqual(['(theme)', [true, true]]);
});

test('the parts add up to the whole, and each opens the posts that it counted', () => {
  const cases = fc.record({
    seed: fc.integer(),
    hasThemes: fc.boolean(),
    hidesDuplicates: fc.boolean(),
    measuredClass: fc.constantFrom(undefined, 0, 1),
    compared: fc.constantFrom<Compared>(
      DAYS,
      { by: 'author', value: 'a' },
      { by: 'author', value: 'b', against: 'c' },
      { by: '(keywords)', value: 'bags' },
    ),
  });
  fc.assert(
    fc.property(cases, ({ seed, hasThemes, compared, ...choices }) => {
      const draw = seededRandom(seed);
      const made = twoDays((day) => {
        const author = 'abc'[Math.floor(3 * draw())];
        const theme =
          draw() < (author === 'c' ? 0 : 0.2 + 0.5 * day) ? 4 : [0, 1, 2, undefined][Math.floor(4 * draw())];
        return {
          author,
          theme,
          label: Math.floor(3 * draw()),
          ...(draw() < 0.1 && { text: 'RT @ann: the same delays' }),
        };
      }, 120);
      const grouping = groupingOf(made, hasThemes);
      const { filtered } = grouping;
      const why = explainDifference(grouping, { ...FILTER, ...choices, keywords: 'bags' }, compared);
      expect(sum(why.parts.map(({ points }) => points))).toBeCloseTo(gapOf(why), 12);
      for (const { points, fromVolume, fromTone, value, posts } of why.parts) {
        expect(fromVolume + fromTone).toBeCloseTo(points, 12);
        if (value === undefined) continue;
        const opened = why.sides.map(({ filter, period }) => {
          const rows = filtered.rows(narrowToGroup(filter, why.by, value));
          return selectRows(filtered.table.sentiment, rows, { period }, (row) => made[row].time).length;
        });
        expect(posts).toEqual(opened);
      }
    }),
    { numRuns: 40, seed: 1 },
  );
});

test('rounded points add up to the rounded whole', () => {
  fc.assert(
    fc.property(fc.array(fc.double({ min: -1, max: 1, noNaN: true })), (values) => {
      const rounded = roundKeepingSum(values, 0.001);
      expect(sum(rounded)).toBeCloseTo(Math.round(sum(values) / 0.001) * 0.001, 9);
      expect(rounded.every((value, at) => Math.abs(value - values[at]) <= 0.001 + 1e-9)).toBe(true);
    }),
    { seed: 1 },
  );
});

test('with no themes yet it says so and goes by words, as it does where a theme is what is measured', () => {
  const why = explainDifference(groupingOf(DELAYS, false), FILTER, DAYS);
  expect(why).toMatchObject({ lacksThemes: true, lead: expect.stringContaining('came from posts with “delays”') });
  const waiting = groupingOf(DELAYS, false);
  waiting.filtered.table.define(THEME);
  expect(explainDifference(waiting, FILTER, DAYS)).toEqual(why);
  const ofTheme = explainDifference(groupingOf(DELAYS), { ...FILTER, question: 'theme', measuredClass: 4 }, DAYS);
  expect(ofTheme).toMatchObject({ lacksThemes: false, by: '(keywords)', isClear: true });
});

test('two groups are explained as two periods are, and a new group is told from a new mood', () => {
  const made = DELAYS.map((post, at) => ({ ...post, author: post.theme === 4 || at % 5 === 0 ? 'Zed' : 'Acme' }));
  const grouping = groupingOf(made);
  const why = explainDifference(grouping, FILTER, { by: 'author', value: 'Zed', against: 'Acme' });
  expect(why.sentence).toMatch(/^Net sentiment is \d\d points lower for Zed than for Acme, −\d+ against \+\d\d/);
  expect(why.lead).toMatch(/points come from “delays” \(spoken of more\)/);
  const late = twoDays((day, draw) => (day === 1 && draw() < 0.5 ? { author: 'Zed', label: 0 } : {}));
  const mixed = explainDifference(groupingOf(late), FILTER, DAYS);
  expect(mixed.notes).toEqual([expect.stringMatching(/^By author, 7\d\.\d points come from which groups posted/)]);
  expect(explainDifference(groupingOf(late), FILTER, DAYS, 'author').parts[0].name).toBe('Zed');
});

test('examples are neither the most extreme, nor copies, nor adverts', () => {
  const random = seededRandom(2);
  const complaint = () => `our flight sat ${freshText(random)} late again`;
  const kinds = [
    () => ({ text: complaint(), probability: 0.6 + 0.3 * random(), isTypical: true }),
    () => ({
      text: `#flight #sat #late #again @win ${freshText(random).slice(0, 30)} https://t.co/a`,
      probability: 0.8,
    }),
    () => ({ text: 'RT @ann: our flight sat on the ground and was late again', probability: 0.8 }),
    () => ({ text: complaint(), probability: 0.999 }),
  ];
  const made = twoDays((day, draw) =>
    day === 1 && draw() < 0.4
      ? { theme: 4, label: 0, ...kinds[[0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 0, 0, 0, 0, 3][Math.floor(16 * draw())]]() }
      : {},
  ) as (Themed & { probability?: number; isTypical?: boolean })[];
  const grouping = groupingOf(made);
  const { sentiment, rows } = grouping.filtered.table;
  const probabilities = Float32Array.from(
    made.flatMap(({ label, probability = 0.8 }) =>
      [0, 1, 2].map((c) => (c === label ? probability : (1 - probability) / 2)),
    ),
  );
  for (const row of rows) sentiment.setAnnotations(row, []);
  sentiment.setAnswers(
    [...rows],
    { probabilities, notes: new Uint8Array(rows.length) },
    { model: 'last', hash: '' },
    () => true,
  );
  const { evidence } = explainDifference(grouping, FILTER, DAYS).parts[0];
  expect(evidence?.examples.map((row) => made[row].isTypical)).toEqual([true, true]);
});

test('after a spot-check the parts add up to the corrected change', async () => {
  const { filtered, check } = await projectWithAnswers(1200, (at, random) => {
    const isLate = at >= 600 && random() < 0.4;
    const model = isLate ? 0 : 1 + (at % 2);
    return { model, truth: random() < 0.3 ? 1 : model, shop: isLate ? 'new' : 'old' };
  });
  check(200);
  const [change] = filtered.changes(FILTER);
  const why = explainDifference(new Grouping(filtered), FILTER, [change.before, change.after], 'shop');
  expect(why.isCorrected).toBe(true);
  expect(sum(why.parts.map(({ points }) => points))).toBeCloseTo(
    change.after.estimate.value - change.before.estimate.value,
    9,
  );
});

test('a spike is explained by what its posts were about, even where their mood differs too', () => {
  const spike = { ...DAYS[1], posts: 600, expected: 100, before: DAYS[0] };
  const { sentence, lead } = explainDifference(groupingOf(DELAYS), FILTER, spike);
  expect(`${sentence} ${lead}`).toMatch(/^Sentiment fell .* “delays” rose from 0% to 2\d% of the posts\.$/);
});

test('a side with no posts explains nothing', () => {
  const why = explainDifference(groupingOf(DELAYS), FILTER, [{ start: 0, end: 1 }, DAYS[1]]);
  expect(why).toMatchObject({ sentence: 'There are too few posts to tell.', lead: '', parts: [] });
});
