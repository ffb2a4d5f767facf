/** Writes the task encoder's posts as word pieces. Run it after `export_pooled.py sentence`, whose tokenizer it uses. */
import { readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import { seededRandom, shuffleInPlace } from '../src/core/basics/random';
import { classIndex } from '../src/core/basics/sentiment';
import { taskInput } from '../src/core/models/task-input';
import { EMOTIONS, TOWARD_CLASSES } from '../src/core/questions/task-outputs';
import { counterfactual } from './counterfactual';
import { type Example, modelPath, pickFrom, readSet, writeWork } from './data';
import { WORD_LIST } from './teacher-text';
import { writtenPosts } from './written-posts';

/** A post teaches only the heads that it has a label for. */
interface TaskPost {
  text: string;
  target?: string;
  emotions?: number[];
  sarcasm?: number;
  offensive?: number;
  toward?: number;
}

const VALIDATION_TARGETS = 400;

const tokenizer = new Tokenizer(JSON.parse(readFileSync(modelPath('sentence/tokenizer.json'), 'utf8')), {});
const random = seededRandom(7);
const shuffled = (name: string): Example[] => shuffleInPlace(readSet(name), random);

const withEmotions = ({ text, labels }: Example): TaskPost => ({
  text,
  emotions: EMOTIONS.map((emotion) => Number((labels as string[]).includes(emotion))),
});
const withSarcasm = ({ text, label }: Example): TaskPost => ({ text, sarcasm: Number(!label?.startsWith('not_')) });
const withOffence = ({ text, label }: Example): TaskPost => ({ text, offensive: Number(label === 'offensive') });
const withTarget = ({ text, target, label }: Example): TaskPost => ({
  text: text.replaceAll('-LRB-', '(').replaceAll('-RRB-', ')'),
  target: target as string,
  toward: classIndex(label),
});

/** The emotion and irony sets were found by keyword, so they lack posts that have neither. */
const neutralPosts = (name: string, count: number): TaskPost[] =>
  shuffled(name)
    .filter(({ label }) => label === 'neutral')
    .slice(0, count)
    .map(({ text }) => ({ text, emotions: EMOTIONS.map(() => 0), sarcasm: 0 }));

function emotionPosts(): TaskPost[] {
  const posts = readSet('semeval-emotions/train').map(withEmotions);
  const neutral = ['goemotions', 'tweeteval-sentiment', 'financial-news'].flatMap((set) =>
    neutralPosts(`${set}/train`, 500),
  );
  return [...posts, ...posts.slice(0, posts.length / 2), ...neutral];
}

function sarcasmPosts(): TaskPost[] {
  const irony = readSet('tweeteval-irony/train').map(withSarcasm);
  const intended = shuffled('isarcasm/train').map(withSarcasm);
  const sincere = intended.filter(({ sarcasm }) => !sarcasm).slice(0, 1000);
  return [...irony, ...irony, ...intended.filter(({ sarcasm }) => sarcasm), ...sincere];
}

/** Groups are swapped, and harmless mentions added, so that naming a group cannot make a post offensive. */
function offencePosts(): TaskPost[] {
  const harmless = writtenPosts().filter(
    ({ kind, label, heldOut }) => kind === 'groups' && label !== 'negative' && !heldOut,
  );
  return [
    ...readSet('tweeteval-offensive/train').map((post) =>
      withOffence({ ...post, text: counterfactual(post.text, random) }),
    ),
    ...shuffleInPlace(harmless, random)
      .slice(0, 2000)
      .map(({ text }) => ({ text, offensive: 0 })),
  ];
}

const mentions = (text: string, target = ''): boolean =>
  target
    .toLowerCase()
    .split(/\W+/)
    .some((word) => word.length > 2 && text.toLowerCase().includes(word));

/** Pairs a post with another post's target. */
function unmentionedTargets(posts: TaskPost[]): TaskPost[] {
  const toward = TOWARD_CLASSES.indexOf('not mentioned');
  return Array.from({ length: 1300 }, () => ({
    text: pickFrom(posts, random).text,
    target: pickFrom(posts, random).target,
    toward,
  })).filter(({ text, target }) => !mentions(text, target));
}

/** Joins two short posts whose targets differ in sentiment, and asks about each target. */
function opposedTargets(posts: TaskPost[]): TaskPost[] {
  const short = posts.filter(({ text }) => text.length < 75);
  return Array.from({ length: 1000 }, () => [pickFrom(short, random), pickFrom(short, random)])
    .filter(([a, b]) => a.toward !== b.toward && !mentions(a.text, b.target) && !mentions(b.text, a.target))
    .flatMap((pair) => {
      const text = pair.map((post) => post.text).join(pickFrom([' ', '. ', ' but ', ', and ', ' while '], random));
      return pair.map((post) => ({ ...post, text }));
    });
}

const acl14 = shuffled('acl14-targets/train').map(withTarget);

function targetPosts(): TaskPost[] {
  const topics = shuffled('semeval-targets/train').map(withTarget);
  const labelled = [
    ...acl14.slice(VALIDATION_TARGETS),
    ...readSet('news-targets/train').map(withTarget),
    ...[0, 1, 2].flatMap((label) => topics.filter(({ toward }) => toward === label).slice(0, 1200)),
    ...shuffled('review-aspects/train').slice(0, 1500).map(withTarget),
  ];
  return [...labelled, ...unmentionedTargets(labelled), ...opposedTargets(labelled)];
}

const encode = ({ text, target, ...labels }: TaskPost): object => ({
  ...taskInput(tokenizer, WORD_LIST, text, target),
  ...labels,
});

writeWork('task-train.jsonl', [...emotionPosts(), ...sarcasmPosts(), ...offencePosts(), ...targetPosts()].map(encode));
writeWork(
  'task-val.jsonl',
  Object.entries({
    emotions: readSet('semeval-emotions/val').map(withEmotions),
    irony: readSet('tweeteval-irony/val').map(withSarcasm),
    offensive: readSet('tweeteval-offensive/val').map(withOffence),
    acl14: acl14.slice(0, VALIDATION_TARGETS),
    news: readSet('news-targets/val').map(withTarget),
  }).flatMap(([set, posts]) => posts.map((post) => ({ set, ...encode(post) }))),
);
