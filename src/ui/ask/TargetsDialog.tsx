import { type FormEvent, type ReactNode, useCallback, useRef, useState } from 'react';
import { describeError } from '../../core/basics/errors';
import { percent } from '../../core/basics/format';
import { MAX_TARGETS, TARGET_LIMITS, TOWARD_ID } from '../../core/questions/targets';
import { engine, useProject } from '../stores/session';
import { useAnswer } from '../stores/use-query';
import { changeView, showQuestion, useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { Dialog } from '../widgets/Dialog';
import { confirmAndRemove, mayDropQuestion } from './actions';

const aliasesIn = (typed: string): string[] => typed.split(/[,;|]/);

export default function TargetsDialog({ onClose }: { onClose(): void }): ReactNode {
  const project = useProject();
  const questions = project?.questions ?? [];
  const [edits, setEdits] = useState(0);
  const choices = useAnswer(
    useCallback(() => engine.queries.questions.targetChoices(), []),
    true,
    `${edits} ${questions.length} ${project?.undo}`,
  );
  const [problem, setProblem] = useState<string>();
  const [name, setName] = useState('');
  const [aliases, setAliases] = useState('');
  const firstAdded = useRef<string>(undefined);
  const columnQuestion = questions.find(({ id }) => id === TOWARD_ID);

  /** The page's own banner would lie behind the dialog. Resolves to whether the edit worked. */
  async function attempt(edit: () => Promise<unknown>): Promise<boolean> {
    const failure = await edit().then(() => undefined, describeError);
    setProblem(failure);
    setEdits((count) => count + 1);
    return failure === undefined;
  }
  const add = (targetName: string, typedAliases = ''): Promise<boolean> =>
    attempt(async () => {
      const id = await engine.asking.addTarget({ name: targetName, aliases: aliasesIn(typedAliases) });
      firstAdded.current ??= id;
    });
  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (!(await add(name, aliases))) return;
    setName('');
    setAliases('');
  }
  async function chooseColumn(column: string): Promise<void> {
    if (columnQuestion && !(await mayDropQuestion(columnQuestion))) return;
    if (column === '') return void attempt(() => engine.asking.remove(TOWARD_ID));
    if (!(await attempt(() => engine.asking.setTargetColumn(column)))) return;
    showQuestion(TOWARD_ID);
    changeView({ groupBy: column, showsLines: true });
    onClose();
  }
  function close(): void {
    // Closing takes the focus from a field of aliases without a word, which would lose what was typed there.
    (document.activeElement as HTMLElement | null)?.blur();
    const added = questions.find(({ id }) => id === firstAdded.current);
    if (added && useView.getState().view.question !== added.id) showQuestion(added.id);
    onClose();
  }

  const isFull = (choices?.targets.length ?? 0) >= MAX_TARGETS;
  return (
    <Dialog title="Sentiment toward a target" className="targets-dialog" onClose={close}>
      <p className="quiet">
        “See ya, Acme!” is cheerful, and against Acme. Name up to {MAX_TARGETS} brands, people or things. Each is
        answered on the posts that mention it, by name, handle or hashtag.
      </p>
      {choices?.targets.map((target) => (
        <div key={`${target.id} ${target.aliases}`} className="field">
          <strong>{target.name}</strong>
          <input
            aria-label={`Other names of ${target.name}`}
            placeholder="Other names, with commas"
            defaultValue={target.aliases.join(', ')}
            onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
            onBlur={({ target: { value } }) => attempt(() => engine.asking.setAliases(target.id, aliasesIn(value)))}
          />
          <Button
            aria-label={`Remove the target ${target.name}`}
            run={() => attempt(() => confirmAndRemove({ id: target.id, title: `Sentiment toward ${target.name}` }))}
          >
            Remove
          </Button>
        </div>
      ))}
      {isFull ? (
        <p className="quiet">That is {MAX_TARGETS} targets. Remove one to name another.</p>
      ) : (
        <form className="field" onSubmit={submit}>
          <input
            aria-label="A target's name"
            placeholder="A name"
            required
            maxLength={TARGET_LIMITS.characters}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <input
            aria-label="Its other names"
            placeholder="Other names, with commas"
            value={aliases}
            onChange={({ target }) => setAliases(target.value)}
          />
          <button type="submit" className="primary">
            Add
          </button>
        </form>
      )}
      {problem && (
        <p className="warning" role="alert">
          {problem}
        </p>
      )}
      {!isFull && choices && choices.suggestions.length > 0 && (
        <p className="field">
          Most mentioned
          {choices.suggestions.map((suggestion) => (
            <Button key={suggestion.name} className="name" run={() => add(suggestion.name)}>
              + {suggestion.name}{' '}
              <span className="quiet">{percent(suggestion.share, suggestion.share < 0.01 ? 1 : 0)}</span>
            </Button>
          ))}
        </p>
      )}
      {choices && choices.columns.length > 0 && (
        <>
          <hr />
          <label className="field">
            Or take each post's target from a column
            <select value={columnQuestion?.subjectColumn ?? ''} onChange={({ target }) => chooseColumn(target.value)}>
              <option value="">none</option>
              {choices.columns.map((column) => (
                <option key={column} value={column}>
                  {column}
                </option>
              ))}
            </select>
          </label>
        </>
      )}
    </Dialog>
  );
}
