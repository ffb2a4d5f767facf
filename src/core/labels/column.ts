/** Takes a file's own column of labels as people's labels of sentiment. */
import { classIndex } from '../basics/sentiment';
import { guessColumnMap, type LabelMap } from '../models/label-map';
import { type Annotations, type Answer, withAnnotation } from '../questions/annotation';
import { readerOf } from '../table/columns';
import { ValueIndex } from '../table/groups';
import type { PostTable } from '../table/table';

const MISSING_LABEL = /^(?:|-|\?|n\/?a|nan|null|none|unknown|not rated|unrated|skip(?:ped)?)$/;
const IRRELEVANT_LABEL = /^(?:irrelevant|not[ _]relevant|off[ -]?topic)$/;
/** Stands as the annotator of the column's labels. */
export const COLUMN_ANNOTATOR = 'the label column';

/** What each value means. `skipped` gives no label. */
export type ColumnMap = Record<string, Answer | undefined>;

export interface ColumnValue {
  /** Trimmed, and in lower case. */
  value: string;
  posts: number;
  /** Our guess, where it is clear. */
  answer?: Answer;
}

const classOf = (name: string | undefined): Answer | undefined => (name ? classIndex(name) : undefined);

/** Undefined for a value that was not in the column when its meanings were chosen. */
export const meaningOf = (map: ColumnMap, value: string): Answer | undefined =>
  Object.hasOwn(map, value) ? map[value] : undefined;

/** The values that may be labels and are not used, since nobody has said what they mean. */
export const unusedValues = (values: readonly ColumnValue[], map: ColumnMap): ColumnValue[] =>
  values.filter(({ value, answer }) => answer !== 'skipped' && meaningOf(map, value) === undefined);

export function takeLabelColumn(table: PostTable, map: ColumnMap): void {
  new LabelColumn(table).take(map);
}

export class LabelColumn {
  private readonly index: ValueIndex;
  /** By the index's numbers. */
  readonly values: ColumnValue[];

  /** `given` says what some values mean, in any letter case. */
  constructor(
    private readonly table: PostTable,
    given: LabelMap = {},
    cellOf = readerOf(table, ({ roles }) => roles.label),
  ) {
    const said = new Map(Object.entries(given).map(([value, answer]) => [value.toLowerCase(), answer]));
    this.index = new ValueIndex(table.size, (row) => cellOf(row).trim().toLowerCase());
    const all = Array.from({ length: this.index.size }, (_, number) => this.index.value(number));
    const guesses = new Map(
      Object.entries(
        guessColumnMap(all.filter((value) => !MISSING_LABEL.test(value) && !IRRELEVANT_LABEL.test(value))),
      ),
    );
    this.values = all.map((value) => ({
      value,
      posts: 0,
      answer:
        classOf(said.get(value)) ??
        (MISSING_LABEL.test(value)
          ? 'skipped'
          : IRRELEVANT_LABEL.test(value)
            ? 'irrelevant'
            : classOf(guesses.get(value))),
    }));
    for (const number of this.index.ofRow) this.values[number].posts++;
  }

  valueOf(row: number): ColumnValue {
    return this.values[this.index.ofRow[row]];
  }

  /** In place of whatever was taken from the column before. An empty map takes nothing. */
  take(map: ColumnMap, labels = this.table.sentiment): void {
    const table = this.table;
    const index = this.index;
    const at = Date.now();
    const lists = this.values.map(({ value }): Annotations => {
      const answer = meaningOf(map, value) ?? 'skipped';
      return answer === 'skipped' ? [] : [{ answer, by: COLUMN_ANNOTATOR, at, queue: 'file' }];
    });
    for (let row = 0; row < table.size; row++) {
      const old = labels.annotations(row);
      const taken = lists[index.ofRow[row]];
      const others =
        old.length === 0 ? old : old.filter(({ by, queue }) => queue !== 'file' || by !== COLUMN_ANNOTATOR);
      if (old.length + taken.length > 0)
        labels.setAnnotations(row, others.length === 0 ? taken : taken.reduce(withAnnotation, others));
    }
  }
}
