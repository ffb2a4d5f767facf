/**
 * Model-written posts, labelled by construction, for what the labelled sets are too old or too plain to teach.
 * Each file in `written/` holds one kind, a pattern a line, under its label in square brackets. In a pattern,
 * `{slot}` stands for an entry of `slots.txt`, and `(a|b)` for either text.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { seededRandom } from '../src/core/basics/random';
import { fingerprintOf, heldOutFingerprints } from './barred-texts';
import { FIRST_NAMES, GROUP_ADJECTIVES, IDENTITIES } from './counterfactual';
import { pickFrom } from './data';

export interface WrittenPost {
  text: string;
  kind: string;
  label: string;
  /** Class probabilities to learn. */
  target: number[];
  /** No model learns from this post, so it can measure them. */
  heldOut: boolean;
}

/** A miss is far likelier to be one class off than two. */
const TARGETS: Record<string, number[]> = {
  negative: [0.88, 0.1, 0.02],
  neutral: [0.06, 0.88, 0.06],
  positive: [0.02, 0.1, 0.88],
  'not negative': [0.07, 0.43, 0.5],
};
/** How many posts a pattern gives: some for itself, and more for each choice in it and each entry of its slots. */
const POSTS = { perPattern: 8, perChoice: 10, perEntry: 0.15 };
/** Plain praise must outnumber the sarcasm that borrows its words, so its patterns give this many times more. */
const KIND_WEIGHTS: Record<string, number> = { plain: 3 };
const HELD_OUT = 'held out, ';
const CHOICE = /\{(\w+)\}|\(([^()]*\|(?:[^()]|(?<=:)\()*)\)/g;

const FOLDER = join(import.meta.dirname, 'written');
const linesOf = (file: string): string[] => readFileSync(join(FOLDER, file), 'utf8').split('\n').filter(Boolean);

const SLOTS: Record<string, string[]> = {
  ...Object.fromEntries(
    linesOf('slots.txt').map((line) => [line.split(':')[0], line.replace(/^\w+: /, '').split('|')]),
  ),
  name: FIRST_NAMES,
  group: GROUP_ADJECTIVES,
  believer: [...IDENTITIES.faith, ...IDENTITIES.clergy, 'jew'].map((word) => `a ${word}`),
  believers: IDENTITIES.believers,
  faith: IDENTITIES.faith,
  religion: IDENTITIES.religion,
  clergy: IDENTITIES.clergy,
  sacred: IDENTITIES.sacred,
  country: IDENTITIES.country,
};

function fill(pattern: string, random: () => number): string {
  return pattern.replace(CHOICE, (_whole, slot?: string, texts = '') =>
    fill(pickFrom(slot ? SLOTS[slot] : texts.split('|'), random), random),
  );
}

/** Handles and final stops come and go in every class, so that neither can stand for a label. */
function vary(text: string, random: () => number): string {
  const ended = /[a-z]$/i.test(text) && random() < 0.35 ? `${text}.` : text;
  const addressed = !ended.includes('@user') && random() < 0.2 ? `@user ${ended}` : ended;
  return addressed.replace(/\ba(?= [aeio])/g, 'an');
}

function postsFrom(pattern: string, weight: number, random: () => number): string[] {
  const length = [...pattern.matchAll(CHOICE)].reduce(
    (sum, [, slot]) => sum + POSTS.perChoice + (SLOTS[slot]?.length ?? 0) * POSTS.perEntry,
    POSTS.perPattern,
  );
  return Array.from({ length: length * weight }, () => vary(fill(pattern, random), random));
}

export function writtenPosts(): WrittenPost[] {
  const random = seededRandom(3);
  const posts = new Map<string, WrittenPost>();
  for (const file of readdirSync(FOLDER).filter((name) => name !== 'slots.txt')) {
    const kind = basename(file, '.txt');
    let heading = '';
    for (const line of linesOf(file)) {
      if (line.startsWith('[')) {
        heading = line.slice(1, -1);
        continue;
      }
      const heldOut = heading.startsWith(HELD_OUT);
      const label = heading.replace(HELD_OUT, '');
      for (const text of heldOut ? [line] : postsFrom(line, KIND_WEIGHTS[kind] ?? 1, random))
        if (!posts.get(text)?.heldOut) posts.set(text, { text, kind, label, target: TARGETS[label], heldOut });
    }
  }
  // A short pattern can give a held-out sentence by chance. Posts of emoji alone have no letters to compare.
  const barred = heldOutFingerprints();
  for (const { text, heldOut } of posts.values()) if (heldOut) barred.add(fingerprintOf(text));
  return [...posts.values()].filter(
    ({ text, heldOut }) => heldOut || !fingerprintOf(text) || !barred.has(fingerprintOf(text)),
  );
}
