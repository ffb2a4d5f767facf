/** Writes rows of the table as a file. */
import { InputError } from '../basics/errors';
import { count } from '../basics/format';
import { keepRows, withRoomFor } from '../basics/lists';
import { type DecimalSeparator, decimalSeparatorOf } from '../basics/numbers';
import { readerOf } from '../table/columns';
import type { PostTable } from '../table/table';
import { type Anonymising, anonymisedSheet } from './anonymise';
import { BYTE_ORDER_MARK, csvLine } from './csv';
import { type ExportRow, exportRowOf } from './results';
import { type Cell, type Sheet, sampler, sheetOf } from './sheet';
import { fitsNumberColumn, WORKBOOK, WORKBOOK_TYPE, workbookEntries, xlsxRow } from './xlsx';

export type ExportFormat = 'csv' | 'xlsx' | 'jsonl';

const PART_CHARACTERS = 1_000_000;

/** An object cannot hold a name twice. */
function jsonLine(columns: readonly string[]): (cells: Cell[]) => string {
  const keys = columns.map((name, at) => JSON.stringify(columns.indexOf(name) < at ? `${name} (${at + 1})` : name));
  return (cells) => `{${cells.map((cell, at) => `${keys[at]}:${JSON.stringify(cell)}`).join(',')}}\n`;
}

function sampleOf(table: PostTable, rows: Uint32Array): ExportRow[] {
  const isSampled = sampler();
  return Array.from(
    keepRows(rows, (row) => isSampled(table.posts.source(row))),
    (row) => exportRowOf(table, row),
  );
}

/** The user's columns in which every row holds a number or nothing, with the decimal separator that a filter also reads. */
function numberColumnsOf(table: PostTable, rows: Uint32Array, sheet: Sheet): Map<number, DecimalSeparator> {
  // These must come back from the workbook character for character.
  const textsAndIds = new Set(table.sources.flatMap(({ columns, roles }) => [columns[roles.text], columns[roles.id]]));
  const found = new Map<number, DecimalSeparator>();
  const names = sheet.userPositions.map((position) => sheet.columns[position]);
  for (const [index, name] of names.entries()) {
    if (textsAndIds.has(name)) continue;
    const namesakesBefore = names.slice(0, index).filter((other) => other === name).length;
    const cellAt = readerOf(
      table,
      ({ columns }) => [...columns.keys()].filter((at) => columns[at] === name)[namesakesBefore] ?? -1,
    );
    if (!rows.every((row) => fitsNumberColumn(cellAt(row)))) continue;
    found.set(sheet.userPositions[index], decimalSeparatorOf(table.size, cellAt));
  }
  return found;
}

/** How a format writes the start of its file, and each row, counted from 0. */
interface RowWriter {
  header: string;
  line(cells: Cell[], index: number): string;
}

function rowWriter(format: ExportFormat, table: PostTable, rows: Uint32Array, sheet: Sheet): RowWriter {
  if (format === 'csv') return { header: BYTE_ORDER_MARK + csvLine(sheet.columns), line: csvLine };
  if (format === 'jsonl') return { header: '', line: jsonLine(sheet.columns) };
  const numberColumns = numberColumnsOf(table, rows, sheet);
  return { header: xlsxRow(sheet.columns, 1), line: (cells, index) => xlsxRow(cells, index + 2, numberColumns) };
}

export interface ExportExtras {
  /** It gets no column. */
  omittedQuestion?: string;
  /** By row: 1 for a post that counts in no figure, which its note then says. */
  isExcluded?: Uint8Array;
}

export async function exportRows(
  table: PostTable,
  rows: Uint32Array,
  format: ExportFormat,
  anonymising?: Anonymising,
  coverageNotes: readonly string[] = [],
  { omittedQuestion, isExcluded }: ExportExtras = {},
): Promise<Blob> {
  if (format === 'xlsx' && rows.length >= WORKBOOK.rows)
    throw new InputError(
      `a workbook holds ${count(WORKBOOK.rows - 1)} posts. Filter them, or export CSV or JSON Lines.`,
    );
  const others = table.asked.slice(1).filter(({ question }) => question.id !== omittedQuestion);
  const questions = others.map(({ question }) => question.id);
  const sheet = anonymising
    ? anonymisedSheet(table, anonymising, questions)
    : sheetOf(table.sources, sampleOf(table, rows), questions);
  const notesOfExcluded = [...coverageNotes, 'excluded from the figures'];
  const { header, line } = rowWriter(format, table, rows, sheet);
  const parts: Blob[] = [];
  let bytes = new Uint8Array();
  let text = header;
  for (let i = 0; i < rows.length; i++) {
    const notes = isExcluded?.[rows[i]] ? notesOfExcluded : coverageNotes;
    text += line(sheet.cellsOf(exportRowOf(table, rows[i], notes, others)), i);
    if (text.length < PART_CHARACTERS) continue;
    // Chromium makes a part of bytes a third faster than one of text. A character takes at most three.
    bytes = withRoomFor(bytes, text.length * 3);
    parts.push(new Blob([bytes.subarray(0, new TextEncoder().encodeInto(text, bytes).written)]));
    text = '';
    // Lets the browser take the part over, and the page's queries through.
    await parts[parts.length - 1].slice(0, 1).arrayBuffer();
  }
  const body = new Blob([...parts, text], { type: format === 'csv' ? 'text/csv;charset=utf-8' : 'application/jsonl' });
  return format === 'xlsx' ? (await import('./zip')).zipOf(workbookEntries(body), WORKBOOK_TYPE) : body;
}
