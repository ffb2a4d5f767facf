import type { Period } from '../basics/time';
import type { GroupedFilter } from '../drift/group-filter';
import type { ReachKind } from '../query/query';
import { classNamed, type QuestionInfo } from '../questions/question';
import { answerColumn } from '../table/answer-groups';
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

/**
 * Where a class of `earlier` now stands, or -1 if it is gone or hidden. It goes by name, or by a code's former name,
 * unless it is the only class that has another name.
 */
function placeOfClass(name: string | undefined, earlier: QuestionInfo, question: QuestionInfo): number {
  if (name === undefined) return -1;
  const { classes, hiddenClasses } = question;
  const renamed = earlier.classes.filter((before, at) => before !== classes[at]);
  const isRenamed = earlier.classes.length === classes.length && renamed.length === 1 && renamed[0] === name;
  const place = isRenamed ? earlier.classes.indexOf(name) : classNamed(question, name);
  return hiddenClasses?.includes(place) ? -1 : place;
}

/**
 * The same view, unless it names a question or a class that has moved or gone since the `earlier` questions. It follows
 * a class that was renamed, merged or renumbered, and lets go of one that is gone or hidden, where it would otherwise match no post.
 */
export function viewFitting(view: View, questions: readonly QuestionInfo[], earlier = questions): View {
  function versionsOf(column: string): { before?: QuestionInfo; now?: QuestionInfo } {
    const isOfColumn = ({ id }: QuestionInfo): boolean => answerColumn(id) === column;
    const now = questions.find(isOfColumn);
    return { before: earlier.find(isOfColumn) ?? now, now };
  }
  const where = view.where.flatMap((condition) => {
    const { before, now } = versionsOf(condition.column);
    if (!before || (now && condition.value === '')) return condition;
    const value = now?.classes[placeOfClass(condition.value, before, now)];
    if (value === undefined) return [];
    return value === condition.value ? condition : { ...condition, value };
  });

  const { before, now } = versionsOf(answerColumn(view.question));
  function follow<Other>(index: number | Other): number | Other | undefined {
    if (!now || !before) return undefined;
    if (typeof index !== 'number') return index;
    const place = placeOfClass(before.classes[index], before, now);
    return place < 0 ? undefined : place;
  }
  const fitted = {
    question: now ? view.question : FIRST_VIEW.question,
    measuredClass: follow(view.measuredClass),
    classFilter: follow(view.classFilter),
    where: view.where.every((condition, at) => condition === where[at]) ? view.where : where,
  };
  const isSame = Object.entries(fitted).every(([field, value]) => view[field as keyof View] === value);
  return isSame ? view : { ...view, ...fitted };
}
