/** Says how far a figure rests on people's labels, for a reader who cannot see the posts' chips. */
import { count, counted } from '../basics/format';
import type { Rows } from '../basics/identifiers';
import { describeShare } from '../metrics/intervals';
import { decidingAnnotation, isBulk, isByHand } from '../questions/annotation';
import { classTitle, type QuestionInfo } from '../questions/question';
import type { Labels } from '../table/labels';
import type { CorrectedShares } from './audit';

/** The posts that count in the shares with a label from people, by how it was given. */
export interface LabelOrigins {
  byHand: number;
  bulk: number;
  fromFile: number;
}

export function countLabelOrigins(labels: Labels, rows: Rows): LabelOrigins {
  const origins = { byHand: 0, bulk: 0, fromFile: 0 };
  if (!labels.hasAnnotations) return origins;
  for (const row of rows) {
    const deciding = decidingAnnotation(labels.annotations(row));
    if (typeof deciding?.answer === 'number')
      origins[isByHand(deciding) ? 'byHand' : isBulk(deciding) ? 'bulk' : 'fromFile']++;
  }
  return origins;
}

/** Undefined where people gave none of the labels. */
export function describeLabelOrigins({ byHand, bulk, fromFile }: LabelOrigins, posts: number): string | undefined {
  const total = byHand + bulk + fromFile;
  if (total === 0) return undefined;
  const ways = Object.entries({ 'by hand': byHand, 'in bulk': bulk, 'in the file': fromFile })
    .filter(([, labels]) => labels > 0)
    .map(([way, labels]) => `${count(labels)} ${way}`);
  return `People gave ${count(total)} of the ${counted(posts, 'label')}: ${ways.join(', ')}.`;
}

export function describeCorrectedShares(
  question: QuestionInfo,
  { shares, checked }: Pick<CorrectedShares, 'shares' | 'checked'>,
): string {
  const figures = shares.map((share, at) => `${classTitle(question, at)} ${describeShare(share)}`);
  return `Every figure is corrected by a blind spot-check of ${counted(checked, 'random post')}: ${figures.join(', ')}.`;
}
