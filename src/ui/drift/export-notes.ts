import type { View } from '../../core/project/view';
import type { Period, ScopeNotes } from '../../engine/client';
import { describeScorer } from '../settings/describe-scorer';
import { engine, useSession } from '../stores/session';

/** What a saved chart or table must say about itself. Without `charted`, nothing is said of windows. */
export const exportNotes = (view: View, charted?: { zoom?: Period }): Promise<ScopeNotes> =>
  engine.queries.report.notes(view, describeScorer(useSession.getState().state), charted);

/** Sentences on which posts are counted, and on what labelled them. */
export const scopeIn = ({ posts, warnings, labels }: ScopeNotes): string[] => [posts, ...warnings, ...labels];
