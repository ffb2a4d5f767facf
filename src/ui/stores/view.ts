/** What the user is looking at. */

import { useMemo } from 'react';
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { Compared } from '../../core/drift/compare';
import { FIRST_VIEW, type View, viewFitting } from '../../core/project/view';
import type { QuestionInfo } from '../../core/questions/question';
import type { Condition, Filter, Period, Selection } from '../../engine/client';

type Sheet = 'groups' | 'reach';

/** The `view` is saved with the project; the rest is not. */
interface Looking extends Omit<Selection, 'classFilter'> {
  view: View;
  /** A post's handle. */
  openPost?: number;
  zoom?: Period;
  /** What is open beside the chart. An explanation covers it. */
  sheet?: Sheet;
  /** The periods or groups whose difference "Why?" explains. */
  why?: Compared;
}

export const useView = create<Looking>(() => ({ view: FIRST_VIEW }));

/** The last view that came from the engine, which need not be sent back to it. */
let engineView: View | undefined;

export const isShownByEngine = (view: View): boolean => view === engineView;

export function showView(view: View): void {
  engineView = view;
  useView.setState({ view }, true);
}

/** Follows a change in the questions. A cell of the spot-check's matrix is named by its place, so it is let go if the classes change. */
export function fitView(questions: readonly QuestionInfo[], earlier: readonly QuestionInfo[]): void {
  const { view, checked } = useView.getState();
  const [classes, before] = [questions, earlier].map((list) =>
    JSON.stringify(list.find(({ id }) => id === view.question)?.classes),
  );
  useView.setState({ view: viewFitting(view, questions, earlier), checked: classes === before ? checked : undefined });
}

/** What narrowed the list by another question's classes means nothing for this one. */
export function showQuestion(question: string): void {
  changeSelection({ classFilter: undefined, checked: undefined });
  changeView({ question, measuredClass: undefined });
}

export const openSheet = (sheet: Sheet): void => useView.setState({ sheet, why: undefined, openPost: undefined });

export const closeSheet = (): void => useView.setState({ sheet: undefined });

/** Changes the parts of the selection that are named. */
export function changeSelection(change: Selection): void {
  const { classFilter, ...unsaved } = change;
  useView.setState(unsaved);
  if ('classFilter' in change && classFilter !== useView.getState().view.classFilter) changeView({ classFilter });
}

/** Lists every post of the filter in a period or, without one, at any time. */
export function showPeriod(period?: Period): void {
  useView.setState({ openPost: undefined });
  changeSelection({ period, classFilter: undefined, checked: undefined });
}

export function changeView(change: Partial<View>): void {
  useView.setState(({ view }) => ({ view: { ...view, ...change } }));
}

/** A column has at most one condition of each kind. */
export function addCondition(condition: Condition): void {
  const others = useView
    .getState()
    .view.where.filter(({ column, test }) => column !== condition.column || test !== condition.test);
  changeView({ where: [...others, condition] });
}

/** The view for a figure's query. The class filter only narrows the list of posts, so choosing a class must not ask again. */
export const useFigureView = (): View => useView(useShallow(({ view }) => ({ ...view, classFilter: undefined })));

export function useFilter(): Filter {
  const search = useView(({ view }) => view.search);
  const where = useView(({ view }) => view.where);
  const hidesDuplicates = useView(({ view }) => view.hidesDuplicates);
  const question = useView(({ view }) => view.question);
  const measuredClass = useView(({ view }) => view.measuredClass);
  const addedQueries = useView(({ view }) => view.addedQueries);
  return useMemo(
    () => ({ question, measuredClass, search, addedQueries, where, hidesDuplicates }),
    [question, measuredClass, search, addedQueries, where, hidesDuplicates],
  );
}

/** Replaces every part of the view's filter. */
export function showFilter(filter: Filter): void {
  const { question, measuredClass, search, addedQueries = [], where, hidesDuplicates = false } = filter;
  if (question !== useView.getState().view.question) showQuestion(question);
  changeView({ measuredClass, search, addedQueries, where, hidesDuplicates });
}

export function useSelection(): Selection {
  const classFilter = useView(({ view }) => view.classFilter);
  const period = useView((looking) => looking.period);
  const checked = useView((looking) => looking.checked);
  return useMemo(() => ({ classFilter, period, checked }), [classFilter, period, checked]);
}

export const useZone = (): string => useView(({ view }) => view.zone);
