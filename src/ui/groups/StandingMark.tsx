import type { ReactNode } from 'react';
import type { Standing } from '../../core/drift/standing';

export const STANDING_LEGEND = '▲▼ Above or below the rest by more than chance.';

export function StandingMark({ standing }: { standing: Standing }): ReactNode {
  if (!standing) return null;
  const meaning = `${standing} the rest, beyond chance`;
  return (
    <span className="standing" role="img" aria-label={meaning} title={meaning}>
      {standing === 'above' ? '▲' : '▼'}
    </span>
  );
}
