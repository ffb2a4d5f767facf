import { seededRandom } from '../../src/core/basics/random';
import { FilteredView } from '../../src/core/drift/filtered-view';
import { ENSEMBLE } from '../../src/core/ensemble/shipped';
import { SpotChecks } from '../../src/core/labels/spot-checks';
import type { PostTable } from '../../src/core/table/table';
import { fileOf, projectOf } from './posts';
import { freshText } from './streams';

export interface MadePost {
  /** The model's class and people's. */
  model: number;
  truth?: number;
  text?: string;
  shop?: string;
}

/** A project of posts ten minutes apart, with the model's answers given. `check` labels the start of the random queue. */
export async function projectWithAnswers(
  count: number,
  postAt: (at: number, random: () => number) => MadePost,
  { hasTimes = true, model = 'last', hash = ENSEMBLE.version } = {},
) {
  const random = seededRandom(1);
  const posts = Array.from({ length: count }, (_, at) => postAt(at, random));
  const lines = posts.map(({ text = '', shop = '' }, at) => {
    const time = hasTimes ? new Date(Date.UTC(2024, 0, 1) + at * 600_000).toISOString() : '';
    return [time, `${text} ${freshText(random)}`, shop].map((cell) => `"${cell.replaceAll('"', '""')}"`).join(',');
  });
  const project = await projectOf([fileOf('posts.csv', `date,text,shop\n${lines.join('\n')}`)]);
  const { sentiment, rows } = project.table;
  const probabilities = Float32Array.from(
    posts.flatMap((post) => [0, 1, 2].map((c) => (c === post.model ? 0.8 : 0.1))),
  );
  sentiment.setAnswers([...rows], { probabilities, notes: new Uint8Array(count) }, { model, hash }, () => true);
  const spotChecks = new SpotChecks(project);
  function check(size: number) {
    for (const row of spotChecks.order.slice(0, size))
      sentiment.setAnnotations(row, [
        { answer: posts[row].truth ?? posts[row].model, by: 'a', at: 1, queue: 'random' },
      ]);
  }
  return { project, posts, spotChecks, filtered: new FilteredView(project, spotChecks), check };
}

/** Gives each post the theme whose name starts with the post's first word. */
export function addThemesByWord(table: PostTable, words: string[]) {
  const labels = table.define({ id: 'theme', title: 'Theme', classes: words, guideline: '' });
  const rows = [...table.rows];
  const probabilities = Float32Array.from(
    rows.flatMap((row) => words.map((word) => Number(table.text(row).split(' ')[0] === word.split(' ')[0]))),
  );
  labels.setAnswers(
    rows,
    { probabilities, notes: new Uint8Array(rows.length) },
    { model: 'theme', hash: '' },
    () => true,
  );
}
