/** The posts that have a label, in order, with what each adds to a measure. */
import type { Row, Rows } from '../basics/identifiers';
import type { Period } from '../basics/time';
import { type LabelArray, labelArray, NO_LABEL } from '../questions/question';
import type { Labels } from '../table/labels';
import type { Corrector } from './corrector';
import { type Independence, independenceOf } from './independence';
import { type Measure, type Totals, valueOfLabel } from './measure';
import { indexesIn, type Placed, placed } from './placed';
import type { Timeline } from './timeline';

/** Posts that have a label. Each list has an entry for each of `rows`. */
export interface Sample extends Independence {
  measure: Measure;
  rows: Rows;
  labels: LabelArray;
  /** Set after a spot-check. Summaries and windows of the sample are then corrected. */
  corrector?: Corrector;
}

export interface Series extends Sample, Placed {
  placeOf(row: Row): number;
  axis: Timeline['axis'];
  /** From the first post to just past the last, labelled or not. Undefined where none has a place. */
  span?: Period;
  /** Where all the table's posts lie, strays aside. */
  bulk?: Period;
}

/** Fills `rows` and `labels` with those of `ordered` that have a label, and returns how many there are. */
function gatherLabelled(source: Labels, byText: boolean, ordered: Rows, rows: Uint32Array, labels: LabelArray): number {
  let size = 0;
  for (let i = 0; i < ordered.length; i++) {
    const label = byText ? source.textLabel(ordered[i]) : source.label(ordered[i]);
    rows[size] = ordered[i];
    labels[size] = label;
    if (label !== NO_LABEL) size++;
  }
  return size;
}

/** `ordered` is in the timeline's order. With `byText`, a post that has text and a picture counts as its text does. */
export function sampleOf(timeline: Timeline, ordered: Rows, measure: Measure, byText = false): Sample {
  const { question } = measure;
  const allRows = new Uint32Array(ordered.length);
  const allLabels = labelArray(question, ordered.length);
  const size = gatherLabelled(timeline.table.labels(question.id), byText, ordered, allRows, allLabels);
  const rows = allRows.subarray(0, size);
  const labels = allLabels.subarray(0, size);
  return { measure, rows, labels, ...independenceOf(timeline, question, rows, labels) };
}

/** The sample of those of `selected` that have a place. */
export function seriesOf(timeline: Timeline, selected: Rows, measure: Measure, byText = false): Series {
  const ordered = timeline.inOrder(selected);
  const sample = sampleOf(timeline, ordered, measure, byText);
  return {
    ...sample,
    ...placed(timeline, sample.rows),
    axis: timeline.axis,
    span: timeline.spanOf(ordered),
    bulk: timeline.bulk,
    placeOf: (row) => timeline.placeOf(row),
  };
}

export const isIndependent = ({ representatives }: Sample, index: number): boolean =>
  representatives[index] === 0 || representatives[index] === index + 1;

/** The posts that no other stands for, with the value of each: −1, 0 or 1. */
export interface IndependentPosts extends Placed {
  measure: Measure;
  values: Int8Array;
}

export function independentPostsOf(
  series: Sample & Placed & Pick<Series, 'placeOf'>,
  period?: Period,
): IndependentPosts {
  const { measure, labels } = series;
  const { question } = measure;
  const [from, to] = period ? indexesIn(series, period) : [0, series.rows.length];
  // A look-up is much faster than comparisons, whose outcome the processor cannot predict.
  const valueOfClass = question.isMultiLabel
    ? undefined
    : Int8Array.from(question.classes.keys(), (label) => valueOfLabel(measure, label));
  const rows = new Uint32Array(to - from);
  const values = new Int8Array(to - from);
  let count = 0;
  for (let i = from; i < to; i++) {
    if (!isIndependent(series, i)) continue;
    rows[count] = series.rows[i];
    values[count++] = valueOfClass ? valueOfClass[labels[i]] : valueOfLabel(measure, labels[i]);
  }
  return { ...placed(series, rows.subarray(0, count)), measure, values: values.subarray(0, count) };
}

export function totalsOf(values: Int8Array, from: number, to: number): Totals {
  let sum = 0;
  let nonZero = 0;
  for (let i = from; i < to; i++) {
    sum += values[i];
    nonZero += values[i] & 1;
  }
  return { sum, nonZero };
}
