/** The overview's list of themes. Each row narrows the figures and the posts to its theme. */
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { MIN_THEME_POSTS } from '../../core/themes/definition';
import type { ThemeStatus, ThemesView } from '../../engine/client';
import { engine, useSession } from '../stores/session';
import { Button } from '../widgets/Button';
import { ThemeFigures, ThemeHeadings } from './ThemeFigures';
import { ThemeProgress } from './ThemeProgress';
import { chooseTheme, useChosenTheme, useThemes } from './use-themes';
import './themes.css';

const ThemesDialog = lazy(() => import('./ThemesDialog'));

const WORDS_OF_PHASE = {
  waiting: 'Themes are found once sentiment is done.',
  finding: 'Finding themes…',
  found: 'Finding themes…',
  unavailable: 'Themes follow once their model is stored, which needs the network once.',
  'too few': `Themes need at least ${MIN_THEME_POSTS} different posts.`,
};

function NoThemes({ status }: { status: ThemeStatus }): ReactNode {
  const { phase } = status;
  return (
    <p className="quiet">
      {phase === 'failed' ? `No themes were found. ${status.error}` : WORDS_OF_PHASE[phase]}{' '}
      {['waiting', 'unavailable', 'failed'].includes(phase) && (
        <Button className="link" run={() => engine.themes.findAgain()}>
          {phase === 'waiting' ? 'Find them now' : 'Look for themes again'}
        </Button>
      )}
    </p>
  );
}

function Rows({ themes }: { themes: ThemesView }): ReactNode {
  const chosen = useChosenTheme();
  // A new theme comes first, so that it is seen.
  const listed = themes.themes
    .filter(({ posts, name }) => posts > 0 || name === chosen)
    .sort((a, b) => Number(b.isNew ?? false) - Number(a.isNew ?? false));
  if (listed.length === 0)
    return <p className="quiet">None of these posts has a theme{themes.waiting > 0 && ' yet'}.</p>;
  return (
    <>
      <ThemeHeadings hasTrend={themes.span !== undefined} />
      <ul className="theme-list">
        {listed.map((theme) => (
          <li key={theme.name}>
            <Button
              className="theme-figures"
              aria-pressed={theme.name === chosen}
              run={() => chooseTheme(theme.name === chosen ? undefined : theme.name)}
            >
              <ThemeFigures theme={theme} />
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}

export default function ThemeList(): ReactNode {
  const status = useSession(({ state }) => state?.themes);
  const themes = useThemes();
  const [isOpen, setOpen] = useState(false);
  if (!status) return null;
  return (
    <section className={`panel themes ${themes ? '' : 'no-themes'}`} aria-label="Themes">
      <div className="panel-head">
        <h2>Themes</h2>
        {themes && <ThemeProgress themes={themes} />}
        <span className="spacer" />
        {themes && <Button run={() => setOpen(true)}>Read and edit</Button>}
      </div>
      {themes ? <Rows themes={themes} /> : <NoThemes status={status} />}
      <Suspense>{themes && isOpen && <ThemesDialog listed={themes} onClose={() => setOpen(false)} />}</Suspense>
    </section>
  );
}
