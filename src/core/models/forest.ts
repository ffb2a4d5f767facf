import { CLASSES } from '../basics/sentiment';
import type { FeatureRows } from './rows';
import type { Tensors } from './tensors';

/**
 * Trees in one list of nodes. A post that lacks a node's n-gram goes to the next node, and one that has it skips
 * `jumps` nodes. In a leaf the jump is 0, and `tests` holds three class shares, a byte each. Where there are more
 * classes, the nodes after the leaf hold the rest.
 */
export interface Forest extends Tensors {
  roots: Int32Array;
  tests: Int32Array;
  jumps: Uint16Array | Int32Array;
}

/** Checks that every walk ends at a leaf. */
export function isSoundForest({ roots, tests, jumps }: Tensors): boolean {
  const isNode = (node: number): boolean => Number.isInteger(node) && node >= 0 && node < jumps.length;
  return (
    Boolean(roots && jumps) &&
    tests?.length === jumps.length &&
    roots.every(isNode) &&
    jumps.every((jump, node) => jump >= 0 && isNode(node + jump))
  );
}

export function forestScorer(
  tensors: Tensors,
  width: number,
  classCount: number = CLASSES.length,
): (rows: FeatureRows) => Float32Array {
  const { roots, tests, jumps } = tensors as Forest;
  const present = new Uint8Array(width);
  return ({ starts, features }) => {
    const scores = new Float32Array((starts.length - 1) * classCount);
    for (let row = 0; row < starts.length - 1; row++) {
      for (let i = starts[row]; i < starts[row + 1]; i++) present[features[i]] = 1;
      for (let node of roots) {
        while (jumps[node] !== 0) node += present[tests[node]] ? jumps[node] : 1;
        for (let c = 0; c < classCount; c++)
          scores[row * classCount + c] += (tests[node + Math.trunc(c / 3)] >> (8 * (c % 3))) & 255;
      }
      for (let i = starts[row]; i < starts[row + 1]; i++) present[features[i]] = 0;
    }
    return scores.map((sum) => Math.log((sum + 1) / (255 * roots.length)));
  };
}
