/** One theme in full: its figures, key words and typical posts, and what can be done to it. */

import { type ReactNode, useState } from 'react';
import { counted } from '../../core/basics/format';
import { MAX_NAME_LENGTH } from '../../core/themes/definition';
import type { ThemeEdit, ThemeView } from '../../engine/client';
import { Button } from '../widgets/Button';
import { Menu } from '../widgets/Menu';
import { QuotedPosts } from './QuotedPosts';
import { ThemeFigures } from './ThemeFigures';

interface Props {
  theme: ThemeView;
  /** The names of the themes that it can be merged with. */
  others: readonly string[];
  /** Resolves to whether the change was made. */
  onEdit(edit: ThemeEdit): Promise<boolean>;
  onShow(post?: number): void;
}

function NameForm({
  name,
  onSave,
  onCancel,
}: {
  name: string;
  onSave(name: string): void;
  onCancel(): void;
}): ReactNode {
  const [typed, setTyped] = useState(name);
  return (
    <form
      className="field"
      onSubmit={(event) => {
        event.preventDefault();
        onSave(typed);
      }}
    >
      <input
        // biome-ignore lint/a11y/noAutofocus: the field appears on a click, in order to be typed in
        autoFocus
        required
        aria-label="Name of the theme"
        maxLength={MAX_NAME_LENGTH}
        value={typed}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Escape') return;
          // Escape would otherwise close the dialog too.
          event.preventDefault();
          onCancel();
        }}
      />
      <button type="submit" className="primary">
        Save
      </button>
      <Button run={onCancel}>Cancel</Button>
    </form>
  );
}

export function ThemeCard({ theme, others, onEdit, onShow }: Props): ReactNode {
  const { name, words, typicalPosts, posts, isNew } = theme;
  const [isRenaming, setRenaming] = useState(false);
  async function rename(typed: string): Promise<void> {
    if (typed === name || (await onEdit({ kind: 'rename', theme: name, name: typed }))) setRenaming(false);
  }
  return (
    <li className="theme-card" aria-label={name}>
      <div className="theme-figures">
        <ThemeFigures theme={theme} />
      </div>
      <p className="quiet" dir="auto">
        {words.join(' · ')}
      </p>
      <QuotedPosts posts={typicalPosts} onOpen={onShow} />
      {isRenaming ? (
        <NameForm name={name} onSave={rename} onCancel={() => setRenaming(false)} />
      ) : (
        <div className="field">
          <Button className="link" run={() => onShow()}>
            Show {counted(posts, 'post')}
          </Button>
          <span className="spacer" />
          {isNew && <Button run={() => onEdit({ kind: 'acknowledge', theme: name })}>Seen</Button>}
          <Button run={() => setRenaming(true)}>Rename</Button>
          {others.length > 1 && (
            <Menu label="Merge">
              {others.map((into) => (
                <Button key={into} run={() => onEdit({ kind: 'merge', theme: name, into })}>
                  With {into}
                </Button>
              ))}
            </Menu>
          )}
          <Button run={() => onEdit({ kind: 'split', theme: name })}>Split</Button>
          <Button title="Leave its posts out of every figure" run={() => onEdit({ kind: 'hide', theme: name })}>
            Hide
          </Button>
        </div>
      )}
    </li>
  );
}
