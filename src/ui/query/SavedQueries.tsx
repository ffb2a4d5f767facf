import { type FormEvent, type ReactNode, useMemo, useState } from 'react';
import { describeError } from '../../core/basics/errors';
import { counted } from '../../core/basics/format';
import { checkQuery } from '../../core/query/parse';
import { QueryError } from '../../core/query/query';
import { fieldsOfSavedQuery, MAX_QUERY_NAME, SAVED_QUERIES_ID, type SavedQuery } from '../../core/query/saved-query';
import { askToConfirm } from '../stores/confirmation';
import { useQueryFields } from '../stores/query-fields';
import { engine, useProject } from '../stores/session';
import { changeView, showQuestion } from '../stores/view';
import { Button } from '../widgets/Button';
import { Dialog } from '../widgets/Dialog';
import { QueryNote } from './QueryNote';

const NO_QUERY: SavedQuery = { name: '', query: '' };

function useChecked(query: string): ReturnType<typeof checkQuery> {
  const fields = useQueryFields();
  return useMemo(() => checkQuery(query, fieldsOfSavedQuery(fields)), [query, fields]);
}

async function remove(name: string): Promise<void> {
  const posts = await engine.savedQueries.labelledPosts(name);
  const consequences = [`People's labels of ${counted(posts, 'post')} lose this query. You can undo this.`];
  if (posts === 0 || (await askToConfirm({ title: `Remove “${name}”?`, consequences, action: 'Remove' })))
    await engine.savedQueries.remove(name);
}

function QueryForm({ first, replacing, onDone }: { first: SavedQuery; replacing?: string; onDone(): void }): ReactNode {
  const [entry, setEntry] = useState(first);
  const [refusal, setRefusal] = useState('');
  const checked = useChecked(entry.query);
  function edit(change: Partial<SavedQuery>): void {
    setEntry({ ...entry, ...change });
    setRefusal('');
  }
  function save(event: FormEvent): void {
    event.preventDefault();
    engine.savedQueries.save(entry, replacing).then(
      () => {
        setEntry(NO_QUERY);
        onDone();
      },
      (error: unknown) => setRefusal(describeError(error)),
    );
  }
  return (
    <form className="field query-form" onSubmit={save}>
      <input
        aria-label="Query"
        dir="auto"
        placeholder="Such as: bag* OR luggage"
        autoCapitalize="off"
        required
        value={entry.query}
        onChange={({ target }) => edit({ query: target.value })}
      />
      <input
        aria-label="Name of the query"
        dir="auto"
        placeholder="Its name"
        maxLength={MAX_QUERY_NAME}
        value={entry.name}
        onChange={({ target }) => edit({ name: target.value })}
      />
      <button type="submit" className="primary" disabled={checked instanceof QueryError}>
        {replacing ? 'Save changes' : 'Save query'}
      </button>
      {replacing && <Button run={onDone}>Cancel</Button>}
      <QueryNote source={entry.query} checked={checked} />
      {refusal && (
        <p role="alert" className="query-note warning">
          {refusal}
        </p>
      )}
    </form>
  );
}

function SavedRow({ saved, onClose }: { saved: SavedQuery; onClose(): void }): ReactNode {
  const { name, query } = saved;
  const [isEditing, setIsEditing] = useState(false);
  const checked = useChecked(query);
  function search(): void {
    changeView({ search: query });
    onClose();
  }
  if (isEditing) return <QueryForm first={saved} replacing={name} onDone={() => setIsEditing(false)} />;
  return (
    <div className="field saved-query">
      <span className="spacer" dir="auto">
        <strong>{name}</strong> {name !== query && <code className="quiet">{query}</code>}
      </span>
      <Button aria-label={`Search for ${name}`} run={search}>
        Search
      </Button>
      <Button aria-label={`Edit ${name}`} run={() => setIsEditing(true)}>
        Edit
      </Button>
      <Button aria-label={`Remove ${name}`} run={() => remove(name)}>
        Remove
      </Button>
      {checked instanceof QueryError && (
        <QueryNote source={query} checked={checked} consequence="It matches no post." />
      )}
    </div>
  );
}

/** `typed` is what the search box holds, which is offered for saving. */
export function SavedQueries({ typed }: { typed: string }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const saved = useProject()?.savedQueries ?? [];
  const fields = fieldsOfSavedQuery(useQueryFields());
  const hasError = saved.some(({ query }) => checkQuery(query, fields) instanceof QueryError);
  const query = saved.some((other) => other.query === typed.trim()) ? '' : typed;
  const close = (): void => setIsOpen(false);
  function compare(): void {
    showQuestion(SAVED_QUERIES_ID);
    if (query === '') changeView({ search: '' });
    close();
  }
  return (
    <>
      <Button className={hasError ? 'warning' : undefined} run={() => setIsOpen(true)}>
        Queries{saved.length > 0 && ` (${saved.length}${hasError ? ', with an error' : ''})`}
      </Button>
      {isOpen && (
        <Dialog title="Saved queries" onClose={close}>
          <div className="stack">
            <p className="quiet">
              Saved queries are a question of their own, with a share and a trend for each. A post may match several.
            </p>
            {saved.map((entry) => (
              <SavedRow key={entry.name} saved={entry} onClose={close} />
            ))}
            <QueryForm first={{ name: '', query }} onDone={() => {}} />
            {saved.length > 0 && (
              <p>
                <Button run={compare}>Show their shares</Button>
              </p>
            )}
          </div>
        </Dialog>
      )}
    </>
  );
}
