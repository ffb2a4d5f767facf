/** Lets emotions, sarcasm and offence share one pass of the task encoder, whether they are asked together or in turn. */
import { Fingerprints } from '../basics/hashing';
import { withRoomFor } from '../basics/lists';
import type { Posts } from '../posts/posts';
import type { Encoders } from './encoders';
import type { AnswerContext, NotedAnswer } from './question';
import { notedAnswerAt, TASK_LABELS } from './task-outputs';

const WIDTH = TASK_LABELS.length + 1;

class TaskPass {
  /** By text, its place in `outputs`. */
  private readonly places = new Fingerprints();
  private outputs = new Float32Array();
  private size = 0;
  /** The texts that are with a worker now. */
  private readonly running = new Map<string, Promise<void>>();

  async answers(texts: string[], encoders: Encoders): Promise<NotedAnswer[]> {
    const unseen = texts.filter((text) => this.places.get(text) === undefined && !this.running.has(text));
    if (unseen.length > 0) {
      const work = this.run(unseen, encoders).finally(() => {
        for (const text of unseen) this.running.delete(text);
      });
      for (const text of unseen) this.running.set(text, work);
    }
    await Promise.all(new Set(texts.map((text) => this.running.get(text))));
    return texts.map((text) => notedAnswerAt(this.outputs, this.places.get(text) as number, TASK_LABELS.length));
  }

  private async run(texts: string[], encoders: Encoders): Promise<void> {
    const outputs = await encoders.taskLabels(texts);
    this.outputs = withRoomFor(this.outputs, (this.size + texts.length) * WIDTH);
    this.outputs.set(outputs, this.size * WIDTH);
    for (const text of texts) this.places.first(this.size++, text);
  }
}

/** A pass takes about 70 bytes a text, and is let go with its posts. */
const passes = new WeakMap<Posts, TaskPass>();

/** For each text, a probability for each of `TASK_LABELS`, or the reason why there is none. */
export function taskAnswers(texts: string[], { posts, encoders }: AnswerContext): Promise<NotedAnswer[]> {
  const pass = passes.get(posts) ?? new TaskPass();
  passes.set(posts, pass);
  return pass.answers(texts, encoders);
}
