/** Shows what a model has learnt: the most informative terms, and the top of its decision tree. */
import { bestFirst, rankFeatures } from '../learn/selection';
import type { Forest } from '../models/forest';
import type { FeatureRows } from '../models/rows';
import type { ClassNames, Dataset } from './dataset';
import { rowsForLearner } from './learners';
import type { LabModel } from './model';
import { isClassic } from './recipe';
import type { LabResources } from './resources';
import { selectSamples } from './samples';
import { TermCounter } from './terms';
import { featureNames, transformerOf } from './vectorizer';

const LISTED_TERMS = 30;
const DRAWN_LEVELS = 4;

export interface RankedTerm {
  term: string;
  score: number;
}

export interface TreeNode {
  /** The number of training posts of each class that reach this node. */
  counts: number[];
  /** The term that the node tests for. A leaf has none. */
  term?: string;
  /** The nodes for posts with the term and without it. They are left out below the levels that are drawn. */
  children?: [TreeNode, TreeNode];
}

export interface Insight {
  /** Each class's terms, ranked by the recipe's selection method, or else by chi-squared. */
  terms: RankedTerm[][];
  tree?: TreeNode;
}

function topOfTree(
  { tests, jumps }: Forest,
  { starts, features }: FeatureRows,
  labels: number[],
  names: string[],
  classes: ClassNames,
): TreeNode {
  function nodeAt(node: number, rows: number[], level: number): TreeNode {
    const counts = classes.map((_, c) => rows.filter((row) => labels[row] === c).length);
    if (jumps[node] === 0) return { counts };
    const term = names[tests[node]];
    if (level === DRAWN_LEVELS) return { counts, term };
    const has = (row: number): boolean => features.subarray(starts[row], starts[row + 1]).includes(tests[node]);
    return {
      counts,
      term,
      children: [
        nodeAt(node + jumps[node], rows.filter(has), level + 1),
        nodeAt(
          node + 1,
          rows.filter((row) => !has(row)),
          level + 1,
        ),
      ],
    };
  }
  return nodeAt(0, [...labels.keys()], 0);
}

/** `rows` are those that the model learnt from. */
export async function insightOf(
  { recipe, vectorizer, members }: LabModel,
  dataset: Dataset,
  rows: number[],
  resources: LabResources,
): Promise<Insight> {
  const posts = selectSamples(dataset, rows);
  const labels = rows.map((row) => dataset.labels[row]);
  const counter =
    recipe.learners.some(isClassic) && vectorizer.terms.length > 0
      ? new TermCounter(resources.prepare, recipe.features, vectorizer.terms)
      : new TermCounter(resources.prepare, ['words']);
  const ranking = rankFeatures(counter.count(posts.texts), labels, recipe.selection?.method ?? 'chi-squared');
  const best = bestFirst(ranking);
  const terms = dataset.classes.map((_, c) =>
    best
      .filter((term) => ranking.classes[term] === c)
      .slice(0, LISTED_TERMS)
      .map((term) => ({ term: counter.names[term], score: ranking.scores[term] })),
  );
  const tree = members[recipe.learners.indexOf('tree')] as Forest | undefined;
  if (!tree) return { terms };
  const features = rowsForLearner('tree', await transformerOf(vectorizer, recipe, resources)(posts));
  return { terms, tree: topOfTree(tree, features, labels, featureNames(recipe, vectorizer.terms), dataset.classes) };
}
