import type { ReactNode } from 'react';
import { WORDS_NAMES, type WordsId } from '../../core/report/settings';
import { withWords, wordsInUse, wordsOf } from '../../core/report/words';
import { askToConfirm } from '../stores/confirmation';
import { Button } from '../widgets/Button';
import type { ReportEditing } from './use-report';

const MAX_LENGTH = 2000;

export const fieldIdOf = (words: string): string => `report-words-${words}`;

function WordField({ id, content, settings, change }: ReportEditing & { id: WordsId }): ReactNode {
  const { text, suggested, isReworded, isStale } = wordsOf(content, settings, id);
  async function restore(): Promise<void> {
    const isConfirmed =
      text.trim() === '' ||
      (await askToConfirm({
        title: 'Replace your words?',
        consequences: [`“${text}” would give way to Moodline’s wording. You can undo it.`],
        action: 'Replace my words',
      }));
    if (isConfirmed) change(withWords(content, settings, id));
  }
  return (
    <div className="report-words">
      <label htmlFor={fieldIdOf(id)} className="quiet">
        {WORDS_NAMES[id]}
      </label>
      <textarea
        id={fieldIdOf(id)}
        dir="auto"
        maxLength={MAX_LENGTH}
        value={text}
        placeholder={id === 'title' ? suggested : 'Left out while it is empty'}
        onChange={({ target }) => change(withWords(content, settings, id, target.value), id)}
      />
      {isStale && (
        <p className="warning">
          The figures have changed since you wrote this. {suggested && `Moodline would now write: “${suggested}”`}
        </p>
      )}
      <p className="field">
        {isStale && <Button run={() => change(withWords(content, settings, id, text))}>My words still hold</Button>}
        {isReworded && id !== 'note' && (
          <Button className={isStale ? undefined : 'link'} run={restore}>
            Use Moodline’s wording
          </Button>
        )}
      </p>
    </div>
  );
}

export function WordFields(editing: ReportEditing): ReactNode {
  return (
    <section className="panel" aria-label="Words">
      <h2>Words</h2>
      {wordsInUse(editing.content, editing.settings).map((id) => (
        <WordField key={id} id={id} {...editing} />
      ))}
    </section>
  );
}
