import { startTransition, useEffect, useRef, useState } from 'react';
import type { ProjectState, WorkspaceState } from '../../engine/client';
import { showError, useSession } from './session';

type Versioned = keyof ProjectState['versions'];

const versionIn = (state: WorkspaceState | undefined, of: Versioned): string =>
  `${state?.opened} ${state?.project?.versions[of]}`;

/** Changes whenever the open project's posts change or, for `labels`, also whenever a label may have. */
export const useVersion = (of: Versioned, isWanted = true): string =>
  useSession(({ state }) => (isWanted ? versionIn(state, of) : ''));

/** While posts are scored, working every figure out at each report would take time from the models. */
const SCORING_REFRESH_MILLISECONDS = 1500;

/** As `useVersion`, but while sentiment is being scored it follows only now and then. */
function useThrottledVersion(of: Versioned): string {
  const isScoring = useSession(({ state }) => 'share' in (state?.project?.job ?? {}));
  const latest = useVersion(of, !isScoring);
  const [sampled, setSampled] = useState('');
  useEffect(() => {
    if (!isScoring) return undefined;
    const sample = (): void => setSampled(versionIn(useSession.getState().state, of));
    const timer = setInterval(sample, SCORING_REFRESH_MILLISECONDS);
    return () => clearInterval(timer);
  }, [isScoring, of]);
  return isScoring ? sampled : latest;
}

/** A query that waits for a model must not hold up the others for longer than this. */
const MAX_TURN_MILLISECONDS = 300;
let lastTurn: Promise<unknown> = Promise.resolve();

/** The engine answers in the order of asking. So figures ask one at a time, and an urgent query finds at most one before it. */
function inTurn(work: () => Promise<void>): Promise<void> {
  const done = lastTurn.then(work);
  lastTurn = lastTurn.then(() => Promise.race([done, new Promise((end) => setTimeout(end, MAX_TURN_MILLISECONDS))]));
  return done;
}

/** Asks the engine again whenever `ask` changes, or the part of the project that it reads. */
export function useQuery<T>(ask: () => Promise<T>, isWanted = true, reads: Versioned = 'labels'): T | undefined {
  return useAnswer(ask, isWanted, useThrottledVersion(reads), inTurn);
}

/** As `useQuery`, for what the user is waiting on. It goes ahead of the other figures. */
export const useUrgentQuery = <T>(ask: () => Promise<T>, isWanted = true): T | undefined =>
  useAnswer(ask, isWanted, useVersion('labels'));

const atOnce = (work: () => Promise<void>): Promise<void> => work();

/** Asks again whenever `ask` or `version` changes. One query runs and the newest waits. */
export function useAnswer<T>(
  ask: () => Promise<T>,
  isWanted = true,
  version?: unknown,
  schedule = atOnce,
): T | undefined {
  const [answer, setAnswer] = useState<T>();
  const queue = useRef<{ running: boolean; next?: () => Promise<T> }>({ running: false }).current;

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new version makes the last answer stale
  useEffect(() => {
    queue.next = isWanted ? ask : undefined;
    if (queue.running) return;
    queue.running = true;
    void (async () => {
      while (queue.next)
        await schedule(async () => {
          const query = queue.next;
          queue.next = undefined;
          await query?.().then((value) => startTransition(() => setAnswer(value)), showError);
        });
      queue.running = false;
    })();
  }, [ask, isWanted, version, queue, schedule]);
  // What has left the page must not ask when its turn comes: its question may be gone.
  useEffect(
    () => () => {
      queue.next = undefined;
    },
    [queue],
  );
  return answer;
}
