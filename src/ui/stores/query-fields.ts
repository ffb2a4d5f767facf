import { useMemo } from 'react';
import { NO_FIELDS, type QueryFields } from '../../core/query/fields';
import { REACH_KINDS, type ReachKind } from '../../core/query/query';
import { useSession } from './session';

/** The fields that a query can test in the open project. It stays the same object while they stay the same. */
export function useQueryFields(): QueryFields {
  const written = useSession(({ state }) => JSON.stringify(state?.project?.queryFields ?? NO_FIELDS));
  return useMemo(() => JSON.parse(written), [written]);
}

/** The counts that the open project has a column for. */
export function useReachKinds(): ReachKind[] {
  const { found } = useQueryFields();
  return REACH_KINDS.filter((kind) => found.includes(kind));
}
