import type { Label, Row, Rows } from '../basics/identifiers';
import { withRoomFor } from '../basics/lists';
import { type LabelArray, labelArray, type QuestionInfo } from './question';
import type { Resolution, Status } from './resolve';

const STATUS_BITS = 3;
const PROVISIONAL_BIT = 4;

/** A `Resolution` for each row, in typed arrays, so that counting millions of labels is one tight loop. */
export class Resolutions {
  private labels: LabelArray;
  private textLabels: LabelArray;
  private flags = new Uint8Array();
  private readonly isMultiLabel: boolean;

  constructor(question: QuestionInfo) {
    this.isMultiLabel = Boolean(question.isMultiLabel);
    this.labels = labelArray(question, 0);
    this.textLabels = labelArray(question, 0);
  }

  reserve(rows: number): void {
    this.labels = withRoomFor(this.labels, rows);
    this.textLabels = withRoomFor(this.textLabels, rows);
    this.flags = withRoomFor(this.flags, rows);
  }

  label(row: Row): Label {
    return this.labels[row];
  }

  textLabel(row: Row): Label {
    return this.textLabels[row];
  }

  status(row: Row): Status {
    return (this.flags[row] & STATUS_BITS) as Status;
  }

  isProvisional(row: Row): boolean {
    return (this.flags[row] & PROVISIONAL_BIT) !== 0;
  }

  /** The loop has no branch, since a third of the rows pass it and the processor cannot guess which. */
  rowsWithClass(rows: Rows, classIndex: number): Rows {
    const { labels } = this;
    // With several labels a post, the sign bit tells `NO_LABEL`, which has every bit, from a label with the class.
    const wanted = this.isMultiLabel ? 1 << classIndex : classIndex;
    const mask = this.isMultiLabel ? wanted | (1 << 31) : -1;
    const kept = new Uint32Array(rows.length + 1);
    let count = 0;
    for (let i = 0; i < rows.length; i++) {
      kept[count] = rows[i];
      count += +((labels[rows[i]] & mask) === wanted);
    }
    return kept.subarray(0, count);
  }

  rowsWithStatus(rows: Rows, status: Status): Rows {
    const { flags } = this;
    const kept = new Uint32Array(rows.length);
    let count = 0;
    for (let i = 0; i < rows.length; i++) if ((flags[rows[i]] & STATUS_BITS) === status) kept[count++] = rows[i];
    return kept.subarray(0, count);
  }

  get(row: Row): Resolution {
    return {
      status: this.status(row),
      label: this.label(row),
      textLabel: this.textLabel(row),
      isProvisional: this.isProvisional(row),
    };
  }

  set(row: Row, { status, label, textLabel, isProvisional }: Resolution): void {
    this.labels[row] = label;
    this.textLabels[row] = textLabel;
    this.flags[row] = status | (isProvisional ? PROVISIONAL_BIT : 0);
  }
}
