/** Reads a column's cells as codes. Only an empty cell has none: "none" and "NA" are codes like any other. */
import * as v from 'valibot';
import { InputError } from '../basics/errors';
import { count } from '../basics/format';
import type { Label, Row } from '../basics/identifiers';
import { CODE_COUNT, foldedName, MAX_CODE_LENGTH } from '../questions/codes';
import { labelOfClasses } from '../questions/question';
import { ValueIndex } from '../table/groups';

const JSON_LIST = v.pipe(v.string(), v.parseJson(), v.array(v.union([v.string(), v.number()])));
/** As Python prints a list of strings. */
const QUOTED_LIST = /^\[(?:\s*(?:'[^']*'|"[^"]*")\s*,?)+\]$/;
const LISTED = { names: 6, characters: 30 };

export interface CodeColumn {
  /** The commonest first. */
  names: string[];
  /** The number of rows with each. */
  sizes: number[];
  /** Some cell holds several codes, or an empty list. */
  isMultiLabel: boolean;
  /** Undefined for an empty cell. */
  labelOf(row: Row): Label | undefined;
}

function listIn(cell: string): string[] | undefined {
  if (!cell.startsWith('[')) return undefined;
  const json = v.safeParse(JSON_LIST, cell);
  if (json.success) return json.output.map(String);
  return QUOTED_LIST.test(cell) ? cell.match(/'[^']*'|"[^"]*"/g)?.map((name) => name.slice(1, -1)) : undefined;
}

/**
 * Semicolons and bars part codes. A name may hold a comma, so commas do that only where the column has neither of those,
 * and something that follows a comma is also a whole cell, or the start of one.
 */
function separatorOf(cells: readonly string[]): RegExp | undefined {
  const plain = cells.filter((cell) => !listIn(cell)).map(foldedName);
  if (plain.some((cell) => /[;|]/.test(cell))) return /[;|]/;
  const lists = plain.filter((cell) => cell.includes(',')).map((cell) => cell.split(',').map(foldedName));
  const whole = new Set(plain.filter(Boolean));
  const firstParts = new Set(lists.map(([first]) => first));
  const isList = (parts: string[]): boolean => parts.slice(1).some((part) => whole.has(part) || firstParts.has(part));
  return lists.some(isList) ? /,/ : undefined;
}

/** It throws where the cells are too many different ones, or too long, to be codes. */
export function readCodeColumn(rowCount: number, cellOf: (row: Row) => string): CodeColumn {
  const index = new ValueIndex(rowCount, (row) => cellOf(row).trim());
  const cells = Array.from({ length: index.size }, (_, number) => index.value(number));
  const separator = separatorOf(cells);
  const parts = cells.map((cell) =>
    (listIn(cell) ?? (separator ? cell.split(separator) : [cell])).map((name) => name.trim()).filter(Boolean),
  );
  const rowsOfCell = new Uint32Array(index.size);
  for (const number of index.ofRow) rowsOfCell[number]++;
  const found = new Map<string, { name: string; size: number }>();
  // A code takes the spelling of the commonest cell that has it.
  for (const number of [...cells.keys()].sort((a, b) => rowsOfCell[b] - rowsOfCell[a]))
    for (const [folded, name] of new Map(parts[number].map((part) => [foldedName(part), part]))) {
      const code = found.get(folded) ?? { name, size: 0 };
      found.set(folded, { ...code, size: code.size + rowsOfCell[number] });
    }
  const codes = [...found].sort(([a, first], [b, second]) => second.size - first.size || a.localeCompare(b, 'en'));
  const names = codes.map(([, { name }]) => name);
  const examples = names.slice(0, LISTED.names).map((name) => name.slice(0, LISTED.characters));
  if (names.length > CODE_COUNT.max)
    throw new InputError(
      `it has ${count(names.length)} different labels, such as ${examples.join(', ')}, and a codebook has at most ${CODE_COUNT.max} codes.`,
    );
  if (names.some(({ length }) => length > MAX_CODE_LENGTH.name))
    throw new InputError(
      `it has a label of more than ${MAX_CODE_LENGTH.name} characters, which is too long for a code.`,
    );

  const places = new Map(codes.map(([folded], at) => [folded, at]));
  const classes = parts.map((cellParts, number) =>
    cellParts.length > 0 || listIn(cells[number])
      ? [...new Set(cellParts.map((name) => places.get(foldedName(name)) as number))]
      : undefined,
  );
  const isMultiLabel = classes.some((list) => list !== undefined && list.length !== 1);
  const labels = classes.map((list) => list && labelOfClasses({ isMultiLabel }, list));
  return {
    names,
    sizes: codes.map(([, { size }]) => size),
    isMultiLabel,
    labelOf: (row) => labels[index.ofRow[row]],
  };
}
