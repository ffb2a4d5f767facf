/** The edits that add, change and remove a saved query. */
import { InputError } from '../basics/errors';
import { type SavedQueriesDefinition, savedQueriesOf } from '../definitions/saved-queries';
import { nameKey } from '../query/fields';
import { parseQuery } from '../query/parse';
import { fieldsOfSavedQuery, MAX_QUERY_NAME, SAVED_QUERIES_ID, type SavedQuery } from '../query/saved-query';
import { type ClassMap, MAX_MULTI_LABEL_CLASSES } from '../questions/question';
import { queryFieldsOf } from '../table/search';
import type { PostTable } from '../table/table';
import type { Edit } from './history';

function editTo(title: string, queries: SavedQuery[], classMap?: ClassMap): Edit {
  const id = SAVED_QUERIES_ID;
  const definition: SavedQueriesDefinition | undefined =
    queries.length > 0 ? { kind: 'saved queries', id, queries } : undefined;
  return { title, changes: [{ kind: 'question', id, definition, classMap }] };
}

/** Adds a query, or puts it in the place of the one that is called `replacing`. */
export function savingQuery(table: PostTable, given: SavedQuery, replacing?: string): Edit {
  const saved = savedQueriesOf(table);
  const query = given.query.trim();
  const name = (given.name.trim() || query).replace(/\s+/g, ' ').slice(0, MAX_QUERY_NAME).trim();
  const at = saved.findIndex((other) => other.name === replacing);
  if (query === '') throw new InputError('Write a query to save.');
  parseQuery(query, fieldsOfSavedQuery(queryFieldsOf(table)));
  if (saved.some((other, index) => index !== at && nameKey(other.name) === nameKey(name)))
    throw new InputError(`A saved query is already called “${name}”. Choose another name.`);
  if (at < 0 && saved.length === MAX_MULTI_LABEL_CLASSES)
    throw new InputError(`A project can have at most ${MAX_MULTI_LABEL_CLASSES} saved queries. Remove one first.`);
  const entry = { name, query };
  return editTo(`saving the query “${name}”`, at < 0 ? [...saved, entry] : saved.with(at, entry));
}

export function removingQuery(table: PostTable, name: string): Edit | undefined {
  const saved = savedQueriesOf(table);
  const at = saved.findIndex((other) => other.name === name);
  const classMap = saved.map((_, index) => (index === at ? -1 : index - Number(index > at)));
  return at < 0 ? undefined : editTo(`removing the query “${name}”`, saved.toSpliced(at, 1), classMap);
}
