/** Lengths of time, periods, and the ISO spelling of an instant. */
import type { Time } from './identifiers';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** From `start` up to, not including, `end`: in milliseconds or, where posts have no times, in rows from 1. */
export interface Period {
  start: number;
  end: number;
}

let lastDay = { start: Number.NaN, prefix: '' };
const paddedUpTo = (end: number, digits: number): string[] =>
  Array.from({ length: end }, (_, value) => `${value}`.padStart(digits, '0'));
const TWO_DIGITS = paddedUpTo(60, 2);
const THREE_DIGITS = paddedUpTo(1000, 3);

/** Gives the same text as `toISOString`, which would take a tenth of an export's time. */
export function isoTime(time: Time): string {
  const start = Math.floor(time / DAY) * DAY;
  if (start !== lastDay.start) lastDay = { start, prefix: new Date(start).toISOString().slice(0, 11) };
  const since = (time - start) | 0;
  const clock = `${TWO_DIGITS[(since / HOUR) | 0]}:${TWO_DIGITS[((since / MINUTE) | 0) % 60]}:${TWO_DIGITS[((since / 1000) | 0) % 60]}`;
  return `${lastDay.prefix}${clock}.${THREE_DIGITS[since % 1000]}Z`;
}
