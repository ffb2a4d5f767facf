/** Finds the labels that a table offers the lab: its columns, and people's annotations. */

import { InputError } from '../basics/errors';
import { count } from '../basics/format';
import { hashOfText } from '../basics/hashing';
import { CLASSES } from '../basics/sentiment';
import { findDuplicateClusters } from '../drift/duplicates';
import { ColumnNeeded } from '../ingest/contract';
import { LabelColumn } from '../labels/column';
import { contentKey } from '../learn/adaptive';
import type { LabelMap } from '../models/label-map';
import type { Answer } from '../questions/annotation';
import { cellReader, columnNames } from '../table/columns';
import type { PostTable } from '../table/table';
import {
  type ClassNames,
  type Corpus,
  type CorpusLabels,
  type Dataset,
  isSentiment,
  labelledDataset,
  MAX_LAB_CLASSES,
  NO_CLASS,
} from './dataset';

/** A column with more different cells than this is not tried as labels, since reading all of it takes time. */
const MAX_DISTINCT_CELLS = 32;
/** Among classes that are not sentiments, a word such as "none" or "NA" is a class, and only these cells have no label. */
const NO_VALUE = /^(?:|-|\?|nan|null)$/;
const PEOPLE = "people's labels";

export interface LabelSource extends CorpusLabels {
  /** The user chooses it by this name. */
  name: string;
}

/** Plain data, from which the lab can make a data set for each source of labels. */
export interface LabCorpus extends Corpus {
  /** A hash of the rest, so that the same posts find their leaderboards again. */
  id: string;
  name: string;
  sources: LabelSource[];
}

/** It holds the rows that count, so a post that two files repeat is there once. */
function corpusOf(table: PostTable): Corpus {
  const clusters = findDuplicateClusters(table);
  return {
    texts: Array.from(table.rows, (row) => table.text(row)),
    groups: Uint32Array.from(
      table.rows,
      (row) => clusters.ofRow[row] || clusters.count + 1 + table.posts.firstCopy(row),
    ),
  };
}

const classOf = (answer: Answer | undefined): number => (typeof answer === 'number' ? answer : NO_CLASS);

/** A post with no class takes that of its repeat, as where only a later file has labels. */
function labelRows(table: PostTable, labelOf: (row: number) => number): Int8Array {
  const ofRepeats = new Map<number, number>();
  for (let row = table.size - 1; row >= 0; row--)
    if (!table.countedRows.counts(row) && labelOf(row) !== NO_CLASS)
      ofRepeats.set(table.posts.firstCopy(row), labelOf(row));
  return Int8Array.from(table.rows, (row) =>
    labelOf(row) === NO_CLASS ? (ofRepeats.get(row) ?? NO_CLASS) : labelOf(row),
  );
}

const labelledCount = ({ labels }: CorpusLabels): number => labels.filter((label) => label !== NO_CLASS).length;

/** Two classes take the places of negative and positive. */
const paddedClasses = (names: readonly string[]): ClassNames =>
  names.length > 2 ? [...names] : [names[0], null, names[1] ?? null];

/** The column's values are sentiments, or else classes of its own, or else `trainingClasses`. */
function columnLabels(table: PostTable, column: LabelColumn, trainingClasses?: ClassNames): CorpusLabels {
  const values = column.values.filter(({ answer }) => answer !== 'skipped' && answer !== 'irrelevant');
  if (trainingClasses ? isSentiment(trainingClasses) : values.every(({ answer }) => answer !== undefined))
    return { classes: [...CLASSES], labels: labelRows(table, (row) => classOf(column.valueOf(row).answer)) };
  const names = column.values.flatMap(({ value }) => (NO_VALUE.test(value) ? [] : value)).sort();
  if (!trainingClasses && names.length > MAX_LAB_CLASSES) {
    const examples = names.slice(0, 6).map((name) => name.slice(0, 30));
    throw new InputError(
      `the lab takes up to ${MAX_LAB_CLASSES} classes, and the labels have ${count(names.length)}: ${examples.join(', ')}.`,
    );
  }
  const classes = trainingClasses ?? paddedClasses(names);
  return { classes, labels: labelRows(table, (row) => classes.indexOf(column.valueOf(row).value)) };
}

/** A person's label replaces the one in `column`. A post that a person called irrelevant has no class. */
function withPeopleLabels(table: PostTable, column?: CorpusLabels): CorpusLabels {
  const labels = Int8Array.from(table.rows, (row, at) => classOf(table.sentiment.decision(row) ?? column?.labels[at]));
  return { classes: [...CLASSES], labels };
}

/** Returns undefined for a column with too many classes. */
function tryColumn(read: () => CorpusLabels): CorpusLabels | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

const isSameLabels = (a: CorpusLabels, b: CorpusLabels): boolean =>
  a.classes.join() === b.classes.join() && a.labels.every((label, row) => label === b.labels[row]);

/**
 * The labels to use where the user has chosen none: the label column's sentiments, corrected by people's labels. Other
 * classes cannot be mixed with those, so then the source that labels more posts is taken.
 */
function defaultSource(table: PostTable, map: LabelMap, trainingClasses?: ClassNames): LabelSource {
  const people = { name: PEOPLE, ...withPeopleLabels(table) };
  const hasPeopleLabels = labelledCount(people) > 0 && isSentiment(trainingClasses ?? []);
  const names = [...new Set(table.sources.flatMap(({ columns, roles }) => columns[roles.label] ?? []))].join(', ');
  if (!hasPeopleLabels && table.sources.every(({ roles }) => roles.label < 0))
    throw new ColumnNeeded('it has no column of labels.', table.sources[0]?.columns ?? []);
  const readColumn = (): CorpusLabels => columnLabels(table, new LabelColumn(table, map), trainingClasses);
  const column = hasPeopleLabels ? tryColumn(readColumn) : readColumn();
  if (!column) return people;
  const source = { name: `the column “${names}”`, ...column };
  if (!hasPeopleLabels) return source;
  if (!isSentiment(column.classes)) return labelledCount(column) > labelledCount(people) ? source : people;
  const merged = withPeopleLabels(table, column);
  return isSameLabels(merged, people) ? people : { name: `${PEOPLE}, then ${source.name}`, ...merged };
}

/** `trainingClasses` is given where the table is a test set. */
export const datasetOf = (table: PostTable, map: LabelMap = {}, trainingClasses?: ClassNames): Dataset =>
  labelledDataset(corpusOf(table), defaultSource(table, map, trainingClasses));

function hasFewValues(table: PostTable, cellOf: (row: number) => string): boolean {
  const cells = new Set<string>();
  for (let row = 0; row < table.size && cells.size <= MAX_DISTINCT_CELLS; row++) cells.add(cellOf(row));
  return cells.size <= MAX_DISTINCT_CELLS;
}

/** People's answers to each other question that gives a post one class, such as a codebook. */
function questionSources(table: PostTable): LabelSource[] {
  return table.asked
    .filter((labels) => labels !== table.sentiment && labels.hasAnnotations && !labels.question.isMultiLabel)
    .map((labels) => {
      const { title, classes } = labels.question;
      const padded = paddedClasses(classes);
      const indexOf = (row: number): number => padded.indexOf(classes[classOf(labels.decision(row))]);
      return { name: `${PEOPLE} for “${title}”`, classes: padded, labels: labelRows(table, indexOf) };
    });
}

/** People's labels and each column, where they give at least two classes. */
function possibleSources(table: PostTable): LabelSource[] {
  const columns = columnNames(table).flatMap((name) => {
    const cellOf = cellReader(table, name);
    const column =
      hasFewValues(table, cellOf) && tryColumn(() => columnLabels(table, new LabelColumn(table, {}, cellOf)));
    return column ? [{ name: `the column “${name}”`, ...column }] : [];
  });
  return [{ name: PEOPLE, ...withPeopleLabels(table) }, ...questionSources(table), ...columns].filter(
    ({ labels, classes }) => classes.filter((_, c) => labels.includes(c)).length > 1,
  );
}

/** Takes the class from each post that has the words of one of `checkedTexts`, and from its copies and near copies. */
function withoutSpotChecked(
  sources: LabelSource[],
  { texts, groups }: Corpus,
  checkedTexts: readonly string[],
): LabelSource[] {
  if (checkedTexts.length === 0) return sources;
  const keys = new Set(checkedTexts.map(contentKey));
  const checkedGroups = new Set(groups.filter((_, at) => keys.has(contentKey(texts[at]))));
  return sources.map((source) => {
    const kept = {
      ...source,
      labels: source.labels.map((label, at) => (checkedGroups.has(groups[at]) ? NO_CLASS : label)),
    };
    return { ...kept, spotChecked: labelledCount(source) - labelledCount(kept) };
  });
}

/**
 * `guess` names the default source, or is the error that says why there is none. `checkedTexts` are a spot-check's posts.
 * No source labels them, since a model from the lab may come to be tested on them.
 */
export function readLabCorpus(
  name: string,
  table: PostTable,
  checkedTexts: readonly string[] = [],
): { corpus: LabCorpus; guess: string | InputError } {
  let sources = possibleSources(table);
  let guess: string | InputError;
  try {
    const source = defaultSource(table, {});
    sources = [source, ...sources.filter((other) => other.name !== source.name)];
    guess = source.name;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    guess = error;
  }
  const { texts, groups } = corpusOf(table);
  sources = withoutSpotChecked(sources, { texts, groups }, checkedTexts);
  const sourceTexts = sources.map((source) =>
    [source.name, source.classes, source.labels.join(source.classes.length > 10 ? ' ' : '')].join(),
  );
  const id = hashOfText([name, ...sourceTexts, ...texts].map(hashOfText).join(''));
  return { corpus: { id, name, texts, groups, sources }, guess };
}
