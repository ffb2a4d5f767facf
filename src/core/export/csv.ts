import { guardFormula } from '../basics/formula-guard';
import type { Cell } from './sheet';

/** Probabilities have four decimals, so there are few of them. Writing a number anew takes longer than all its row's text. */
const STEPS = 1e4;
const probabilityTexts = new Array<string | undefined>(STEPS + 1).fill(undefined);

function numberText(value: number): string {
  const step = Math.round(value * STEPS);
  if (!(step >= 0 && step <= STEPS && step / STEPS === value)) return `${value}`;
  probabilityTexts[step] ??= `${value}`;
  return probabilityTexts[step];
}

/** Quotes semicolons and tabs too, since a spreadsheet may split on those and so start a cell in mid-text. */
function csvCell(value: Cell): string {
  if (typeof value !== 'string') return value == null ? '' : numberText(value);
  const cell = guardFormula(value);
  return /[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

export const csvLine = (cells: readonly Cell[]): string => `${cells.map(csvCell).join(',')}\r\n`;

/** Without it Excel garbles emoji. */
export const BYTE_ORDER_MARK = '\ufeff';
