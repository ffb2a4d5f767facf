/** Seeded times of posts, with the patterns of real collections that are no spikes. */
import { seededRandom } from '../../src/core/basics/random';
import { DAY, HOUR, MINUTE, type Period } from '../../src/core/basics/time';
import { findBulk, findGaps } from '../../src/core/drift/gaps';
import { findSpikes, type Spike } from '../../src/core/drift/spikes';
import { START } from './streams';

export interface VolumeRecipe {
  days?: number;
  postsADay?: number;
  /** The standard deviation of the log of a factor that is drawn anew for each hour, and of another for each day. */
  unevenness?: number;
  /** Weekends have three times the posts, and the level doubles over the whole span. */
  hasWeekAndTrend?: boolean;
  /** How many times collection stops, for 2 to 30 hours. */
  gaps?: number;
  /** The rate is this many times higher in this period. */
  spike?: Period & { times: number };
}

const STEP = 5 * MINUTE;

/** The evening has four times the posts of the morning. */
export function makeTimes(seed: number, recipe: VolumeRecipe = {}): number[] {
  const { days = 24, postsADay = 500, unevenness = 0, hasWeekAndTrend, gaps = 0, spike } = recipe;
  const random = seededRandom(seed);
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const factors = (length: number): number[] => Array.from({ length }, () => Math.exp(unevenness * normal()));
  const ofDay = factors(Math.ceil(days));
  const ofHour = factors(Math.ceil(24 * days));
  const stops = Array.from({ length: gaps }, () => ({
    start: random() * days * DAY,
    length: (2 + 28 * random()) * HOUR,
  }));
  const phase = random();
  const times: number[] = [];
  for (let from = 0; from < days * DAY; from += STEP) {
    const day = from / DAY;
    const inSpike = spike && START + from >= spike.start && START + from < spike.end;
    if (!inSpike && stops.some(({ start, length }) => from >= start && from < start + length)) continue;
    const cycle = 1 - 0.6 * Math.sin(2 * Math.PI * (day + phase));
    const slow = hasWeekAndTrend ? (day % 7 >= 5 ? 3 : 1) * 2 ** (day / days - 1) : 1;
    const uneven = ofDay[Math.floor(day)] * ofHour[Math.floor(from / HOUR)];
    const rate = (postsADay / DAY) * cycle * slow * uneven * (inSpike ? spike.times : 1);
    const wait = (): number => -Math.log(1 - random()) / rate;
    for (let time = wait(); time < STEP; time += wait()) times.push(START + from + Math.floor(time));
  }
  return times;
}

/** As the product finds them, with the gaps that it finds. */
export function spikesIn(times: number[]): Spike[] {
  const posts = { rows: new Uint32Array(times.length), placeAt: (index: number): number => times[index] };
  const bulk = findBulk(posts);
  return findSpikes(posts, bulk, findGaps(posts, bulk));
}
