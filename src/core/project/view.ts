import type { Period } from '../basics/time';
import type { GroupedFilter } from '../drift/group-filter';
import type { ReachKind } from '../query/query';
import type { QuestionInfo } from '../questions/question';
import { answerColumn } from '../table/answer-groups';
import type { ClassFilter, Condition } from '../table/select';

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

/** Where a class of `earlier` now stands, or -1. It goes by name, unless it is the only class that has another name. */
function placeOfClass(index: number, earlier: readonly string[], classes: readonly string[]): number {
  const changes = earlier.filter((name, at) => name !== classes[at]).length;
  const isRenaming = earlier.length === classes.length && changes === 1;
  return isRenaming && index < classes.length ? index : classes.indexOf(earlier[index]);
}

/**
 * The same view, unless it names a question or a class that has moved or gone since the `earlier` questions. It follows
 * a class that was renamed or renumbered, and lets go of one that is gone or hidden, where it would otherwise match no post.
 */
export function viewFitting(view: View, questions: readonly QuestionInfo[], earlier = questions): View {
  const classesOf = (list: readonly QuestionInfo[], column: string): readonly string[] | undefined =>
    list.find(({ id }) => answerColumn(id) === column)?.classes;
  const followed = view.where.flatMap((condition) => {
    const classes = classesOf(questions, condition.column);
    const before = classesOf(earlier, condition.column) ?? classes;
    if (!before || (classes && ['', ...classes].includes(condition.value))) return condition;
    const value = classes?.[placeOfClass(before.indexOf(condition.value), before, classes)];
    return value === undefined ? [] : { ...condition, value };
  });
  const isHidden = ({ column, value }: Condition): boolean =>
    questions.some(
      ({ id, classes, hiddenClasses }) =>
        answerColumn(id) === column && hiddenClasses?.includes(classes.indexOf(value)),
    );
  const where = followed.filter((condition) => !isHidden(condition));

  const classes = classesOf(questions, answerColumn(view.question));
  const before = classesOf(earlier, answerColumn(view.question)) ?? classes;
  function follow<Other>(index: number | Other): number | Other | undefined {
    if (!classes || !before) return undefined;
    if (typeof index !== 'number') return index;
    const place = placeOfClass(index, before, classes);
    return place < 0 ? undefined : place;
  }
  const fitted = {
    question: classes ? view.question : FIRST_VIEW.question,
    measuredClass: follow(view.measuredClass),
    classFilter: follow(view.classFilter),
    where: view.where.every((condition, at) => condition === where[at]) ? view.where : where,
  };
  const isSame = Object.entries(fitted).every(([field, value]) => view[field as keyof View] === value);
  return isSame ? view : { ...view, ...fitted };
}
