/** The classes of a codebook, which the user defines. */

export interface Code {
  name: string;
  /** It tells people what the code covers, and the model starts from it. */
  description: string;
  /** One of `CLASS_KEYS`. */
  key: string;
  /** As `#rrggbb`. */
  colour: string;
  /** What it and the codes that were merged into it were called, so that labels files from that time still merge. */
  formerNames: string[];
}

export const CODE_COUNT = { min: 2, max: 30 };
export const MAX_CODE_LENGTH = { name: 80, description: 500 };

/** One for each class, in order. I, S, N and U have other jobs. */
export const CLASS_KEYS = [...'1234567890ABCDEFGHJKLMOPQRTVWXYZ'];

/** The first seven are Okabe and Ito's, which people with any common colour blindness can tell apart. */
export const CLASS_COLOURS = [
  ...['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#f0e442', '#8856c7', '#8c6d31', '#999999'],
  ...['#b2254f', '#99cc44', '#17becf', '#ff9da7', '#5254a3', '#5c7a1f', '#c5b0d5', '#e7cb94', '#aa4499', '#2a7f80'],
  ...['#e15759', '#a1d9b4', '#6b8ecf', '#b5a300', '#8c564b', '#e377ff', '#5f6b78', '#ff8c42', '#2ca02c', '#b8d4f0'],
];

/** Names that differ only in letter case or spacing are the same code. */
export const foldedName = (name: string): string => name.trim().replace(/\s+/g, ' ').toLowerCase();

/** It takes the first key and the first colour that none of `others` has. */
export function newCode(name: string, others: readonly Pick<Code, 'key' | 'colour'>[], description = ''): Code {
  const key = CLASS_KEYS.find((free) => others.every((other) => other.key !== free));
  const colour = CLASS_COLOURS.find((free) => others.every((other) => other.colour !== free));
  return { name, description, key: key ?? CLASS_KEYS[0], colour: colour ?? CLASS_COLOURS[0], formerNames: [] };
}

export const newCodes = (names: readonly string[]): Code[] =>
  names.map((name, at) => ({ ...newCode(name, []), key: CLASS_KEYS[at], colour: CLASS_COLOURS[at] }));

/** Says why these codes cannot be a codebook, or gives undefined. */
export function faultOfCodes(codes: readonly Pick<Code, 'name' | 'key'>[]): string | undefined {
  if (codes.length < CODE_COUNT.min || codes.length > CODE_COUNT.max)
    return `A codebook has ${CODE_COUNT.min} to ${CODE_COUNT.max} codes.`;
  for (const [at, { name, key }] of codes.entries()) {
    if (name.trim() === '') return `Code ${at + 1} needs a name.`;
    if (name.length > MAX_CODE_LENGTH.name)
      return `The name of code ${at + 1} is longer than ${MAX_CODE_LENGTH.name} characters.`;
    const earlier = codes.slice(0, at);
    if (earlier.some((other) => foldedName(other.name) === foldedName(name)))
      return `Two codes are called “${name.trim()}”. Rename one, or merge them.`;
    if (earlier.some((other) => other.key === key)) return `Two codes have the key ${key}.`;
  }
  return undefined;
}
