/** How the number of posts rises and falls with the time of day. */
import { mean } from '../basics/lists';
import { HOUR, type Period } from '../basics/time';
import { hourOfDay } from './daily-cycle';

/** Every hour of the day must have been seen on this many days. */
const MIN_DAYS = 3;
/** A longer span is judged by its last hours, which are enough. */
const MAX_HOURS = 24 * 120;
/** An hour is compared with the 24 around it, of which this many must lie outside gaps. */
const MIN_HOURS_AROUND = 18;
/** This share of each hour's busiest days is set aside, so that a spike is not taken for the cycle. */
const TRIMMED_SHARE = 0.15;
/** No hour is expected to be quieter than this share of the average. */
const MIN_WEIGHT = 0.1;

/**
 * For each hour of the UTC day, its usual volume over that of the average hour; undefined where too few days show it.
 * `postsIn` gives undefined for an hour that collection missed.
 */
export function volumeCycle(span: Period, postsIn: (hour: Period) => number | undefined): number[] | undefined {
  const end = Math.floor(span.end / HOUR);
  const first = Math.max(Math.ceil(span.start / HOUR), end - MAX_HOURS);
  const counts = Array.from({ length: Math.max(0, end - first) }, (_, at) =>
    postsIn({ start: (first + at) * HOUR, end: (first + at + 1) * HOUR }),
  );
  const ratios = Array.from({ length: 24 }, (): number[] => []);
  for (const [at, posts] of counts.entries()) {
    const from = Math.max(0, Math.min(at - 12, counts.length - 24));
    const around = counts.slice(from, from + 24).filter((other) => other !== undefined);
    if (posts !== undefined && around.length >= MIN_HOURS_AROUND && mean(around) > 0)
      ratios[hourOfDay(first + at)].push(posts / mean(around));
  }
  if (ratios.some(({ length }) => length < MIN_DAYS)) return undefined;
  const weights = ratios.map((days) => mean(days.sort((a, b) => b - a).slice(Math.ceil(TRIMMED_SHARE * days.length))));
  const average = mean(weights);
  return average > 0 ? weights.map((weight) => Math.max(MIN_WEIGHT, weight / average)) : undefined;
}

/** The length of a period, with each hour counted by its weight in the cycle. */
export function exposureOf({ start, end }: Period, cycle: readonly number[]): number {
  let exposure = 0;
  for (let hour = Math.floor(start / HOUR); hour * HOUR < end; hour++)
    exposure += cycle[hourOfDay(hour)] * (Math.min(end, (hour + 1) * HOUR) - Math.max(start, hour * HOUR));
  return exposure;
}
