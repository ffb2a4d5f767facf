import type { Period } from '../basics/time';
import type { GroupedFilter } from '../drift/group-filter';
import type { ReachKind } from '../query/query';
import type { QuestionInfo } from '../questions/question';
import type { ClassFilter } from '../table/select';

/** What the user was looking at. */
export interface View extends GroupedFilter {
  addedQueries: string[];
  hidesDuplicates: boolean;
  /** Narrows the list of posts, and no figure. */
  classFilter?: ClassFilter;
  /** The list of posts starts with those that have most of this. */
  sortBy?: ReachKind;
  /** Empty for automatic. */
  window: string;
  /** Empty for windows that follow each other. */
  step: string;
  zone: string;
  /** Drawn on the chart. */
  ranges: Period[];
  /** What the heat map crosses the groups with, or empty for automatic. */
  crossBy: string;
  showsLines: boolean;
  showsFlips: boolean;
  /** The chart shows text scores where a post has text and a picture. */
  chartsText: boolean;
}

export const FIRST_VIEW: View = {
  question: 'sentiment',
  search: '',
  addedQueries: [],
  where: [],
  hidesDuplicates: false,
  window: '',
  step: '',
  zone: 'UTC',
  ranges: [],
  groupBy: '',
  crossBy: '',
  keywords: '',
  showsLines: false,
  showsFlips: false,
  chartsText: false,
};

/** The same view, unless it names a question or a class that is gone. */
export function viewFitting(view: View, questions: readonly QuestionInfo[]): View {
  const question = questions.find(({ id }) => id === view.question);
  const isGone = (index: unknown): boolean => typeof index === 'number' && index >= (question?.classes.length ?? 0);
  if (question && !isGone(view.measuredClass) && !isGone(view.classFilter)) return view;
  return { ...view, question: question?.id ?? FIRST_VIEW.question, measuredClass: undefined, classFilter: undefined };
}
