export const count = (value: number): string => value.toLocaleString('en');
export const counted = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
export const compactCount = (value: number): string => value.toLocaleString('en', { notation: 'compact' });
export const percent = (share: number, digits = 1): string => `${(share * 100).toFixed(digits)}%`;

/** Positive minus negative share, in points. */
export function points(measure: number, digits = 0): string {
  const rounded = +(measure * 100).toFixed(digits);
  return `${rounded > 0 ? '+' : rounded < 0 ? '−' : ''}${Math.abs(rounded).toFixed(digits)}`;
}

export const megabytes = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1000)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  if (seconds >= 3 * 86_400) return `${Math.round(seconds / 86_400)} days`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

const DAY = { day: 'numeric', month: 'short' } as const;
const CLOCK = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const TIME_STYLES = {
  month: { month: 'short', year: 'numeric' },
  day: DAY,
  date: { ...DAY, year: 'numeric' },
  hour: { ...DAY, ...CLOCK },
  second: { ...CLOCK, second: '2-digit' },
  full: { ...DAY, year: 'numeric', ...CLOCK },
} as const;
export type TimeStyle = keyof typeof TIME_STYLES;
const formats = new Map<string, Intl.DateTimeFormat>();

export function timeIn(zone: string, style: TimeStyle, time: number | string): string {
  const format =
    formats.get(zone + style) ?? new Intl.DateTimeFormat('en-GB', { ...TIME_STYLES[style], timeZone: zone });
  formats.set(zone + style, format);
  return format.format(new Date(time));
}

export const periodIn = (zone: string, { start, end }: { start: number; end: number }): string =>
  `${timeIn(zone, 'full', start)} to ${timeIn(zone, 'full', end)}`;
