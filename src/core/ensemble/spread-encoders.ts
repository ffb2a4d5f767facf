import { sum } from '../basics/lists';
import type { Encoders } from '../questions/encoders';

/** Texts in one call to a worker. Fewer are not worth a second worker, and more would keep other work waiting. */
const CALL = { min: 16, max: 128 };

/** Spreads each call over `lanes` workers. `run` gives a task to the next free one. */
export function spreadEncoders(
  lanes: number,
  run: (task: (worker: Encoders) => Promise<Float32Array>) => Promise<Float32Array>,
): Encoders {
  const spread =
    <Item>(call: (worker: Encoders, items: Item[]) => Promise<Float32Array>) =>
    async (items: Item[]): Promise<Float32Array> => {
      const size = Math.min(CALL.max, Math.max(CALL.min, Math.ceil(items.length / lanes)));
      const parts: Float32Array[] = [];
      let next = 0;
      // Each lane waits for its call before it makes another, so other work gets its turn in between.
      const work = async (): Promise<void> => {
        for (let at = next++; at * size < items.length; at = next++)
          parts[at] = await run((worker) => call(worker, items.slice(at * size, (at + 1) * size)));
      };
      await Promise.all(Array.from({ length: lanes }, work));
      const all = new Float32Array(sum(parts.map(({ length }) => length)));
      for (const [at, part] of parts.entries()) all.set(part, at * parts[0].length);
      return all;
    };
  return {
    embed: (all, isEnglishOnly) => spread((worker, texts: string[]) => worker.embed(texts, isEnglishOnly))(all),
    languages: spread((worker, posts: Parameters<Encoders['languages']>[0]) => worker.languages(posts)),
    taskLabels: spread((worker, texts: string[]) => worker.taskLabels(texts)),
    toward: spread((worker, posts: Parameters<Encoders['toward']>[0]) => worker.toward(posts)),
  };
}
