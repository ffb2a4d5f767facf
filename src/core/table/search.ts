/** Runs queries on a table. There is no index: one quick pass over the texts leaves few posts to look at closely. */
import type { Row, Rows } from '../basics/identifiers';
import { groupBy, keepRows, rowsExcept } from '../basics/lists';
import type { StringColumn } from '../posts/string-column';
import type { QueryFields } from '../query/fields';
import { nearSpans } from '../query/match-text';
import { HAS_LOOSE_ACCENT, Prefilter, TERMS_IN_A_PASS, type TermBit } from '../query/prefilter';
import { type CellTest, type ColumnField, type Query, questionsIn, type Term, termsIn } from '../query/query';
import { patternOfTerm } from '../query/term-pattern';
import { STATUS } from '../questions/resolve';
import { type RowRun, rowsInRange, rowsWithCell, runsOfRows } from './cells';
import { columnNames } from './columns';
import { reachKindsOf } from './reach-columns';
import type { PostTable } from './table';

const FEW_ROWS = 64;
/** A part of an AND is tried only on the rows that the cheaper parts leave. */
const COST: Record<Query['kind'], number> = { answer: 0, cell: 1, term: 2, or: 3, and: 3, not: 4, near: 5 };

export function queryFieldsOf(table: PostTable): QueryFields {
  const roles = (['author', 'language'] as const).filter((role) =>
    table.sources.some(({ roles, isRemoved }) => !isRemoved && roles[role] >= 0),
  );
  return {
    questions: table.questions.map(({ id, title, classes, classTitles, classKeywords }) => ({
      id,
      title,
      classes,
      classTitles,
      classKeywords,
    })),
    columns: columnNames(table),
    found: [...reachKindsOf(table), ...roles],
  };
}

/** One prefilter, and what it has found in each row so far. */
class TextPass {
  readonly prefilter: Prefilter;
  private readonly bitsOfRow: Int32Array;

  constructor(
    private readonly table: PostTable,
    terms: Term[],
  ) {
    this.prefilter = new Prefilter(terms);
    this.bitsOfRow = new Int32Array(table.size);
  }

  private scan({ data, ends }: StringColumn, rows: Rows, { first, from, to }: RowRun): void {
    const { bitsOfRow, prefilter } = this;
    for (let at = from; at < to; at++) {
      const place = rows[at] - first;
      if (bitsOfRow[rows[at]] === 0)
        bitsOfRow[rows[at]] = prefilter.scan(data, place === 0 ? 0 : ends[place - 1], ends[place]);
    }
  }

  /** Without `isChecked`, some rows that hold none of the terms may be kept too. */
  rowsWithAny(terms: Term[], rows: Rows, isChecked: boolean): Rows {
    const { table, bitsOfRow } = this;
    for (const run of runsOfRows(table, rows)) this.scan(table.pictures.texts(run.chunk), rows, run);
    const tests = terms.map((term) => ({
      ...(this.prefilter.bits.get(term) as TermBit),
      pattern: patternOfTerm(term),
    }));
    const anyBit = tests.reduce((bits, { bit }) => bits | bit, HAS_LOOSE_ACCENT);
    function holdsAny(row: Row): boolean {
      for (const { bit, isExact, pattern } of tests) {
        const bits = bitsOfRow[row] & (bit | HAS_LOOSE_ACCENT);
        if (bits !== 0 && ((isExact && bits === bit) || pattern.test(table.text(row)))) return true;
      }
      return false;
    }
    const kept = new Uint32Array(rows.length);
    let count = 0;
    for (let at = 0; at < rows.length; at++)
      if ((bitsOfRow[rows[at]] & anyBit) !== 0 && (!isChecked || holdsAny(rows[at]))) kept[count++] = rows[at];
    return kept.subarray(0, count);
  }
}

/** Runs some queries, which share their passes over the texts. It holds until the table's `postsVersion` changes. */
export class Search {
  private readonly passes = new Map<Term, TextPass>();

  constructor(
    private readonly table: PostTable,
    queries: readonly Query[],
  ) {
    const terms = [...new Set(queries.flatMap(termsIn))];
    while (terms.length > 0) {
      const batch = terms.splice(0, TERMS_IN_A_PASS);
      const pass = new TextPass(table, batch);
      for (const term of batch) this.passes.set(term, pass);
    }
  }

  /**
   * Those of `rows` that match one of the constructor's queries, in the same order. A post that still waits for an answer
   * that the query tests is left out, even by `NOT`. Answers come in random order, so what is left is a fair sample.
   */
  rows(query: Query, rows: Rows): Rows {
    const answered = questionsIn(query).reduce(
      (left, id) => rowsExcept(left, this.table.labels(id).rowsWithStatus(left, STATUS.waiting)),
      rows,
    );
    return this.matching(query, answered);
  }

  private matching(query: Query, rows: Rows): Rows {
    if (rows.length === 0) return rows;
    switch (query.kind) {
      case 'term':
        return this.rowsWithAny([query.term], rows, true);
      case 'near': {
        const withBoth = query.sides.reduce((left, terms) => this.rowsWithAny(terms, left, false), rows);
        return keepRows(withBoth, (row) => nearSpans(query, this.table.text(row)).length > 0);
      }
      case 'and':
        return query.parts
          .toSorted((a, b) => COST[a.kind] - COST[b.kind])
          .reduce((left, part) => this.matching(part, left), rows);
      case 'or':
        return query.parts.every(({ kind }) => kind === 'term')
          ? this.rowsWithAny(termsIn(query), rows, true)
          : this.union(rows, query.parts, (part) => this.matching(part, rows));
      case 'not':
        return rowsExcept(rows, this.matching(query.part, rows));
      case 'answer':
        return this.union(rows, query.classes, (index) => this.table.labels(query.question).rowsWithClass(rows, index));
      case 'cell':
        return this.rowsWithCell(query.field, query.test, rows);
    }
  }

  private rowsWithAny(terms: Term[], rows: Rows, isChecked: boolean): Rows {
    const byPass = groupBy(terms, (term) => this.passes.get(term) as TextPass);
    return this.union(rows, [...byPass], ([pass, some]) => pass.rowsWithAny(some, rows, isChecked));
  }

  private union<Choice>(rows: Rows, choices: Choice[], rowsOf: (choice: Choice) => Rows): Rows {
    if (choices.length === 1) return rowsOf(choices[0]);
    // A few rows are tested again with each new label, which must not take room for the whole table.
    if (rows.length <= FEW_ROWS) {
      const found = new Set(choices.flatMap((choice) => [...rowsOf(choice)]));
      return rows.filter((row) => found.has(row));
    }
    const isFound = new Uint8Array(this.table.size);
    for (const choice of choices) {
      const found = rowsOf(choice);
      for (let at = 0; at < found.length; at++) isFound[found[at]] = 1;
    }
    const kept = new Uint32Array(rows.length);
    let count = 0;
    for (let at = 0; at < rows.length; at++) if (isFound[rows[at]] === 1) kept[count++] = rows[at];
    return kept.subarray(0, count);
  }

  private rowsWithCell(field: ColumnField, test: CellTest, rows: Rows): Rows {
    const { table } = this;
    if (test.kind === 'range') return rowsInRange(table, rows, field, test);
    if (test.kind === 'filled')
      return 'reach' in field
        ? rowsInRange(table, rows, field, { min: -Infinity, max: Infinity })
        : rowsWithCell(table, rows, field, (cell) => cell.trim() !== '');
    if (test.kind === 'equals') {
      const value = cellKey(test.value);
      return rowsWithCell(table, rows, field, (cell) => cellKey(cell) === value);
    }
    const pattern = patternOfTerm(test.term);
    return rowsWithCell(table, rows, field, (cell) => pattern.test(cell));
  }
}

/** `field:=value` pays no regard to case, to spaces at the ends, or to the `@` before a handle. */
export function cellKey(cell: string): string {
  const key = cell.trim().toLowerCase();
  return key[0] === '@' ? key.slice(1) : key;
}

/** For each query, those of `rows` that match it. */
export function rowsOfQueries(table: PostTable, rows: Rows, queries: readonly Query[]): Rows[] {
  const search = new Search(table, queries);
  // A copy lets go of the room that was set aside for every row.
  return queries.map((query) => search.rows(query, rows).slice());
}
