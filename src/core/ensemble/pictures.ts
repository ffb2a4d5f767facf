/** From a picture to its analysis. */
import type { Row } from '../basics/identifiers';
import { NOT_SCORED, NOTE } from '../posts/notes';
import type { PictureAnalysis, PictureKind } from '../posts/picture-analysis';
import type { PostTable } from '../table/table';
import { mayUseMultilingual, type PictureService, type ScoringService } from './scoring-service';

/** `kind` is the user's choice, if there is one. */
export async function analysePicture(
  service: PictureService,
  picture: Blob,
  kind?: PictureKind,
): Promise<PictureAnalysis> {
  const visual = await service.scoreVisually(picture);
  if ('fault' in visual) return { kind: 'photo', words: '', ...visual };
  const readsWords = kind ? kind !== 'photo' : visual.mayHaveWords;
  return {
    visualScores: visual.visualScores,
    ...(readsWords ? await service.read(picture, visual.isFlat, kind) : { kind: 'photo', words: '' }),
  };
}

/** Words are scored here only for posts with a text beside them. For the others they are the text, and the stages score it. */
export async function withWordScores(
  scoring: Pick<ScoringService, 'score' | 'allowsMultilingual'>,
  table: PostTable,
  rows: readonly Row[],
  { wordScores: _, ...analysis }: PictureAnalysis,
): Promise<PictureAnalysis> {
  if (!analysis.words || rows.every((row) => table.pictures.lacksText(row))) return analysis;
  const inEnglish = await scoring.score('last', [analysis.words]);
  const isForMultilingual = inEnglish.notes[0] === NOTE.notEnglish && (await mayUseMultilingual(scoring, table));
  const { probabilities, notes } = isForMultilingual
    ? await scoring.score('multilingual', [analysis.words])
    : inEnglish;
  return notes[0] & NOT_SCORED ? analysis : { ...analysis, wordScores: [...probabilities] };
}
