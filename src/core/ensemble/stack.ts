import { CLASSES, topClass } from '../basics/sentiment';
import { likeliestClass } from '../metrics/classification';
import type { Combiner } from '../metrics/combiner';
import { softmaxInPlace } from '../metrics/softmax';
import type { Member, Stack } from './members';

/** `models/ensemble.json`. */
export interface EnsembleFile {
  version: string;
  combiners: Record<Member | Stack, Combiner>;
  voteSharpness: number;
  /** A stage settles a post whose best class leads the next by this much probability. */
  margins: Record<Exclude<Stack, 'last'>, number>;
}

/** The majority's class always wins. The members' mean probability, worth under one vote, breaks ties. */
export function vote(
  members: readonly Float32Array[],
  sharpness: number,
  classCount: number = CLASSES.length,
): Float32Array {
  const tally = new Float32Array(members[0].length);
  for (let at = 0; at < tally.length; at += classCount) {
    for (const member of members) {
      tally[at + likeliestClass(member, at, classCount)] += sharpness;
      for (let c = 0; c < classCount; c++) tally[at + c] += (sharpness * member[at + c]) / members.length;
    }
    softmaxInPlace(tally.subarray(at, at + classCount));
  }
  return tally;
}

export function margin(probabilities: ArrayLike<number>, at: number): number {
  const top = topClass(probabilities, at);
  return probabilities[at + top] - Math.max(probabilities[at + ((top + 1) % 3)], probabilities[at + ((top + 2) % 3)]);
}
