/** What a project's codebook learns from. */
import { hashOfText } from '../basics/hashing';
import type { Row } from '../basics/identifiers';
import { evenSample, groupBy, keepRows } from '../basics/lists';
import { type Codebook, type LabelledText, MAX_EXAMPLES } from '../definitions/codebook-model';
import { spotCheckedTexts } from '../labels/random-queue';
import { isByHand, isDecidedInBulk } from '../questions/annotation';
import type { Labels } from '../table/labels';
import type { PostTable } from '../table/table';

/** Where there are too many, the common labels give way, so that a rare code keeps all of its examples. */
function sampleByLabel(labels: Labels, rows: ArrayLike<Row> & Iterable<Row>, max: number): Row[] {
  const groups = [...groupBy(rows, (row) => labels.label(row)).values()].sort((a, b) => a.length - b.length);
  const kept: Row[] = [];
  for (const [at, group] of groups.entries())
    kept.push(...evenSample(group, Math.floor((max - kept.length) / (groups.length - at))));
  return kept;
}

/** At most `MAX_EXAMPLES` rows with a code from people, in the table's order. Those that were labelled by hand go first. */
function taughtRows(table: PostTable, question: string): Row[] {
  const labels = table.labels(question);
  if (!labels.hasAnnotations) return [];
  const rows = keepRows(table.rows, (row) => typeof labels.decision(row) === 'number');
  if (rows.length <= MAX_EXAMPLES) return [...rows];
  const wasRead = (row: Row): boolean => labels.annotations(row).some(isByHand);
  const byHand = sampleByLabel(labels, keepRows(rows, wasRead), MAX_EXAMPLES);
  const others = keepRows(rows, (row) => !wasRead(row));
  return [...byHand, ...sampleByLabel(labels, others, MAX_EXAMPLES - byHand.length)].sort((a, b) => a - b);
}

export interface ProjectLabels {
  rows: Row[];
  labelled: LabelledText[];
  checkedTexts: string[];
  /** Changes whenever the model that they give would. */
  source: string;
}

export function projectLabels(table: PostTable, { id, codes, isMultiLabel }: Codebook): ProjectLabels {
  const labels = table.labels(id);
  const rows = taughtRows(table, id);
  const labelled = rows.map((row) => ({
    text: table.text(row),
    label: labels.label(row),
    isTested: !isDecidedInBulk(labels.annotations(row)),
  }));
  const checkedTexts = labels.hasAnnotations ? spotCheckedTexts(table, id) : [];
  const meanings = codes.map(({ name, description }) => [name, description]);
  // Labelled posts in other languages have embeddings only once that model is in use.
  const readsOtherLanguages = table.sentiment.models.some(({ model }) => model === 'multilingual');
  const source = hashOfText(JSON.stringify([isMultiLabel, readsOtherLanguages, meanings, labelled, checkedTexts]));
  return { rows, labelled, checkedTexts, source };
}
