/** The table that an export writes, whatever its format: the user's own columns, then the results. */
import { fieldsOf } from '../ingest/fields';
import { findRoles, SAMPLE_ROWS } from '../ingest/roles';
import type { Source } from '../posts/source';
import type { ExportRow, RowResult } from './results';

export type Cell = string | number | null;

export interface Sheet {
  columns: string[];
  /** The positions of the user's own columns. */
  userPositions: number[];
  cellsOf(entry: ExportRow): Cell[];
}

const SENTIMENT_FIELDS = ['label', 'negative', 'neutral', 'positive', 'time', 'note'];
const HINTS = ['text', 'id'] as const;
const columnName = (field: string): string => `moodline_${field}`;

/** `questions` are the ids of those that were asked beside sentiment. */
export const resultColumns = (questions: readonly string[]): string[] =>
  [...SENTIMENT_FIELDS, ...questions.flatMap((id) => [id, `${id}_note`])].map(columnName);

export function resultCells(
  { label, negative, neutral, positive, time, note, answers }: RowResult,
  questions: readonly string[],
): Cell[] {
  const cells: Cell[] = [label, negative, neutral, positive, time, note];
  for (const id of questions) cells.push(answers?.[id].labels.join('; ') ?? null, answers?.[id].note ?? null);
  return cells;
}

export interface UserColumns {
  names: string[];
  /** For each source, which of its columns fills each of these. */
  picks: Map<Source, number[]>;
}

/** Sources share columns by name. The results of an earlier export are left out. */
export function userColumns(sources: readonly Source[], questions: readonly string[] = []): UserColumns {
  const ours = [...resultColumns(questions), ...HINTS.map(columnName)];
  const names: string[] = [];
  const places = new Map<string, number[]>();
  const picks = new Map<Source, number[]>();
  for (const source of sources) {
    const picked: number[] = [];
    source.columns.forEach((name, column) => {
      if (ours.includes(name)) return;
      const alike = places.get(name) ?? [];
      places.set(name, alike);
      const place = alike.find((at) => picked[at] === undefined) ?? names.push(name) - 1;
      if (!alike.includes(place)) alike.push(place);
      picked[place] = column;
    });
    picks.set(source, picked);
  }
  return { names, picks };
}

/** The fields that opening the export would get wrong, as where the user chose the text column. */
function misread({ columns, cellsOf }: Sheet, sample: readonly ExportRow[]): (typeof HINTS)[number][] {
  const rows = sample.map((entry) => cellsOf(entry).map((cell) => String(cell ?? '')));
  try {
    const fields = fieldsOf({ columns, growing: false, roles: findRoles(columns, rows.slice(0, SAMPLE_ROWS), {}) }, {});
    return HINTS.filter((field) => sample.some(({ result }, at) => fields[field](rows[at]) !== (result[field] ?? '')));
  } catch {
    // It would ask for the text column.
    return sample.some(({ result }) => result.id) ? [...HINTS] : ['text'];
  }
}

/** `sample` is the first `SAMPLE_ROWS` entries of each source, in order. */
export function sheetOf(
  sources: readonly Source[],
  sample: readonly ExportRow[],
  questions = Object.keys(sample[0]?.result.answers ?? {}),
): Sheet {
  const { names, picks } = userColumns(sources, questions);
  const withHints = (hints: readonly (typeof HINTS)[number][]): Sheet => ({
    columns: [...names, ...resultColumns(questions), ...hints.map(columnName)],
    userPositions: [...names.keys()],
    cellsOf({ source, cells, result }) {
      const picked = picks.get(source) as number[];
      const row: Cell[] = names.map((_, at) => cells[picked[at]] ?? '');
      row.push(...resultCells(result, questions));
      for (const field of hints) row.push(result[field]);
      return row;
    },
  });
  const wrong = sample.length > 0 ? misread(withHints([]), sample) : [];
  // Any picture, however far down, may give its post a text.
  const hasPictures = sources.some(({ roles }) => roles.picture >= 0);
  return withHints(HINTS.filter((field) => wrong.includes(field) || (field === 'text' && hasPictures)));
}

/** Says which entries, met in order, belong in the sample. */
export function sampler(): (source: Source) => boolean {
  let last: Source | undefined;
  let seen = 0;
  return (source) => {
    if (source !== last) {
      last = source;
      seen = 0;
    }
    return seen++ < SAMPLE_ROWS;
  };
}
