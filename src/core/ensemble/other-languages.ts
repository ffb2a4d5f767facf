/** The posts that the English models have passed over. */
import type { Row } from '../basics/identifiers';
import { CLASSES } from '../basics/sentiment';
import { NOTE } from '../posts/notes';
import type { ModelVersion, Scores } from '../questions/answers';
import type { PostTable } from '../table/table';

const NOT_ENGLISH: Scores = {
  probabilities: new Float32Array(CLASSES.length).fill(Number.NaN),
  notes: Uint8Array.of(NOTE.notEnglish),
};

/** Whether the post is in another language, and no model has scored it. */
export const isPassedOver = ({ sentiment }: PostTable, row: Row): boolean =>
  (sentiment.answerNotes(row) & NOTE.notEnglish) !== 0;

/** Copies included. */
export function passedOverRows(table: PostTable): Row[] {
  const rows: Row[] = [];
  for (let row = 0; row < table.size; row++) if (isPassedOver(table, row)) rows.push(row);
  return rows;
}

/** Such posts are provisional while they wait for a model that reads them, and final once none will. `rows` are first copies. */
export function settlePassedOver({ sentiment }: PostTable, rows: readonly Row[], isFinal: boolean): void {
  for (const row of rows) sentiment.setAnswers([row], NOT_ENGLISH, sentiment.model(row) as ModelVersion, () => isFinal);
}
