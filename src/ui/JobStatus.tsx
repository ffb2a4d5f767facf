import type { ReactNode } from 'react';
import { count, counted, duration, percent } from '../core/basics/format';
import type { WorkspaceState } from '../engine/client';
import { OfflineBadge } from './OfflineBadge';
import { OtherLanguagesOffer } from './OtherLanguagesOffer';
import { confirmingRescoring } from './stores/models';
import { engine, useSession } from './stores/session';
import { UndoButtons } from './UndoButtons';
import { Button } from './widgets/Button';

function describeJob(state: WorkspaceState | undefined, isOpening: boolean): string {
  const { load, project } = state ?? {};
  if (load?.phase === 'saving') return `Saving: ${counted(project?.sources.posts ?? 0, 'post')}`;
  if (load?.phase === 'connecting') return 'Connecting to the server';
  if (isOpening) return `Reading: ${counted(load?.posts ?? 0, 'post')} so far`;
  if (!project) return 'No posts are open';
  const { job, sources, stream } = project;
  const { answered, unanswered, waiting, irrelevant, provisional } = project.tally;
  if (stream?.live) return `Live: ${counted(answered, 'post')} scored`;
  if (project.isFinished)
    return `Done: ${counted(answered, 'post')} scored${unanswered > 0 ? `, ${count(unanswered)} not scored` : ''}${irrelevant > 0 ? `, ${count(irrelevant)} irrelevant` : ''}`;
  const rest = `${count(provisional)} of ${count(sources.posts)} labels are provisional${waiting > 0 ? `, and ${count(waiting)} posts have none yet` : ''}`;
  if (job.phase === 'failed') return `Scoring failed: ${job.error.replace(/\.$/, '')}. ${rest}`;
  if (job.phase === 'first') return `Scoring: ${count(sources.posts - waiting)} of ${counted(sources.posts, 'post')}`;
  if (job.phase === 'refining') return `Refining: ${rest}`;
  if (job.phase === 'pictures') return `Reading pictures: ${rest}`;
  const sample = job.phase === 'stopped' && job.sample;
  return `Paused: ${rest}${sample ? `. In a random sample of ${count(sample.size)}, refining changed ${percent(sample.changed / sample.size)}` : ''}`;
}

export function JobStatus(): ReactNode {
  const state = useSession((session) => session.state);
  const isReading = useSession(({ pending }) => pending > 0) || state?.load !== undefined;
  const job = state?.project && !state.project.isFinished && !isReading ? state.project.job : undefined;
  const running = job && 'share' in job ? job : undefined;
  return (
    <section className="job" aria-label="Job">
      <span role="status" className={state?.project || isReading ? undefined : 'visually-hidden'}>
        {describeJob(state, isReading)}
      </span>
      {(running || isReading) && <progress aria-label="Progress" value={running?.share} />}
      {running?.secondsLeft !== undefined && <span className="quiet">about {duration(running.secondsLeft)} left</span>}
      {running?.offeredSample ? (
        <>
          <strong>That is a long wait.</strong>
          <Button run={() => engine.resume(running.offeredSample)}>
            Refine a random sample of {count(running.offeredSample)}
          </Button>
          <Button run={() => engine.cancel()}>Keep the provisional labels</Button>
        </>
      ) : null}
      {(running || isReading) && <Button run={() => engine.cancel()}>Cancel</Button>}
      {job && !running && <Button run={() => confirmingRescoring(() => engine.resume())}>Resume</Button>}
      {!isReading && <OtherLanguagesOffer />}
      {state?.project && !isReading && <UndoButtons />}
      <span className="spacer" />
      <OfflineBadge />
    </section>
  );
}
