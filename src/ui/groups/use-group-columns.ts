import { useCallback } from 'react';
import { engine, useIsReading } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { useView } from '../stores/view';

type GroupColumns = Awaited<ReturnType<typeof engine.queries.groups.columns>>;

/** The column that the posts are grouped by, and the obvious one. */
export function useGroupColumns(): GroupColumns | undefined {
  const groupBy = useView(({ view }) => view.groupBy);
  return useQuery(
    useCallback(() => engine.queries.groups.columns(groupBy), [groupBy]),
    !useIsReading(),
  );
}
