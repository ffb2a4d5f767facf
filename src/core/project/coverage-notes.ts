/** Says when a project's figures cover less than a reader would assume. Screens, reports and exports all show these. */

import { count, counted, percent } from '../basics/format';
import type { FilteredView } from '../drift/filtered-view';
import { describePlace } from '../drift/wording';
import { describeExclusion } from '../table/exclusion';
import type { LiveRecord, Project } from './project';

export function liveNotes(live: LiveRecord | undefined): string[] {
  if (!live) return [];
  const { sampleRate, matched, dropped, breaks } = live;
  const rate = percent(sampleRate, sampleRate < 0.25 ? 1 : 0);
  return [
    sampleRate < 1 &&
      `a random ${rate} sample of the stream's ${counted(matched, 'post')}, which were too many to score`,
    dropped > 0 && `the stream's oldest ${count(dropped)} posts are no longer kept`,
    breaks > 0 && `posts may be missing at ${counted(breaks, 'break')} in the stream`,
  ].filter((note) => note !== false);
}

/** With no `filtered`, the notes are for all of the project's posts, wherever a replay stands. */
export function coverageNotes({ live, view }: Project, filtered?: FilteredView): string[] {
  const notes = [...liveNotes(live), ...(filtered?.excluded?.causes ?? []).map(describeExclusion)];
  if (filtered?.until === undefined || filtered.until >= (filtered.timeline.span?.end ?? 0)) return notes;
  const place = describePlace({ axis: filtered.timeline.axis, zone: view.zone }, filtered.until);
  return [`a replay that has reached only ${place}`, ...notes];
}
