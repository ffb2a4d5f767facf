/** A public set, scored by the shipped models. Scores are kept in the temporary folder until the weights change. */
import { existsSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import Papa from 'papaparse';
import { hashOfText } from '../src/core/basics/hashing';
import type { Rows } from '../src/core/basics/identifiers';
import { keepRows } from '../src/core/basics/lists';
import { classIndex } from '../src/core/basics/sentiment';
import { runJob } from '../src/core/ensemble/job';
import { type ModelChoice, planStages } from '../src/core/ensemble/plan';
import { ENSEMBLE } from '../src/core/ensemble/shipped';
import { NO_LABEL } from '../src/core/questions/question';
import { PostTable } from '../src/core/table/table';
import { fileOf, projectOf } from '../test/support/posts';
import { scoringHere } from '../test/support/scoring';
import { type Example, write } from '../training/data';

export const scoringService = scoringHere();

export interface ScoredSet {
  table: PostTable;
  /** The rows that have a score. */
  rows: Rows;
  /** By row, the class that people gave and the post's topic. */
  truth: number[];
  topics: string[];
}

export async function scoreSet(posts: Example[], choice: ModelChoice = 'ensemble'): Promise<ScoredSet> {
  const csv = Papa.unparse(posts, { columns: ['time', 'text', 'topic'] });
  const path = join(tmpdir(), 'moodline-scores', `${ENSEMBLE.version}-${choice}-${hashOfText(csv)}`);
  const { table: read } = await projectOf([fileOf('posts.csv', csv)]);
  if (!existsSync(path)) {
    await runJob(read, planStages(choice), scoringService, { block: 1024 });
    write(path, serialize(read.posts.chunks.map((_, at) => read.resultsOf(read.rowsOfChunk(at)))));
  }
  const results = deserialize(readFileSync(path));
  const table = new PostTable(read.sources);
  for (const [at, chunk] of read.posts.chunks.entries()) table.addChunk(chunk, results[at]);
  const examples = Array.from({ length: table.size }, (_, row) => posts[table.posts.sourceRow(row) - 1]);
  return {
    table,
    rows: keepRows(table.rows, (row) => table.sentiment.modelLabel(row) !== NO_LABEL),
    truth: examples.map(({ label }) => classIndex(label)),
    topics: examples.map(({ topic }) => `${topic ?? ''}`),
  };
}
