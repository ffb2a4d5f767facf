/**
 * Active learning: chooses posts on which the model is uncertain, its members disagree, and which are unlike each other.
 * Posts that may have one of a codebook's rare codes come sooner.
 */
import type { Row } from '../basics/identifiers';
import { evenSample, keepRows } from '../basics/lists';
import { seededRandom } from '../basics/random';
import { CLASSES, topClass } from '../basics/sentiment';
import type { ScoringService } from '../ensemble/scoring-service';
import { dotProduct } from '../metrics/regression';
import { NOT_SCORED } from '../posts/notes';
import { countLabel, NO_LABEL, type QuestionInfo } from '../questions/question';
import { SARCASM, YES } from '../questions/task-questions';
import type { PostTable } from '../table/table';
import { contentTerms } from '../text/terms';

/** From a larger draw come only posts at the very edge, which hide where the model is sure and wrong. */
const POOL_SIZE = { drawn: 1000, uncertain: 300, labelled: 600 };
/** These members are quick, and unlike each other. Only sentiment has members. */
const COMMITTEE = ['lexicon', 'nb', 'svm', 'cnn-lstm'] as const;
const WEIGHTS = { disagreement: 0.3, similarity: 1, rarity: 0.4, sarcasm: 1.5 };

function cosineSimilarity(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared / Math.sqrt(a.size * b.size) || 0;
}

/** By how much the label leads the next likeliest one. With several labels a post, that differs in the least sure class. */
function marginOf({ isMultiLabel }: QuestionInfo, probabilities: number[]): number {
  if (isMultiLabel) return Math.min(...probabilities.map((probability) => Math.abs(2 * probability - 1)));
  const [best, next = 0] = probabilities.toSorted((a, b) => b - a);
  return best - next;
}

/** For each class, 1 for the one with the fewest labels, and less for the others. */
function raritiesOf(sizes: readonly number[]): number[] {
  const fewest = Math.min(...sizes);
  return sizes.map((size) => (fewest + 1) / (size + 1));
}

/** `offered` are rows that wait in the queue already. */
export async function chooseInformativeRows(
  table: PostTable,
  question: string,
  scoring: Pick<ScoringService, 'score'>,
  count: number,
  offered: readonly Row[] = [],
): Promise<Row[]> {
  const labels = table.labels(question);
  const known = [...keepRows(table.rows, (row) => labels.annotations(row).length > 0), ...offered];
  const taken = new Set(known.map((row) => labels.answerRow(row)));
  const open = keepRows(
    table.rows,
    (row) => labels.answerRow(row) === row && !taken.has(row) && labels.modelLabel(row) !== NO_LABEL,
  );
  // A post that is offered counts for the classes that it probably has.
  const sizes = labels.question.classes.map(() => 0);
  const expect = (probabilities: readonly number[] = []): void => {
    for (const [c, probability] of probabilities.entries()) sizes[c] += probability;
  };
  const seeksRare = labels.question.codes !== undefined;
  for (const row of seeksRare ? known : []) {
    const decision = labels.decision(row);
    if (typeof decision === 'number') countLabel(labels.question, decision, sizes);
    else if (labels.annotations(row).length === 0) expect(labels.probabilities(row));
  }
  let rarities = raritiesOf(sizes);
  const rarityOf = (probabilities: number[]): number =>
    seeksRare ? WEIGHTS.rarity * dotProduct(probabilities, rarities) : 0;
  // Sarcasm is where sentiment is sure and wrong, so it counts as uncertainty once that question has been asked.
  const sarcasm =
    labels === table.sentiment ? table.asked.find((asked) => asked.question.id === SARCASM.id) : undefined;
  const sarcasmOf = (row: Row): number =>
    sarcasm?.label(row) === YES ? WEIGHTS.sarcasm * (sarcasm.probabilities(row)?.[YES] ?? 1) : 0;
  const random = seededRandom(known.length);
  const uncertain = [...keepRows(open, () => random() * open.length < POOL_SIZE.drawn)]
    .map((row) => {
      const probabilities = labels.probabilities(row) as number[];
      const uncertainty = 1 - marginOf(labels.question, probabilities) + sarcasmOf(row);
      return { row, label: labels.modelLabel(row), probabilities, uncertainty, rarity: rarityOf(probabilities) };
    })
    .sort((a, b) => b.uncertainty + b.rarity - (a.uncertainty + a.rarity))
    .slice(0, POOL_SIZE.uncertain);
  if (uncertain.length === 0) return [];
  const texts = uncertain.map(({ row }) => table.text(row));
  const labelled = evenSample(known, POOL_SIZE.labelled).map((row) => new Set(contentTerms(table.text(row))));
  const committee = labels === table.sentiment ? COMMITTEE : [];
  const votes = await Promise.all(committee.map((member) => scoring.score(member, texts)));
  const pool = uncertain.map(({ row, label, probabilities, uncertainty }, at) => {
    // The committee reads only English, and a member with no vote does not dissent.
    const dissents = votes.filter(
      ({ probabilities, notes }) => !(notes[at] & NOT_SCORED) && topClass(probabilities, at * CLASSES.length) !== label,
    ).length;
    const terms = new Set(contentTerms(texts[at]));
    const similarity = Math.max(0, ...labelled.map((other) => cosineSimilarity(terms, other)));
    const informativeness = uncertainty + (WEIGHTS.disagreement * dissents) / COMMITTEE.length;
    return { row, probabilities, terms, similarity, informativeness };
  });
  const scoreOf = ({ informativeness, probabilities, similarity }: (typeof pool)[0]): number =>
    informativeness + rarityOf(probabilities) - WEIGHTS.similarity * similarity ** 2;
  const chosen: Row[] = [];
  while (chosen.length < count && pool.length > 0) {
    const [best] = pool.splice(pool.indexOf(pool.reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a))), 1);
    chosen.push(best.row);
    expect(best.probabilities);
    rarities = raritiesOf(sizes);
    for (const other of pool) other.similarity = Math.max(other.similarity, cosineSimilarity(other.terms, best.terms));
  }
  return chosen;
}
