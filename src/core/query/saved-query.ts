import type { QueryFields } from './fields';

/** The id of the question that a project's saved queries make. */
export const SAVED_QUERIES_ID = 'query';
export const MAX_QUERY_NAME = 60;

export interface SavedQuery {
  name: string;
  query: string;
}

/** A saved query cannot test the saved queries, which could go round in a circle. */
export const fieldsOfSavedQuery = (fields: QueryFields): QueryFields => ({
  ...fields,
  questions: fields.questions.filter(({ id }) => id !== SAVED_QUERIES_ID),
});
