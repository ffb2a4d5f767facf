/** Hashed letter n-grams. One linear model tells English from other languages by them, and another their sentiment. */
export const LETTER_FEATURE_COUNT = 2 ** 15;
const LONGEST_NGRAM = 5;
const MAX_WORDS = 40;
const LIST_OF_NAMES = /(?:\p{Lu}\p{Ll}+ ){1,2}\p{Lu}\p{Ll}+(?:,(?: \p{Lu}\p{Ll}+){2,3})+/gu;

/** Links, handles, hashtags, codes and lists of names say little about a post's language, so they are left out. */
export function proseOf(text: string): string {
  return text
    .slice(0, 400)
    .normalize()
    .replace(LIST_OF_NAMES, ' ')
    .replace(/\bhttps?\b\S*|[@#$&][\p{L}\w]+|\S*\d\S*|\b(?:RT|via)\b|\b(\w)\1{2,}\b/gu, ' ')
    .replace(/(.)\1{2,}/g, '$1');
}

export function letterFeatures(prose: string, width = LETTER_FEATURE_COUNT): number[] {
  const features: number[] = [];
  for (const word of (prose.toLowerCase().match(/\p{L}+/gu) ?? []).slice(0, MAX_WORDS)) {
    const padded = ` ${word} `;
    for (let start = 0; start <= word.length; start++) {
      let hash = 0;
      for (let end = start; end < Math.min(padded.length, start + LONGEST_NGRAM); end++) {
        hash = Math.imul(hash ^ padded.charCodeAt(end), 0x9e3779b1);
        hash ^= hash >>> 15;
        if (end > 0) features.push((hash >>> 8) % width);
      }
    }
  }
  return features;
}
