/** What a job needs of the workers that run the models, wherever those are. */
import type { PictureKind } from '../posts/picture-analysis';
import type { ModelVersion } from '../questions/answers';
import type { PostTable } from '../table/table';
import type { VisualResult } from '../vision/analyser';
import type { Words } from '../vision/words';
import type { ModelId } from './members';
import type { MemberScores, ScoreBatch } from './scorer';

/** A `PictureAnalyser`, which may be in another thread. */
export interface PictureService {
  scoreVisually(picture: Blob): Promise<VisualResult>;
  read(picture: Blob, isFlat: boolean, kind?: PictureKind): Promise<Words>;
}

export interface ScoringService extends PictureService {
  /** How many calls keep every worker busy. */
  readonly lanes: number;
  /** `declared` has each text's cell of its file's language column. */
  score(model: ModelId, texts: string[], known?: MemberScores, declared?: string[]): Promise<ScoreBatch>;
  /** Whether the multilingual model is to read this table's posts, and is at hand. Without this method, it is. */
  allowsMultilingual?(table: PostTable): Promise<boolean>;
  version(model: ModelId): ModelVersion;
}

export const mayUseMultilingual = async (
  scoring: Pick<ScoringService, 'allowsMultilingual'>,
  table: PostTable,
): Promise<boolean> => scoring.allowsMultilingual?.(table) ?? true;

/** Has every worker load a model ahead of the job. A failure shows when the job runs. */
export function warmUp(scoring: ScoringService, model: ModelId): void {
  for (let lane = 0; lane < scoring.lanes; lane++) scoring.score(model, []).catch(() => {});
}
