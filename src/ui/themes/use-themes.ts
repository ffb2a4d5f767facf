/** The open project's themes, and the filter that chooses one. */
import { useCallback } from 'react';
import { answerColumn } from '../../core/table/answer-groups';
import { THEME_QUESTION } from '../../core/themes/definition';
import type { ThemesView } from '../../engine/client';
import { engine, useIsReading, useSession } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { changeView, useFilter, useView } from '../stores/view';

const THEME_COLUMN = answerColumn(THEME_QUESTION);

export const useChosenTheme = (): string | undefined =>
  useView(({ view }) => view.where.find(({ column, test }) => column === THEME_COLUMN && test === '=')?.value);

/** Narrows every figure and the list of posts to one theme or, with none, widens them again. */
export function chooseTheme(name?: string): void {
  const others = useView.getState().view.where.filter(({ column }) => column !== THEME_COLUMN);
  changeView({ where: name === undefined ? others : [...others, { column: THEME_COLUMN, test: '=', value: name }] });
}

/** Undefined until there are themes. Typical posts take longer to find. */
export function useThemes(withPosts = false): ThemesView | undefined {
  const filter = useFilter();
  const names = useSession(({ state }) => state?.project?.questions.find(({ id }) => id === THEME_QUESTION)?.classes);
  const isReading = useIsReading();
  const themes = useQuery(
    useCallback(() => engine.themes.list(filter, withPosts), [filter, withPosts]),
    names !== undefined && !isReading,
  );
  return names && themes;
}
