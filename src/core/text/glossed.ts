/**
 * A post as a pretrained model reads it: with emoji as words, because such models have hardly seen any. An emoji's
 * official name often misleads (a skull means laughter), so these model-written glosses say how it is used. An emoji
 * with no gloss carries no tone and is dropped.
 */
import { STRETCHED } from './emphasis';
import { MAX_CHARACTERS } from './encoder';
import { prepareText, stepsWithout } from './steps';
import type { WordList } from './word-list';

const GLOSSES: Record<string, string> = {
  'love it!': '😍🥰😻🤩💖💗💓💞💕💘💝🫶😘😚😙💋',
  'love!': '❤🧡💛💚💙💜🤍🤎🩷🩵💟',
  ':)': '🙂☺😇😌😺🌞🌈🌹🌸💐✨🌟😉😋😜😝😛🤪😎🤠🤭🖤😗',
  'so happy :)': '😀😃😄😁😊😸🤗',
  'yay!': '🎉🥳🎊🙌🥂🍾💃🕺🎈',
  'awesome!': '🔥💯💪🏆🤘🤙🤟',
  'nice!': '👍👌👏✌🤝',
  'yum!': '🤤',
  aww: '🥹🥺',
  hopefully: '🤞',
  lol: '😂😅😹💀☠',
  haha: '🤣😆',
  wow: '😮😯😲🤯😳',
  omg: '😱',
  hmm: '🤔🧐🤨',
  meh: '😐😶🤷🥱',
  yikes: '😬🥴🫠🙃😵🫣',
  '*crying*': '😭',
  ':/': '😕🫤🥲😓',
  ':(': '🙁☹😟😥😿😦😧😪🤕🤒🥀',
  'so sad :(': '😢😞😔💔',
  ugh: '😩😫😣😖😑😤🤦',
  'ugh, annoying': '🙄😒',
  'so scared': '😨😰',
  'so angry!': '😠😡🤬👿😾💢',
  'disgusting!': '🤮🤢💩',
  'this sucks': '👎',
  'screw you': '🖕',
  'what a clown': '🤡',
};
export const GLOSS_OF: ReadonlyMap<string, string> = new Map(
  Object.entries(GLOSSES).flatMap(([gloss, emoji]) => [...emoji].map((symbol) => [symbol, gloss] as const)),
);

const ENGLISH_STEPS = stepsWithout('capitals');
/** These steps would strip accents, or read other languages' words as English ones. */
const ANY_LANGUAGE_STEPS = stepsWithout('styled', 'elongation', 'slang', 'capitals');

function glossEmoji(prepared: string): string {
  const said = new Set<string>();
  return prepared
    .replace(/\p{Extended_Pictographic}/gu, (emoji) => {
      const gloss = GLOSS_OF.get(emoji) ?? '';
      if (said.has(gloss)) return '';
      said.add(gloss);
      return gloss;
    })
    .replace(/([!?.])\1{3,}/g, '$1$1$1')
    .replace(/\s+/g, ' ')
    .trim();
}

export function glossedEnglish(text: string, words: WordList): string {
  const prepared = prepareText(text.slice(0, MAX_CHARACTERS), words, ENGLISH_STEPS);
  return glossEmoji(prepared.replaceAll(` ${STRETCHED}`, '').replace(/(?:@user )+/g, '@user '));
}

/** Shouted and stretched words would break into many rare pieces, so they take their plain form. */
export function glossedInAnyLanguage(text: string): string {
  return glossEmoji(
    prepareText(text.slice(0, MAX_CHARACTERS), new Map(), ANY_LANGUAGE_STEPS)
      .replace(/@user|\bRT\b|\bhttps?\b|#/g, ' ')
      .replace(/\p{Lu}{4,}/gu, (word) => word.toLowerCase())
      .replace(/(\p{L})\1{2,}/gu, '$1$1'),
  );
}
