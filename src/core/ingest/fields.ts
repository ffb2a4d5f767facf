/** Picks a post's text, time, id, author and language from its cells. */

import { classIndex } from '../basics/sentiment';
import { isoTime } from '../basics/time';
import type { NewPost } from '../posts/chunk';
import { soundestId, timeOfTweetId } from '../posts/ids';
import { hasTimesFromIds, type ReadOptions } from '../posts/source';
import { repairPost } from '../text/garbled';
import { languageCodeOf } from '../text/language-codes';
import { filled } from './cell-kinds';
import type { Layout } from './contract';
import { textOfCell, withTitle } from './post-text';
import { bodyColumns, type ColumnsAndRoles, isTextExact, joinedTextColumns } from './text-columns';

type Field<T> = (cells: readonly string[]) => T;

export interface Fields {
  text: Field<string>;
  /** As it is written. */
  time: Field<string>;
  id: Field<string>;
  author: Field<string | undefined>;
  /** The ISO 639-1 code of the language that the file's column names. */
  language: Field<string | undefined>;
  /** Set for an export of ours, whose note says which labels a person gave. */
  personLabel?: Field<NewPost['personLabel']>;
}

export const BY_A_PERSON = 'labelled by a person';

const cellAt = (column: number): Field<string> => (column < 0 ? () => '' : (cells) => cells[column] ?? '');
const textAt =
  (column: number): Field<string> =>
  (cells) =>
    textOfCell(cells[column] ?? '');

function textField(layout: ColumnsAndRoles, options: ReadOptions): Field<string> {
  const { columns, roles } = layout;
  const joined = joinedTextColumns(layout, options).map(textAt);
  if (joined.length === 0) return () => '';
  if (joined.length > 1 && options.joinedColumns)
    return (cells) => filled(joined.map((part) => part(cells))).join('\n\n');
  // Our own export holds the text as it was scored.
  if (columns[roles.text] === 'moodline_text') return cellAt(roles.text);
  if (isTextExact(layout, options)) return joined[0];
  const bodies = bodyColumns(layout);
  const body: Field<string> =
    bodies.length === 1
      ? textAt(bodies[0])
      : (cells) =>
          textOfCell(cells[bodies.find((column) => cells[column] && cells[column] !== 'NA') ?? roles.text] ?? '');
  const title = textAt(roles.title);
  return roles.title < 0 ? body : (cells) => withTitle(title(cells), body(cells));
}

function timeField({ roles }: ColumnsAndRoles): Field<string> {
  const date = cellAt(roles.time);
  const clock = cellAt(roles.clock);
  if (hasTimesFromIds(roles))
    return (cells) => {
      const posted = timeOfTweetId(roles.time === roles.id ? soundestId(date(cells), '') : soundestId('', date(cells)));
      return Number.isNaN(posted) ? '' : isoTime(posted);
    };
  if (roles.clock < 0) return date;
  return (cells) =>
    date(cells) && clock(cells) ? `${date(cells).replace(/[T ]00:00(?::00)?$/, '')} ${clock(cells)}` : date(cells);
}

function personLabelField(columns: readonly string[]): Fields['personLabel'] {
  const label = columns.indexOf('moodline_label');
  const note = columns.indexOf('moodline_note');
  if (label < 0 || note < 0) return undefined;
  return (cells) => {
    if (!cells[note]?.includes(BY_A_PERSON)) return undefined;
    const given = classIndex(cells[label]?.trim().toLowerCase());
    return given >= 0 ? given : cells[note].startsWith('irrelevant') ? 'irrelevant' : undefined;
  };
}

export const authorOfCell = (cell: string): string | undefined => repairPost(cell).trim() || undefined;

export function fieldsOf(layout: ColumnsAndRoles & Partial<Layout>, options: ReadOptions): Fields {
  const { columns, roles } = layout;
  const id = cellAt(roles.id);
  const link = cellAt(roles.link);
  return {
    text: textField(layout, options),
    time: timeField(layout),
    id:
      columns[roles.id] === 'moodline_id' || (roles.id < 0 && roles.link < 0)
        ? id
        : (cells) => soundestId(id(cells), link(cells)),
    author: (cells) => authorOfCell(cells[roles.author] ?? ''),
    language: (cells) => languageCodeOf(cells[roles.language] ?? ''),
    personLabel: personLabelField(columns),
  };
}
