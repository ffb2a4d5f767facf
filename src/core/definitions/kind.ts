import * as v from 'valibot';
import type { Question, QuestionDefinition } from '../questions/question';

/** One kind of question that a project can define for itself. */
export interface DefinitionKind {
  name: string;
  /** Throws a `ValiError` for a definition that does not fit the kind. */
  questionOf(definition: unknown): Question;
}

/** `build` gets only definitions that fit `schema`, which must take whatever it gives back. */
export function definitionKind<Definition extends QuestionDefinition>(
  name: Definition['kind'],
  schema: v.GenericSchema<unknown, Definition>,
  build: (definition: Definition) => Omit<Question, 'id' | 'definition'>,
): DefinitionKind {
  return {
    name,
    questionOf(given) {
      const definition = v.parse(schema, given);
      return { ...build(definition), id: definition.id, definition };
    },
  };
}
