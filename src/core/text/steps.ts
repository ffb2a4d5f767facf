import { decodeHTMLStrict } from 'entities/decode';
import { emoticonsToEmoji, separateComparisons, separateEmoji } from './emoji';
import { markCapitals, shortenElongation } from './emphasis';
import { repairGarbled } from './garbled';
import { splitHashtags } from './hashtags';
import { expandSlang } from './slang';
import { plainLetters } from './styled';
import type { WordList } from './word-list';

export const HANDLE = '@user';
/** Runs that need no step to say what they are. */
export const BARE_LINK = /^https?:\/\/[\w./-]*$/;
export const BARE_HANDLE = /^@\w+$/;

export const runsOf = (text: string): string[] => separateComparisons(text).split(/[ \t\r\n]+/);

/**
 * One rewrite of a run of text between spaces. A step never sees its neighbours, so a run's result can be
 * remembered, which is where the first pass gets its speed.
 */
export interface TextStep {
  readonly id: string;
  /** A cheap test that fails only where `apply` would change nothing. */
  readonly when: RegExp;
  apply(text: string, words: WordList): string;
}

export const LINK =
  /https?:\/\S*|\bhttps?:?\.{3}|\bwww\.\S+|\b(?:pic\.twitter\.com|pic\.x\.com|t\.co|bit\.ly|youtu\.be)\/\S*/gi;
const MENTION = /(?<!\w)\.?@\w+(?:[.@][\w-]+(?=[.@]\w)|\.(?:social|com|org|net)\b)*(?::(?![()D]))?/g;

/** In the order in which they run. Every shipped model is trained with all of them on. */
export const TEXT_STEPS = [
  { id: 'entities', when: /&/, apply: (text) => decodeHTMLStrict(text) },
  { id: 'garbled', when: /[^ -~]|[\\<]/, apply: repairGarbled },
  { id: 'styled', when: /[^ -~]|`/, apply: plainLetters },
  { id: 'links', when: /[/.]/, apply: (text) => text.replace(LINK, ' ') },
  { id: 'handles', when: /@/, apply: (text) => text.replace(MENTION, ` ${HANDLE} `) },
  { id: 'emoticons', when: /[:;=<>^_]|[xX]D|[-T]\./, apply: emoticonsToEmoji },
  { id: 'emoji', when: /[^ -~]/, apply: separateEmoji },
  { id: 'hashtags', when: /#/, apply: splitHashtags },
  { id: 'elongation', when: /([a-z])\1\1/i, apply: shortenElongation },
  { id: 'slang', when: /\w/, apply: expandSlang },
  { id: 'capitals', when: /[^a-z]/, apply: markCapitals },
] as const satisfies readonly TextStep[];

export type TextStepId = (typeof TEXT_STEPS)[number]['id'];

export function stepsWithout(...off: TextStepId[]): TextStep[] {
  return TEXT_STEPS.filter((step) => !off.includes(step.id));
}

export function prepareRun(run: string, words: WordList, steps: readonly TextStep[]): string {
  let text = run;
  for (let at = 0; at < steps.length; at++) if (steps[at].when.test(text)) text = steps[at].apply(text, words);
  return text;
}

/** The whole post after `steps`, as text. The models read it through `Encoder`. */
export function prepareText(text: string, words: WordList, steps: readonly TextStep[] = TEXT_STEPS): string {
  const runs = runsOf(text).map((run) => prepareRun(run, words, steps));
  return runs.join(' ').replace(/\s+/g, ' ').trim();
}
