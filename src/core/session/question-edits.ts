/** The undoable edits that remove a question, and that change targets. */

import { defineTarget, defineTargetColumn, targetsAmong } from '../definitions/target';
import type { Project } from '../project/project';
import { SENTIMENT } from '../questions/sentiment';
import { TOWARD_ID } from '../questions/targets';
import type { ProjectChange } from './changes';
import type { Edit } from './history';

/** The project's guideline goes too, since a later question may get the same id. */
export const removalOf = (id: string): ProjectChange[] => [
  { kind: 'guideline', question: id },
  { kind: 'question', id },
];

export function removeQuestion({ table }: Project, id: string): Edit | undefined {
  const question = table.asked.find((labels) => labels.question.id === id)?.question;
  if (!question || id === SENTIMENT.id) return undefined;
  return { title: `removing “${question.title}”`, changes: removalOf(id) };
}

/** People's labels stay, since the target is the same. */
export function editAliases({ table }: Project, id: string, aliases: readonly string[]): Edit | undefined {
  const old = targetsAmong(table.questions).find((target) => target.id === id);
  const definition = old && { ...defineTarget({ name: old.name, aliases }, []), id };
  if (!definition || definition.aliases.join('\n') === old.aliases.join('\n')) return undefined;
  return { title: `the other names of ${old.name}`, changes: [{ kind: 'question', id, definition }] };
}

/** Labels that were given toward another column's targets say nothing of this one's, so they go. */
export function setTargetColumn({ table }: Project, column: string): Edit | undefined {
  const old = table.questions.find(({ id }) => id === TOWARD_ID);
  if (old?.subjectColumn === column) return undefined;
  const added: ProjectChange = { kind: 'question', id: TOWARD_ID, definition: defineTargetColumn(column) };
  return { title: `the targets in “${column}”`, changes: [...(old ? removalOf(TOWARD_ID) : []), added] };
}
