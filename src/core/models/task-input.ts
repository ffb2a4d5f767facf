/** How the task encoder reads a post, alone or with a target. The recipe shares this. */
import type { Tokenizer } from '@huggingface/tokenizers';
import { MAX_PIECES } from '../text/encoder';
import { glossedEnglish } from '../text/glossed';
import type { WordList } from '../text/word-list';
import type { PieceSequence } from './pooled-encoder';

const MAX_TARGET_PIECES = 16;
/** The ids of [CLS] and [SEP] in MiniLM's vocabulary. */
const START = 101;
const END = 102;

/** Handles are masked, but one that begins with the target's name is a mention of it. */
function unmaskHandles(text: string, name: string): string {
  const handleStart = name.replace(/\W/g, '').toLowerCase();
  return text.replace(/@(\w+)/g, (handle, user: string) =>
    handleStart && user.toLowerCase().startsWith(handleStart) ? `${name} ${user.slice(handleStart.length)}` : handle,
  );
}

/** The target is the second segment, and so is each mention of it in the post. */
export function taskInput(tokenizer: Tokenizer, words: WordList, text: string, target?: string): PieceSequence {
  const piecesOf = (part: string): number[] =>
    tokenizer.encode(glossedEnglish(part, words), { add_special_tokens: false }).ids;
  const name = target?.trim().replace(/^@/, '') ?? '';
  const mention = piecesOf(name).slice(0, MAX_TARGET_PIECES);
  const tail = target === undefined ? [] : [...mention, END];
  const post = [START, ...piecesOf(unmaskHandles(text, name)).slice(0, MAX_PIECES - tail.length), END];
  const segments = post.map(() => 0);
  for (let start = 1; start < post.length; start++) {
    if (mention.every((piece, offset) => post[start + offset] === piece))
      segments.fill(1, start, start + mention.length);
  }
  return { ids: [...post, ...tail], segments: [...segments, ...tail.map(() => 1)] };
}
