import type { Row } from '../basics/identifiers';
import { CLASSES, type Sentiment } from '../basics/sentiment';
import { isoTime } from '../basics/time';
import { authorOfCell, BY_A_PERSON } from '../ingest/fields';
import { describeNotes, NOT_SCORED } from '../posts/notes';
import type { Source } from '../posts/source';
import { describePicture } from '../questions/picture-fusion';
import { classesIn } from '../questions/question';
import { STATUS } from '../questions/resolve';
import { cellReader } from '../table/columns';
import type { Labels } from '../table/labels';
import type { PostTable } from '../table/table';

export interface QuestionResult {
  /** Likeliest first. Empty for "no", for none of the classes, and for no answer, whose reason is in `note`. */
  labels: string[];
  /** By class. Empty where the model gave no answer. */
  probabilities: Record<string, number | null>;
  note: string | null;
}

export interface Result {
  row: number;
  id: string | null;
  time: string | null;
  text: string;
  label: Sentiment | null;
  negative: number | null;
  neutral: number | null;
  positive: number | null;
  note: string | null;
  author: string | null;
  /** An ISO 639-1 code. */
  language: string | null;
  /** Only for a post that has one. */
  picture?: string;
  /** By question, where any other than sentiment has been asked. */
  answers?: Record<string, QuestionResult>;
}

const rounded = (probability: number | undefined): number | null =>
  probability === undefined ? null : Math.round(probability * 1e4) / 1e4;

/** The row whose label a row shows: a row that repeats an id shows what people said of the one that counts for it. */
function labelledRow(table: PostTable, labels: Labels, row: Row): Row {
  const first = labels.hasAnnotations ? table.countedRows.firstWithSameId(row) : row;
  if (first === row || labels.decision(first) === undefined) return row;
  const { subjectColumn } = labels.question;
  if (subjectColumn === undefined) return first;
  // A file may list a post once for each of its targets.
  const subjectOf = cellReader(table, subjectColumn);
  return subjectOf(first) === subjectOf(row) ? first : row;
}

function reasonsForNoAnswer(labels: Labels, row: Row): string[] {
  if (labels.status(row) !== STATUS.unanswered) return [];
  const reasons = describeNotes(labels.notes(row) & NOT_SCORED);
  return reasons.length > 0 ? reasons : [labels.question.noAnswerReason ?? 'not scored'];
}

function answerOf(labels: Labels, row: Row): QuestionResult {
  const { question } = labels;
  const probabilities = labels.probabilities(row);
  const classes = classesIn(question, labels.label(row))
    .filter((c) => c !== question.noneClass)
    .sort((a, b) => (probabilities?.[b] ?? 0) - (probabilities?.[a] ?? 0));
  const notes = [...statusNotes(labels, row, probabilities !== undefined), ...reasonsForNoAnswer(labels, row)];
  return {
    labels: classes.map((c) => question.classes[c]),
    probabilities: Object.fromEntries(probabilities?.map((value, c) => [question.classes[c], rounded(value)]) ?? []),
    note: notes.join('; ') || null,
  };
}

/** Where a label comes from, and how far it can be trusted. */
function statusNotes(labels: Labels, row: Row, hasProbabilities: boolean): string[] {
  const status = labels.status(row);
  const modelName = labels.model(row)?.name;
  const notes: string[] = [];
  if (status === STATUS.irrelevant) notes.push('irrelevant');
  if (labels.decision(row) !== undefined) notes.push(BY_A_PERSON);
  if (labels.isProvisional(row)) notes.push('provisional');
  if (labels.correction && hasProbabilities) notes.push('adapted model');
  // A rule, such as a saved query, bears its question's title and is no model to name.
  if (modelName && modelName !== labels.question.title && hasProbabilities) notes.push(`scored by ${modelName}`);
  if (status === STATUS.waiting) notes.push('not scored yet');
  return notes;
}

function sentimentNotes(table: PostTable, row: Row, isScored: boolean): string[] {
  const { sentiment, pictures } = table;
  const notes = statusNotes(sentiment, labelledRow(table, sentiment, row), isScored);
  for (const note of describeNotes(sentiment.notes(row)))
    notes.push(isScored ? note.replace(/^not scored/, 'text $&') : note);
  const picture = pictures.get(row);
  if (picture) notes.push(...describePicture(picture, sentiment.textProbabilities(row) !== undefined, isScored));
  return notes;
}

/** What a table's row shows. Its author and language lie in the user's own columns. */
export type RowResult = Omit<Result, 'author' | 'language'>;

/** `coverageNotes` hold for every row of the export. `others` are the questions beside sentiment whose answers are wanted. */
function rowResultOf(
  table: PostTable,
  row: Row,
  coverageNotes: readonly string[] = [],
  others = table.asked.slice(1),
): RowResult {
  const { posts, sentiment } = table;
  const time = table.time(row);
  const probabilities = sentiment.probabilities(row);
  const notes = sentimentNotes(table, row, probabilities !== undefined);
  notes.push(...coverageNotes);
  return {
    row: posts.sourceRow(row),
    id: posts.id(row) || null,
    time: Number.isNaN(time) ? null : isoTime(time),
    text: table.text(row),
    label: CLASSES[sentiment.label(labelledRow(table, sentiment, row))] ?? null,
    negative: rounded(probabilities?.[0]),
    neutral: rounded(probabilities?.[1]),
    positive: rounded(probabilities?.[2]),
    note: notes.join('; ') || null,
    picture: posts.picture(row),
    answers:
      others.length > 0
        ? Object.fromEntries(
            others.map((labels) => [labels.question.id, answerOf(labels, labelledRow(table, labels, row))]),
          )
        : undefined,
  };
}

/** A post with all that an export writes of it. */
export interface ExportRow {
  source: Source;
  cells: readonly string[];
  result: RowResult;
}

export function resultOf(table: PostTable, row: Row): Result {
  const { posts } = table;
  const result = rowResultOf(table, row) as Result;
  result.author = authorOfCell(posts.cell(row, posts.source(row).roles.author)) ?? null;
  result.language = table.language(row) ?? null;
  return result;
}

export const exportRowOf = (
  table: PostTable,
  row: Row,
  coverageNotes?: readonly string[],
  others?: Labels[],
): ExportRow => ({
  source: table.posts.source(row),
  cells: table.posts.cells(row),
  result: rowResultOf(table, row, coverageNotes, others),
});
