/** Every theme in full, and the ways to change them. */
import { type ReactNode, useState } from 'react';
import { describeError } from '../../core/basics/errors';
import { count, counted } from '../../core/basics/format';
import type { ThemeEdit, ThemesView } from '../../engine/client';
import { askToConfirm } from '../stores/confirmation';
import { engine } from '../stores/session';
import { useView } from '../stores/view';
import { HistoryButtons } from '../UndoButtons';
import { Button } from '../widgets/Button';
import { Dialog } from '../widgets/Dialog';
import { ThemeCard } from './ThemeCard';
import { ThemeProgress } from './ThemeProgress';
import { chooseTheme, useThemes } from './use-themes';

function describeMethod({ sampleSize, isDistilled, unassigned, span }: ThemesView): string {
  return [
    `Found in ${count(sampleSize)} different posts.`,
    isDistilled && 'The project is large, so a quicker and rougher model, taught on those, gives each post its theme.',
    unassigned > 0 && `${counted(unassigned, 'post')} had no words that the model reads, and got no theme.`,
    `Each theme shows its share of the posts, its net sentiment with the 95% range${span ? ', its volume over time' : ''}, its key words and typical posts.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** `listed` lacks the typical posts, and is shown until they come. */
export default function ThemesDialog({ listed, onClose }: { listed: ThemesView; onClose(): void }): ReactNode {
  const themes = useThemes(true) ?? listed;
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();

  /** A message on the page would lie behind the dialog. */
  async function attempt(work: () => Promise<void>): Promise<boolean> {
    if (isBusy) return false;
    setBusy(true);
    const failure = await work().then(() => undefined, describeError);
    setProblem(failure);
    setBusy(false);
    return failure === undefined;
  }
  const edit = (change: ThemeEdit): Promise<boolean> => attempt(() => engine.themes.edit(change));

  async function findAgain(): Promise<void> {
    const request = {
      title: 'Find the themes again?',
      consequences: [
        'The names that you gave, your merges and splits, and your labels for themes go. Hidden posts count again. You can undo this.',
      ],
      action: 'Find them again',
    };
    if (!themes.hasWork || (await askToConfirm(request))) await attempt(() => engine.themes.findAgain());
  }

  function show(theme: string, openPost?: number): void {
    chooseTheme(theme);
    useView.setState({ openPost });
    onClose();
  }

  const names = themes.themes.map(({ name }) => name);
  return (
    <Dialog title="All themes" className="wide themes-dialog" onClose={onClose}>
      <div className="theme-tools">
        <div className="field">
          <strong>{counted(names.length, 'theme')}</strong>
          <Button run={() => edit({ kind: 'fewer' })}>Fewer</Button>
          <Button run={() => edit({ kind: 'more' })}>More</Button>
          <Button run={findAgain}>Find again</Button>
          {isBusy ? <progress aria-label="Changing the themes" /> : <ThemeProgress themes={themes} />}
          <span className="spacer" />
          <HistoryButtons />
        </div>
        {problem && (
          <p role="alert" className="warning">
            {problem}
          </p>
        )}
      </div>
      <p className="quiet">{describeMethod(themes)}</p>
      {themes.hidden.length > 0 && (
        <div className="field">
          Hidden, and in no figure:
          {themes.hidden.map(({ name }) => (
            <Button key={name} className="condition" run={() => edit({ kind: 'show', theme: name })}>
              Show “{name}” again
            </Button>
          ))}
        </div>
      )}
      <ul className="theme-cards" aria-busy={isBusy}>
        {themes.themes.map((theme) => (
          <ThemeCard
            key={theme.index}
            theme={theme}
            others={names.filter((name) => name !== theme.name)}
            onEdit={edit}
            onShow={(post) => show(theme.name, post)}
          />
        ))}
      </ul>
    </Dialog>
  );
}
