/**
 * A codebook's classifier: ridge regression on sentence embeddings, which starts from the embeddings of the codes' names.
 * Ridge regression gives each example's leave-one-out answer in closed form, so the model is tested as it is learnt.
 * docs/codebooks.md describes the method, and the sets on which these constants were chosen.
 */
import type { Label } from '../basics/identifiers';
import { mean, sum } from '../basics/lists';
import { dotProduct } from '../metrics/regression';
import { softmaxInPlace } from '../metrics/softmax';
import { ENCODING_SIZE } from '../models/bert-batch';
import { hasClass, type QuestionInfo } from '../questions/question';
import { dotAt, NormalEquations } from './ridge';

/** A code has a weight for each number of an embedding, and a bias. */
export const CODE_WEIGHTS = ENCODING_SIZE + 1;
const RIDGE = 2;
/** An example's weight is its code's size to this power, so that rare codes are not drowned. */
const BALANCE = -0.75;
/** Names count for `max`, and for less where the labels show that they mislead, as "A" and "B" would. */
const NAME_WEIGHT = { max: 1.3, gain: 2, damping: 0.5 };
/** With several codes a post, a code is given from a score that rises with its share of the examples. */
const THRESHOLD = { min: 0.2, perShare: 0.7, max: 0.5 };
/** Scores times this are logits. With few codes, the scores lie further apart. */
const sharpnessOf = ({ classes, isMultiLabel }: QuestionInfo): number =>
  isMultiLabel ? 11 : Math.min(11, classes.length + 3);
const EXAMPLES_PER_PAUSE = 200;

export interface CodeExample {
  embedding: Float32Array;
  /** One for each copy of the post that has a label. */
  labels: Label[];
}

export interface CodeFit {
  /** `CODE_WEIGHTS` for each code, which give its logit. */
  weights: Float64Array;
  /** For each example, its probabilities under a fit that leaves it out. */
  heldOut: number[][];
}

/** An example's scores under a fit that leaves it out, in two parts, and its terms in the regression for the names' weight. */
interface LeftOut {
  byLabels: number[];
  byNames: number[];
  agreement: number;
  spread: number;
}

function nameWeightOf(agreement: number, spread: number): number {
  const { max, gain, damping } = NAME_WEIGHT;
  return Math.max(0, Math.min(max, (gain * agreement + damping * max) / (spread + damping)));
}

const activate = ({ isMultiLabel }: QuestionInfo, logits: number[]): number[] =>
  isMultiLabel ? logits.map((logit) => 1 / (1 + Math.exp(-logit))) : softmaxInPlace(logits);

function withBias(embedding: Float32Array, into = new Float64Array(CODE_WEIGHTS)): Float64Array {
  into.set(embedding);
  into[ENCODING_SIZE] = 1;
  return into;
}

export function codePredictor(question: QuestionInfo, weights: Float64Array): (embedding: Float32Array) => number[] {
  const input = new Float64Array(CODE_WEIGHTS);
  return (embedding) => {
    withBias(embedding, input);
    return activate(
      question,
      question.classes.map((_, c) => dotAt(weights, c * CODE_WEIGHTS, input)),
    );
  };
}

/** How each name differs from the others. A name with no embedding says nothing. */
function nameDirections(names: readonly (Float32Array | undefined)[]): Float64Array[] {
  const known = names.filter((name) => name !== undefined);
  const centre = Array.from({ length: ENCODING_SIZE }, (_, i) => mean(known.map((name) => name[i])));
  return names.map((name) =>
    new Float64Array(CODE_WEIGHTS).map((_, i) => (name && i < ENCODING_SIZE ? name[i] - centre[i] : 0)),
  );
}

/** `names` has an embedding for each code. `pause` is awaited now and then, so it can let other work through. */
export async function fitCodes(
  question: QuestionInfo,
  names: readonly (Float32Array | undefined)[],
  examples: readonly CodeExample[],
  pause?: () => unknown,
): Promise<CodeFit> {
  const { classes, isMultiLabel } = question;
  const evenShare = 1 / classes.length;
  const inputs = examples.map(({ embedding }) => withBias(embedding));
  const targets = examples.map(({ labels }) =>
    classes.map((_, c) => mean(labels.map((label) => Number(hasClass(question, label, c))))),
  );
  const sizes = classes.map((_, c) => sum(targets.map((target) => target[c])));
  const rarities = targets.map((target) =>
    isMultiLabel ? 1 : sum(target.map((share, c) => share * (sizes[c] + 1) ** BALANCE)),
  );
  const meanRarity = mean(rarities);
  const sampleWeights = rarities.map((rarity) => rarity / meanRarity);

  const equations = new NormalEquations(CODE_WEIGHTS, RIDGE);
  const moments = classes.map(() => new Float64Array(CODE_WEIGHTS));
  for (const [at, input] of inputs.entries()) {
    equations.add(input, sampleWeights[at]);
    for (const [c, moment] of moments.entries()) {
      const scale = sampleWeights[at] * (targets[at][c] - evenShare);
      for (let i = 0; i < CODE_WEIGHTS; i++) moment[i] += scale * input[i];
    }
    if ((at + 1) % EXAMPLES_PER_PAUSE === 0) await pause?.();
  }
  equations.factorise();
  // The solution is linear in the weight of the names, so the labels' part and the names' part are found apart.
  const fromLabels = moments.map((moment) => equations.solve(moment));
  const fromNames = nameDirections(names).map((direction) => equations.solve(direction).map((value) => value * RIDGE));

  const leftOut: LeftOut[] = [];
  for (const [at, input] of inputs.entries()) {
    const leverage = sampleWeights[at] * equations.quadraticForm(input);
    const centred = targets[at].map((share) => share - evenShare);
    const byLabels = centred.map((target, c) => (dotAt(fromLabels[c], 0, input) - leverage * target) / (1 - leverage));
    const byNames = fromNames.map((direction) => dotAt(direction, 0, input) / (1 - leverage));
    const errors = centred.map((target, c) => target - byLabels[c]);
    const agreement = sampleWeights[at] * dotProduct(errors, byNames);
    leftOut.push({ byLabels, byNames, agreement, spread: sampleWeights[at] * dotProduct(byNames, byNames) });
    if ((at + 1) % EXAMPLES_PER_PAUSE === 0) await pause?.();
  }
  const agreement = sum(leftOut.map((example) => example.agreement));
  const spread = sum(leftOut.map((example) => example.spread));
  const nameWeight = nameWeightOf(agreement, spread);

  const sharpness = sharpnessOf(question);
  function offsetOf(size: number, exampleCount: number): number {
    const share = (size + 1) / (exampleCount + classes.length);
    return isMultiLabel ? evenShare - Math.min(THRESHOLD.max, THRESHOLD.min + THRESHOLD.perShare * share) : 0;
  }
  const offsets = sizes.map((size) => offsetOf(size, examples.length));
  const weights = new Float64Array(classes.length * CODE_WEIGHTS);
  for (const c of classes.keys())
    for (let i = 0; i < CODE_WEIGHTS; i++)
      weights[c * CODE_WEIGHTS + i] =
        sharpness * (fromLabels[c][i] + nameWeight * fromNames[c][i] + (i === ENCODING_SIZE ? offsets[c] : 0));
  // An example has no say in the weight of the names or in the thresholds by which it is answered.
  const heldOut = leftOut.map((example, at) => {
    const weight = nameWeightOf(agreement - example.agreement, spread - example.spread);
    const scores = example.byLabels.map(
      (score, c) => score + weight * example.byNames[c] + offsetOf(sizes[c] - targets[at][c], examples.length - 1),
    );
    return activate(
      question,
      scores.map((score) => sharpness * score),
    );
  });
  return { weights, heldOut };
}
