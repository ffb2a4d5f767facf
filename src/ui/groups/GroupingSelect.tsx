import type { ReactNode } from 'react';
import { answerColumn } from '../../core/table/answer-groups';
import { KEYWORDS_COLUMN } from '../../core/table/columns';
import { nameColumn } from '../../core/table/filter-wording';
import { engine, showError, useProject } from '../stores/session';

interface Props {
  label: string;
  value: string;
  /** Choices that are not offered. */
  except?: string[];
  /** What the choice of words is called. */
  wordsName?: string;
  onChange(by: string): void;
}

/** Chooses a question or a column to group by. Choosing a question starts to answer it. */
export function GroupingSelect({ label, value, except = [], wordsName = 'Keywords', onChange }: Props): ReactNode {
  const project = useProject();
  const questions = project?.questions ?? [];
  const sections = {
    Questions: questions.map(({ id, title }) => [answerColumn(id), title]),
    Columns: project?.sources.columns.map((name) => [name, nameColumn(name)]) ?? [],
    Words: [[KEYWORDS_COLUMN, wordsName]],
  };
  function choose(by: string): void {
    const question = questions.find(({ id }) => answerColumn(id) === by);
    if (question && !project?.asked.includes(question.id)) engine.ask(question.id).catch(showError);
    onChange(by);
  }
  return (
    <select className="grouping" aria-label={label} value={value} onChange={({ target }) => choose(target.value)}>
      {value === '' && <option value="">Choose…</option>}
      {Object.entries(sections).map(([section, choices]) => {
        const offered = choices.filter(([by]) => !except.includes(by));
        return (
          offered.length > 0 && (
            <optgroup key={section} label={section}>
              {offered.map(([by, name]) => (
                <option key={by} value={by}>
                  {name}
                </option>
              ))}
            </optgroup>
          )
        );
      })}
    </select>
  );
}
