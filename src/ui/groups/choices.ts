/** What the user can do with groups, wherever they are drawn. */
import { counted } from '../../core/basics/format';
import { isGroupChosen, withGroup, withoutGroup } from '../../core/drift/group-filter';
import type { View } from '../../core/project/view';
import type { QuestionInfo } from '../../core/questions/question';
import { answerColumn } from '../../core/table/answer-groups';
import { nameColumn } from '../../core/table/filter-wording';
import { download } from '../download';
import { exportNotes, scopeIn } from '../drift/export-notes';
import { changeView, showPeriod, useView } from '../stores/view';

/** A group, as what the posts are grouped by and its value. */
export type GroupKey = readonly [by: string, value: string];

export const areChosen = (view: View, keys: readonly GroupKey[]): boolean =>
  keys.every(([by, value]) => isGroupChosen(view, by, value));

/** Keeps only the posts that are in all of these groups or, where those are chosen already, lets them go. */
export function toggleGroups(keys: readonly GroupKey[]): void {
  const { view } = useView.getState();
  const isChosen = areChosen(view, keys);
  changeView(
    keys.reduce((next, [by, value]) => (isChosen ? withoutGroup(next, by) : withGroup(next, by, value)), view),
  );
  if (!isChosen) showPeriod();
}

/** A question's title, or a column's name. */
export const nameGrouping = (by: string, questions: readonly QuestionInfo[] = []): string =>
  questions.find(({ id }) => answerColumn(id) === by)?.title ?? nameColumn(by);

export const describeWaiting = (posts: number): string =>
  `${counted(posts, 'post')} still ${posts === 1 ? 'waits' : 'wait'} for an answer, so these figures are provisional.`;

/** `write` is given the view less the chosen groups of `columns`, and a note on what its figures cover. */
export function saveGroups(
  ending: string,
  columns: string[],
  waiting: number,
  write: (view: View, note: string) => Promise<Blob>,
): Promise<void> {
  const view = columns.reduce(withoutGroup<View>, useView.getState().view);
  const unanswered = waiting > 0 ? [describeWaiting(waiting)] : [];
  const file = exportNotes(view).then((notes) => write(view, [...scopeIn(notes), ...unanswered].join(' ')));
  return download(ending, file);
}
