/** Runs the built-in models. The worker's name is its back end. */

import { KNOWN_TEXTS, NEURAL_MEMBERS } from '../core/ensemble/known-answers';
import { ModelSet } from '../core/ensemble/model-set';
import { type MemberVotes, Scorer } from '../core/ensemble/scorer';
import { workerApi } from '../core/ensemble/worker-api';
import { browserPlatform } from './browser-platform';
import { type Backend, watchDevices } from './gpu';
import { exposeWorker } from './spawn';

const backend = self.name as Backend;
const scorer = new Scorer(new ModelSet(browserPlatform(backend)));

if (backend === 'webgpu') watchDevices((reason) => reportError(new Error(reason)));

const api = {
  ...workerApi(scorer, { reusesMemory: backend === 'wasm' }),
  explain: (text: string, declared?: string): Promise<MemberVotes> => scorer.explain(text, declared),
  checkNeuralMembers: (): Promise<void> => scorer.models.preload(NEURAL_MEMBERS),

  /** The milliseconds that BERT takes for so many posts. The first run, which compiles shaders, is not counted. */
  async timeBert(posts: number): Promise<number> {
    const texts = Array.from({ length: posts }, (_, at) => KNOWN_TEXTS[at % KNOWN_TEXTS.length]);
    await scorer.score('bert', texts);
    const began = performance.now();
    await scorer.score('bert', texts);
    return performance.now() - began;
  },
};

export type ScoringApi = typeof api;
exposeWorker(api);
