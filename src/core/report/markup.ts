/** Writes HTML and SVG. Whatever is put into a template is escaped, unless a template made it. */
import { escapeUTF8 } from 'entities/escape';

export class Markup {
  constructor(readonly source: string) {}
}

/** `false` and `undefined` write nothing. */
export type Inserted = Markup | string | number | false | undefined | readonly Inserted[];

function sourceOf(value: Inserted): string {
  if (value instanceof Markup) return value.source;
  if (value === false || value === undefined) return '';
  return typeof value === 'object' ? value.map(sourceOf).join('') : escapeUTF8(`${value}`);
}

/** Attributes must be in double quotes. A template's own line breaks become spaces. */
export const html = (parts: TemplateStringsArray, ...values: Inserted[]): Markup =>
  new Markup(parts.map((part, at) => part.replace(/\n\s*/g, ' ') + sourceOf(values[at])).join(''));

const GRAPHEMES = new Intl.Segmenter('en', { granularity: 'grapheme' });

/** At most `max` characters on one line, cut between whole letters and emoji. */
export function clipped(text: string, max: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  if (line.length <= max) return line;
  const cut = GRAPHEMES.segment(line.slice(0, 2 * max)).containing(max - 1)?.index;
  return `${line.slice(0, cut).trimEnd()}…`;
}
