/** A spreadsheet runs a cell that starts like a formula. A leading apostrophe keeps it text, and import removes it. */

/**
 * Spreadsheets may skip spaces and invisible characters before the sign, and East Asian ones take full-width signs too. A
 * cell that looks guarded already is guarded again, so that removing one apostrophe always gives the original.
 */
const FORMULA = /^'*(?:[\t\r\n]|[\s\p{Cc}\p{Cf}]*[-=+@＝＋－＠﹦﹢﹣﹫])/u;
const NUMBER = /^ *(?:[-+]?\d[\d.,]*(?:e[-+]?\d+)?%?|-)$/i;

function needsGuard(cell: string): boolean {
  // Most cells start with a digit or a letter, which is much quicker to see.
  const first = cell[0] ?? '0';
  if ((first >= '0' && first <= '9') || (first >= 'A' && first <= 'z')) return false;
  return FORMULA.test(cell) && !NUMBER.test(cell);
}

export const guardFormula = (cell: string): string => (needsGuard(cell) ? `'${cell}` : cell);

export const unguardFormula = (cell: string): string =>
  cell.startsWith("'") && needsGuard(cell.slice(1)) ? cell.slice(1) : cell;
