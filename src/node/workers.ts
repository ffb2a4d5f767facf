/** Worker threads that stay warm between calls, and keep the process alive only while they have work. */
import { availableParallelism } from 'node:os';
import { SHARE_ENV, Worker } from 'node:worker_threads';
import { proxy, type Remote, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import type { WorkerLease } from '../core/api/host';
import { Pool, type Spawned } from '../core/basics/pool';
import { unusableModel } from '../core/ensemble/model-setting';
import { spreadEncoders } from '../core/ensemble/spread-encoders';
import type { LabBackend } from '../core/lab/experiment';
import type { VisualResult } from '../core/vision/analyser';
import { saveEnvironment, THREAD_SETTINGS, type ThreadSettings } from './native-libraries';
import { findOtherModel, type OtherModelSource } from './other-model-source';
import type { NodeWorkerApi } from './scoring.worker';

/** Each holds its own copy of the models, and past this the one thread that reads and writes is the limit. */
const MAX_WORKERS = 12;
const ENCODING_BLOCK = 256;

type Task<Result> = (api: Remote<NodeWorkerApi>) => Promise<Result>;

export class NodeWorkers {
  private readonly pool = new Pool(Math.min(MAX_WORKERS, availableParallelism()), (onCrash) => this.spawn(onCrash));
  private readonly threads = new Set<Worker>();
  private tasks = 0;
  private restoreEnvironment?: () => void;

  readonly lab: LabBackend = {
    concurrency: this.pool.size,
    blockSize: ENCODING_BLOCK,
    bertEncodings: (texts) => this.run((api) => api.bertEncodings(texts)),
    train: (job, onStep) => this.run((api) => api.train(job, proxy(onStep))),
  };

  /** A guest prints nothing, and puts the environment back whenever its workers fall idle. */
  constructor(private readonly options: Pick<ThreadSettings, 'isGuest'>) {}

  lease(maxWorkers: number): WorkerLease {
    // The lease's own queue limits how many workers it occupies, and can be dropped without touching other calls.
    const queue = new Pool(Math.min(maxWorkers, this.pool.size), () => ({ api: this, terminate() {} }));
    const run = <Result>(task: Task<Result>): Promise<Result> => queue.run((workers) => workers.run(task));
    let other: OtherModelSource | undefined;
    return {
      lanes: queue.size,
      encoders: spreadEncoders(queue.size, run),
      score: (model, texts, known, declared) => run((api) => api.score(model, texts, known, declared)),
      scoreVisually: (picture) => run<VisualResult>((api) => api.scoreVisually(picture)),
      read: (picture, isFlat, kind) => run((api) => api.read(picture, isFlat, kind)),
      async loadOther(name) {
        const source = findOtherModel(name);
        // The refusal is caught within the task, because a failed task costs its worker.
        const labels = await run((api) => api.otherLabels(source).catch((cause: unknown) => ({ cause })));
        if ('cause' in labels) throw unusableModel(name, labels.cause);
        other = source;
        return { ...source, labels };
      },
      otherModel(hash) {
        const source = other;
        return source?.hash === hash ? (map, texts) => run((api) => api.scoreWithOther(source, map, texts)) : undefined;
      },
      release: () => queue.close(),
    };
  }

  /** The process outlives every task, even a warm-up that is no longer needed: ending inside native code would abort it. */
  private async run<Result>(task: Task<Result>): Promise<Result> {
    if (this.tasks++ === 0) {
      this.restoreEnvironment = this.options.isGuest ? saveEnvironment() : undefined;
      for (const thread of this.threads) thread.ref();
    }
    try {
      return await this.pool.run(task);
    } finally {
      if (--this.tasks === 0) {
        this.restoreEnvironment?.();
        for (const thread of this.threads) thread.unref();
      }
    }
  }

  private spawn(onCrash: (error: Error) => void): Spawned<Remote<NodeWorkerApi>> {
    const entry = new URL('scoring.worker.js', import.meta.url);
    // A worker inherits Node's flags, and with `--input-type` among them it refuses a file as its entry.
    const thread = new Worker(`import(${JSON.stringify(entry.href)})`, {
      eval: true,
      env: SHARE_ENV,
      workerData: { moodline: { ...THREAD_SETTINGS, ...this.options } },
      stdout: this.options.isGuest,
      stderr: this.options.isGuest,
      resourceLimits: { maxYoungGenerationSizeMb: 96 },
    });
    thread.on('error', onCrash);
    this.threads.add(thread);
    return {
      api: wrap<NodeWorkerApi>(nodeEndpoint(thread)),
      // Stopping a thread inside ONNX Runtime's native code aborts the process, so it is only let go.
      terminate: () => {
        this.threads.delete(thread);
        thread.unref();
      },
    };
  }
}
