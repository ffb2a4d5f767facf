/** False alarms and finds of the change detector, the live alarm, the flip rule and the spike detector, on seeded streams. */

import { seededRandom } from '../src/core/basics/random';
import { DAY, HOUR } from '../src/core/basics/time';
import { findChanges } from '../src/core/drift/changes';
import { measureWindows, windowsOf } from '../src/core/drift/drift';
import { isNet, type Measure, measureOf } from '../src/core/drift/measure';
import { Monitor } from '../src/core/drift/monitor';
import { independentPostsOf, type Series, seriesOf } from '../src/core/drift/series';
import { Timeline } from '../src/core/drift/timeline';
import { SENTIMENT } from '../src/core/questions/sentiment';
import { makeStream, type Recipe, START, tableOf } from '../test/support/streams';
import { makeTimes, spikesIn, type VolumeRecipe } from '../test/support/volumes';

const STREAMS = Number(process.argv[2] ?? 400);
const FIRST_SEED = Number(process.argv[3] ?? 1_000_000);
/** `tone` or `volume` runs that half alone. */
const HALF = process.argv[4];
const STEP = 0.15;
const POSTS_A_LOOK = 25;

const DETECTORS: Record<string, (timeline: Timeline, series: Series) => number[]> = {
  changes: (_, series) => findChanges(independentPostsOf(series), 'time').map(({ at }) => at),
  'live alarm'(timeline, { measure }) {
    const monitor = new Monitor();
    const rows = timeline.table.rows;
    const looks = Array.from({ length: Math.ceil(rows.length / POSTS_A_LOOK) }, (_, look) => (look + 1) * POSTS_A_LOOK);
    return looks.flatMap((posts) => monitor.look(seriesOf(timeline, rows.subarray(0, posts), measure))?.at ?? []);
  },
  'flips of days': (_, series) =>
    measureWindows(series, windowsOf(series, { window: '1d', step: '', zone: 'UTC' }).periods).flatMap(
      ({ start, flip }) => (flip ? [start] : []),
    ),
};

interface Case {
  name: string;
  measure: Measure;
  /** `isAfterStep` is never true in an unchanging stream. `base` is drawn from 0 to 1, and `sign` is 1 or −1. */
  recipe(isAfterStep: (day: number) => boolean, base: number, sign: number): Recipe;
}

const netCase = (bursts: number): Case => ({
  name: `net sentiment, ${bursts} bursts`,
  measure: measureOf(SENTIMENT),
  recipe: (isAfterStep, base, sign) => ({
    bursts,
    level: (day) => 0.4 * base - 0.2 + (isAfterStep(day) ? sign * STEP : 0),
  }),
});

const shareCase = (before: number, after: number): Case => ({
  name: `a share of ${before}, or a step to ${after}`,
  measure: measureOf(SENTIMENT, SENTIMENT.classes.indexOf('negative')),
  recipe: (isAfterStep) => ({ negativeShare: (day) => (isAfterStep(day) ? after : before) }),
});

const table: Record<string, Record<string, number>> = {};
const cases = [netCase(0), netCase(20), shareCase(0.02, 0.06), shareCase(0.4, 0.49)];
for (const { name, measure, recipe } of HALF === 'volume' ? [] : cases) {
  for (let seed = FIRST_SEED; seed < FIRST_SEED + STREAMS; seed++) {
    const random = seededRandom(-seed);
    const stepDay = 6 + 12 * random();
    const base = random();
    for (const hasStep of [false, true]) {
      const made = makeStream(
        seed + (hasStep ? 2 ** 30 : 0),
        recipe((day) => hasStep && day >= stepDay, base, seed % 2 ? 1 : -1),
      );
      const timeline = new Timeline(tableOf(made));
      const series = seriesOf(timeline, timeline.table.rows, measure);
      for (const [rule, detect] of Object.entries(DETECTORS)) {
        if (rule === 'flips of days' && !isNet(measure)) continue;
        const found = detect(timeline, series);
        const isCounted = hasStep
          ? found.length === 1 && Math.abs(found[0] - START - stepDay * DAY) <= 2 * DAY
          : found.length > 0;
        const row = `${rule}, ${name}`;
        const figure = hasStep ? 'steps found once, within 2 days, %' : 'unchanging with an alarm, %';
        table[row] = {
          ...table[row],
          [figure]: +((table[row]?.[figure] ?? 0) + (100 * Number(isCounted)) / STREAMS).toFixed(2),
        };
      }
    }
  }
}
if (HALF !== 'volume') console.table(table);

const SPIKE = { times: 5, hours: 3 };
const VOLUMES: Record<string, VolumeRecipe> = {
  'daily cycle': {},
  'weekends and a trend': { hasWeekAndTrend: true },
  'uneven hours and days': { unevenness: 0.25 },
  'three gaps': { gaps: 3 },
  'all of those': { hasWeekAndTrend: true, unevenness: 0.25, gaps: 3 },
  '50 posts a day': { postsADay: 50 },
  'two days, uneven': { days: 2, postsADay: 5000, unevenness: 0.25 },
};

function spikeFigures(recipe: VolumeRecipe): Record<string, number> {
  let alarms = 0;
  let finds = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + STREAMS; seed++) {
    const start = START + (0.25 + 0.5 * seededRandom(-seed)()) * (recipe.days ?? 24) * DAY;
    const spike = { start, end: start + SPIKE.hours * HOUR, times: SPIKE.times };
    const found = spikesIn(makeTimes(seed + 2 ** 30, { ...recipe, spike }));
    if (found.length === 1 && found[0].start < spike.end && found[0].end > spike.start) finds++;
    if (spikesIn(makeTimes(seed, recipe)).length > 0) alarms++;
  }
  return { 'steady with an alarm, %': (100 * alarms) / STREAMS, 'spikes found once, %': (100 * finds) / STREAMS };
}

if (HALF !== 'tone')
  console.table(Object.fromEntries(Object.entries(VOLUMES).map(([name, recipe]) => [name, spikeFigures(recipe)])));
