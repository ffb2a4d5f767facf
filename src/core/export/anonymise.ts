/** An export with nothing that points to a person but the wording of their post, and the columns that the user chooses. */
import { parseNumber } from '../basics/numbers';
import { cellReader } from '../table/columns';
import type { PostTable } from '../table/table';
import { scrub } from './scrub';
import { resultCells, resultColumns, type Sheet, userColumns } from './sheet';

export interface Anonymising {
  /** Any column may name someone, so none stays unless it is named here. */
  keptColumns: readonly string[];
}

/** Below this a number has too few digits to be taken for a phone number. */
const SMALL_NUMBER = 1e6;

/** Most numbers in a column of counts are small, and in one of ids or phone numbers they are not. */
function holdsCounts(table: PostTable, name: string): boolean {
  const cellAt = cellReader(table, name);
  let majority = 0;
  for (let row = 0; row < table.size; row++) {
    const cell = cellAt(row);
    if (cell) majority += Math.abs(parseNumber(cell)) < SMALL_NUMBER ? 1 : -1;
  }
  return majority > 0;
}

const scrubUnlessNumber = (cell: string): string => (/^-?[\d.,]+$/.test(cell) ? cell : scrub(cell));

export function anonymisedSheet(table: PostTable, { keptColumns }: Anonymising, questions: readonly string[]): Sheet {
  const { names, picks } = userColumns(table.sources, questions);
  const kept = names.flatMap((name, at) =>
    keptColumns.includes(name) ? { name, at, scrubCell: holdsCounts(table, name) ? scrubUnlessNumber : scrub } : [],
  );
  const keptNames = kept.map(({ name }) => name);
  return {
    columns: [keptNames.includes('text') ? 'moodline_text' : 'text', ...keptNames, ...resultColumns(questions)],
    userPositions: kept.map((_, at) => at + 1),
    cellsOf: ({ source, cells, result }) => [
      scrub(result.text),
      ...kept.map(({ at, scrubCell }) => scrubCell(cells[picks.get(source)?.[at] ?? -1] ?? '')),
      // To the millisecond, a time gives most of a tweet's id.
      ...resultCells({ ...result, time: result.time && `${result.time.slice(0, 16)}:00.000Z` }, questions),
    ],
  };
}
