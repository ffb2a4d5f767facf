import type { BuiltInModelId } from '../../src/core/ensemble/members';
import { ModelSet } from '../../src/core/ensemble/model-set';
import { Scorer } from '../../src/core/ensemble/scorer';
import type { ScoringService } from '../../src/core/ensemble/scoring-service';
import { spreadEncoders } from '../../src/core/ensemble/spread-encoders';
import { workerApi } from '../../src/core/ensemble/worker-api';
import type { Encoders } from '../../src/core/questions/encoders';
import { nodePlatform } from '../../src/node/node-platform';

/** The real models, in this thread. */
export function scoringHere(): ScoringService & { encoders: Encoders } {
  const worker = workerApi(new Scorer(new ModelSet(nodePlatform)));
  return {
    lanes: 1,
    score: (model, texts, known, declared) => worker.score(model as BuiltInModelId, texts, known, declared),
    encoders: spreadEncoders(1, (task) => task(worker)),
    scoreVisually: worker.scoreVisually,
    read: worker.read,
    version: (model) => ({ model, hash: 'here' }),
  };
}
