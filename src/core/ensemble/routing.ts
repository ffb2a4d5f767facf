/** From the user's choice of models to the calls that score. The page and the command route alike. */

import { EnvironmentError } from '../basics/errors';
import { hashOfText } from '../basics/hashing';
import type { Label } from '../basics/identifiers';
import { topClass } from '../basics/sentiment';
import type { LabelMap } from '../models/label-map';
import { MULTILINGUAL } from '../models/multilingual-release';
import { NOT_SCORED } from '../posts/notes';
import { isSameModel, type ModelVersion, type Scores } from '../questions/answers';
import type { Encoders } from '../questions/encoders';
import type { BuiltInModelId } from './members';
import type { ModelSetting } from './model-setting';
import { planStages, type Stage } from './plan';
import type { MemberScores, ScoreBatch } from './scorer';
import type { PictureService, ScoringService } from './scoring-service';
import { ENSEMBLE } from './shipped';

export type OtherScorer = (map: LabelMap, texts: string[]) => Promise<Scores>;

/** A platform's workers. */
export interface ScoringWorkers extends PictureService {
  /** How many calls keep every worker busy. */
  readonly lanes: number;
  readonly encoders: Encoders;
  score(model: BuiltInModelId, texts: string[], known?: MemberScores, declared?: string[]): Promise<ScoreBatch>;
  /** Where the multilingual model has to be downloaded, this does so, and rejects if that fails. */
  fetchMultilingual?(): Promise<void>;
  /** Undefined unless the model with that hash has been loaded, or is stored. */
  otherModel(hash: string): OtherScorer | undefined | Promise<OtherScorer | undefined>;
}

export interface Routing extends ScoringService {
  readonly stages: Stage[];
  /** Whether more scores from these stages may stand beside those of `models`. */
  canExtend(models: readonly ModelVersion[]): boolean;
  /** Labels from the user's own model if there is one, and otherwise from all seven of ours. */
  teach(texts: string[]): Promise<(Label | undefined)[]>;
}

/** `allowsMultilingual` is for a host that does not always use that model. */
export function routeModels(
  workers: ScoringWorkers,
  { choice, other }: ModelSetting,
  allowsMultilingual: ScoringService['allowsMultilingual'] = async () => true,
): Routing {
  const stages = planStages(choice, other);
  const { foreignModel } = stages[0];
  const usedModels = [...stages.map(({ model }) => model), ...(foreignModel ? [foreignModel] : [])];
  const routing: Routing = {
    lanes: workers.lanes,
    stages,
    allowsMultilingual: async (table) => foreignModel !== undefined && allowsMultilingual(table),
    scoreVisually: (picture) => workers.scoreVisually(picture),
    read: (picture, isFlat, kind) => workers.read(picture, isFlat, kind),

    async score(model, texts, known, declared) {
      if (model !== 'other') return workers.score(model, texts, known, declared);
      const score = other && (await workers.otherModel(other.hash));
      if (score) return score(other.map, texts);
      throw new EnvironmentError(
        `The model ${other?.name} is not loaded. Load it again under Model, or choose another.`,
      );
    },

    version: (model) =>
      model === 'other' && other
        ? { model, hash: hashOfText(JSON.stringify([other.hash, other.map, other.multilingual])), name: other.name }
        : { model, hash: model === 'multilingual' ? MULTILINGUAL.version : ENSEMBLE.version },

    canExtend: (models) =>
      models.every((version) => usedModels.some((model) => isSameModel(routing.version(model), version))),

    async teach(texts) {
      const size = Math.ceil(texts.length / workers.lanes);
      const blocks = Array.from({ length: Math.ceil(texts.length / size) }, (_, at) =>
        texts.slice(at * size, (at + 1) * size),
      );
      const batches = await Promise.all(blocks.map((block) => routing.score(other ? 'other' : 'last', block)));
      return batches.flatMap(({ probabilities, notes }) =>
        Array.from(notes, (flags, at) => (flags & NOT_SCORED ? undefined : topClass(probabilities, at * 3))),
      );
    },
  };
  return routing;
}
