import { startTransition, useEffect, useRef, useState } from 'react';
import type { ProjectState } from '../../engine/client';
import { showError, useSession } from './session';

/** Changes whenever the open project's posts change or, for `labels`, also whenever a label may have. */
export const useVersion = (of: keyof ProjectState['versions'], isWanted = true): string =>
  useSession(({ state }) => (isWanted ? `${state?.opened} ${state?.project?.versions[of]}` : ''));

/** Asks the engine again whenever `ask` changes, or the part of the project that it reads. */
export function useQuery<T>(
  ask: () => Promise<T>,
  isWanted = true,
  reads: keyof ProjectState['versions'] = 'labels',
): T | undefined {
  return useAnswer(ask, isWanted, useVersion(reads));
}

/** Asks again whenever `ask` or `version` changes. One query runs and the newest waits. */
export function useAnswer<T>(ask: () => Promise<T>, isWanted = true, version?: unknown): T | undefined {
  const [answer, setAnswer] = useState<T>();
  const queue = useRef<{ running: boolean; next?: () => Promise<T> }>({ running: false }).current;

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new version makes the last answer stale
  useEffect(() => {
    queue.next = isWanted ? ask : undefined;
    if (queue.running) return;
    queue.running = true;
    void (async () => {
      for (let query = queue.next; query; query = queue.next) {
        queue.next = undefined;
        await query().then((value) => startTransition(() => setAnswer(value)), showError);
      }
      queue.running = false;
    })();
  }, [ask, isWanted, version, queue]);
  return answer;
}
