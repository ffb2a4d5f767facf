import type { ReactNode } from 'react';
import { count } from '../../core/basics/format';
import { THEME_QUESTION } from '../../core/themes/definition';
import type { ThemesView } from '../../engine/client';
import { engine, useSession } from '../stores/session';
import { Button } from '../widgets/Button';

/** Says when the figures are those of a sample. */
export function ThemeProgress({ themes: { assigned, waiting, unassigned } }: { themes: ThemesView }): ReactNode {
  const state = useSession((session) => session.state?.project?.answering[THEME_QUESTION]);
  if (waiting === 0) return null;
  return (
    <span className="quiet">
      From {count(assigned + unassigned)} of the {count(assigned + unassigned + waiting)} posts so far{' '}
      {state && 'error' in state && (
        <Button className="link" title={state.error} run={() => engine.themes.retry()}>
          Assign the rest
        </Button>
      )}
    </span>
  );
}
