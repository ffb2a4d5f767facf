/** A project's saved queries, as one question with a class for each. A post has the classes of all that it matches. */
import * as v from 'valibot';
import type { Rows } from '../basics/identifiers';
import { queryOrNothing } from '../query/parse';
import { questionsIn } from '../query/query';
import { fieldsOfSavedQuery, SAVED_QUERIES_ID, type SavedQuery } from '../query/saved-query';
import { MAX_MULTI_LABEL_CLASSES } from '../questions/question';
import type { BoundRule } from '../table/rule-labels';
import { queryFieldsOf, Search } from '../table/search';
import type { PostTable, RuleQuestion } from '../table/table';
import { definitionKind } from './kind';

const SCHEMA = v.object({
  kind: v.literal('saved queries'),
  id: v.literal(SAVED_QUERIES_ID),
  queries: v.pipe(
    v.array(v.object({ name: v.pipe(v.string(), v.nonEmpty()), query: v.string() })),
    v.nonEmpty(),
    v.maxLength(MAX_MULTI_LABEL_CLASSES),
  ),
});

export type SavedQueriesDefinition = v.InferOutput<typeof SCHEMA>;

export function savedQueriesOf({ questions }: PostTable): SavedQuery[] {
  const definition = questions.find(({ id }) => id === SAVED_QUERIES_ID)?.definition;
  return (definition as SavedQueriesDefinition | undefined)?.queries ?? [];
}

function bind(saved: SavedQuery[], table: PostTable): BoundRule {
  const fields = fieldsOfSavedQuery(queryFieldsOf(table));
  const queries = saved.map(({ query }) => queryOrNothing(query, fields));
  const reads = [...new Set(queries.flatMap(questionsIn))].map((id) => table.labels(id));
  // A rule that reads labels runs again with each batch of them, so it keeps what it has found in the texts.
  const kept = reads.length > 0 ? new Search(table, queries) : undefined;
  function labelsOf(rows: Rows): Int32Array {
    const search = kept ?? new Search(table, queries);
    const labels = new Int32Array(rows.length);
    for (const [classIndex, query] of queries.entries()) {
      const found = search.rows(query, rows);
      for (let at = 0, next = 0; next < found.length; at++) {
        if (rows[at] !== found[next]) continue;
        labels[at] |= 1 << classIndex;
        next++;
      }
    }
    return labels;
  }
  return { key: JSON.stringify(queries), reads, labelsOf };
}

export const SAVED_QUERIES_KIND = definitionKind<SavedQueriesDefinition>(
  'saved queries',
  SCHEMA,
  ({ queries }): Omit<RuleQuestion, 'id'> => ({
    title: 'Saved queries',
    classes: queries.map(({ name }) => name),
    isMultiLabel: true,
    guideline: 'Tick each subject that the post is really about, whichever words it uses.',
    bindRule: (table) => bind(queries, table),
  }),
);
