/** The page's scoring workers: ours on WASM or WebGPU, and those of models that the user brings. */

import { loadOnce } from '../core/basics/memoize';
import { type BuiltInModelId, membersOf } from '../core/ensemble/members';
import type { OtherScorer, ScoringWorkers } from '../core/ensemble/routing';
import type { MemberScores, ScoreBatch } from '../core/ensemble/scorer';
import { spreadEncoders } from '../core/ensemble/spread-encoders';
import { guessLabelMap, type LabelMap } from '../core/models/label-map';
import type { PictureKind } from '../core/posts/picture-analysis';
import type { Encoders } from '../core/questions/encoders';
import type { VisualResult } from '../core/vision/analyser';
import type { Words } from '../core/vision/words';
import type { Backends } from './backends';
import { listSavedModels } from './lab/saved-models';
import { fetchModelFolder } from './model-files';
import { hashOfSource, OtherModelWorker } from './other-model';
import type { OtherSource } from './other-model.worker';

export interface LoadedOtherModel {
  name: string;
  hash: string;
  /** Our guess at what its labels mean. */
  map: LabelMap;
}

export class Models implements ScoringWorkers {
  /** By hash. They stay known while the tab lives, so that a change of model can be undone. */
  private readonly others = new Map<string, OtherModelWorker>();
  private awake?: OtherModelWorker;

  readonly encoders: Encoders;

  constructor(private readonly backends: Backends) {
    this.encoders = spreadEncoders(backends.lanes, (task) => backends.runNeural(task));
  }

  get lanes(): number {
    return this.backends.lanes;
  }

  /** Once, ahead of the workers: each would download its own copy, and a failure there would be blamed on the GPU. */
  readonly fetchMultilingual = loadOnce(() => fetchModelFolder('multilingual'));

  /** Chooses the back end ahead of the work. */
  settle(): Promise<void> {
    return this.backends.settle();
  }

  /** Tries a model. No score changes until a project takes it. */
  async loadOther(source: OtherSource): Promise<LoadedOtherModel> {
    const hash = await hashOfSource(source);
    const worker = this.others.get(hash) ?? new OtherModelWorker(source);
    const labels = await worker.labels();
    this.others.set(hash, worker);
    this.wake(worker);
    return { name: source.name, hash, map: guessLabelMap(labels) };
  }

  async otherModel(hash: string): Promise<OtherScorer | undefined> {
    if (!this.others.has(hash)) await this.findSavedModels();
    const worker = this.others.get(hash);
    return worker && ((map, texts) => this.wake(worker).score(map, texts));
  }

  /** Makes the lab's saved models known, so that a project that one of them scored goes on after a reload. */
  private async findSavedModels(): Promise<void> {
    for (const { name, file } of await listSavedModels()) {
      const source = { name, labModel: file };
      const hash = await hashOfSource(source);
      if (!this.others.has(hash)) this.others.set(hash, new OtherModelWorker(source));
    }
  }

  /** Such a model may be many times the size of ours, so only one is kept in memory. */
  private wake(worker: OtherModelWorker): OtherModelWorker {
    if (this.awake !== worker) this.awake?.sleep();
    this.awake = worker;
    return worker;
  }

  /** Frees the memory of the user's model, unless it has this hash. */
  releaseOthers(keptHash: string | undefined): void {
    if (this.awake !== this.others.get(keptHash ?? '')) this.awake?.sleep();
  }

  scoreVisually(picture: Blob): Promise<VisualResult> {
    return this.backends.runNeural<VisualResult>((api) => api.scoreVisually(picture));
  }

  read(picture: Blob, isFlat: boolean, kind?: PictureKind): Promise<Words> {
    return this.backends.runOnWasm((api) => api.read(picture, isFlat, kind));
  }

  bertEncodings(texts: string[]): Promise<Float32Array> {
    return this.backends.runNeural((api) => api.bertEncodings(texts));
  }

  async score(model: BuiltInModelId, texts: string[], known?: MemberScores, declared?: string[]): Promise<ScoreBatch> {
    if (model === 'multilingual') return this.backends.runNeural((api) => api.score(model, texts));
    const members = membersOf(model);
    const isForGpu = members.includes('bert') || (members.includes('cnn-lstm') && this.backends.isGpuForced);
    if (!isForGpu) return this.backends.runOnWasm((api) => api.score(model, texts, known, declared));
    const isSplit = !known && members.length > 1 && (await this.backends.isOnGpu());
    const others = isSplit ? (await this.score('middle', texts, undefined, declared)).members : known;
    return this.backends.runNeural((api) => api.score(model, texts, others, declared));
  }
}
