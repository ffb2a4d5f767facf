/** Writes the multilingual model's posts: UMSAB's, and English ones with the English teacher's labels, to align the two. */
import { classIndex } from '../src/core/basics/sentiment';
import { glossedInAnyLanguage } from '../src/core/text/glossed';
import { readLabelled, readSet, readWork, writeWork } from './data';
import type { WrittenPost } from './written-posts';

const ENGLISH_POSTS = 10_000;
const WRITTEN_EVERY = 16;

const umsab = (split: string): object[] =>
  readSet(`umsab/${split}`).map(({ text, label, language }) => ({
    text: glossedInAnyLanguage(text),
    label: classIndex(label),
    language,
  }));

const english = [
  ...readLabelled()
    .filter(({ hint }) => !hint)
    .slice(0, ENGLISH_POSTS),
  ...readWork<WrittenPost>('written.jsonl').filter(({ heldOut }, row) => !heldOut && row % WRITTEN_EVERY === 0),
].map(({ text, target }) => ({ text: glossedInAnyLanguage(text), target }));

writeWork('multilingual-train.jsonl', [...umsab('train'), ...english]);
writeWork('multilingual-val.jsonl', umsab('val'));
