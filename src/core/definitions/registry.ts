import type { Question, QuestionDefinition } from '../questions/question';
import { CODEBOOK_KIND } from './codebook';
import type { DefinitionKind } from './kind';
import { SAVED_QUERIES_KIND } from './saved-queries';
import { TARGET_COLUMN_KIND, TARGET_KIND } from './target';
import { THEMES_KIND } from './themes';

/** Every kind of question that a project can define. */
export const DEFINITION_KINDS: DefinitionKind[] = [
  TARGET_KIND,
  TARGET_COLUMN_KIND,
  CODEBOOK_KIND,
  THEMES_KIND,
  SAVED_QUERIES_KIND,
];

export function questionOfDefinition(definition: QuestionDefinition): Question {
  const kind = DEFINITION_KINDS.find(({ name }) => name === definition.kind);
  if (!kind) throw new Error(`There is no kind of question "${definition.kind}".`);
  return kind.questionOf(definition);
}
