/** From a language as a file names it, such as `en-GB`, `eng`, `English` or `["en"]`, to its ISO 639-1 code. */

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const MAX_CACHED = 1000;
const cache = new Map<string, string | undefined>();
let codes: Map<string, string> | undefined;

/** `Intl` replaces old codes, such as X's `in` and `iw`, and those of three letters. It alone spells Tagalog `fil`. */
const canonical = (code: string): string => new Intl.Locale(code).language?.replace(/^fil$/, 'tl');

/** Each code by itself and by its language's English name. */
function codesByName(): Map<string, string> {
  const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  const table = new Map<string, string>();
  for (const code of LETTERS.flatMap((first) => LETTERS.map((second) => first + second))) {
    const name = names.of(code);
    if (name && canonical(code) === code) table.set(code, code).set(name.toLowerCase(), code);
  }
  return table;
}

function lookUp(cell: string): string | undefined {
  const word = /[a-z]+/.exec(cell.toLowerCase())?.[0] ?? '';
  // R writes a missing value as NA, which is also the code of Nauruan.
  if (word.length < 2 || cell === 'NA') return undefined;
  codes ??= codesByName();
  return codes.get(word) ?? (word.length <= 3 ? codes.get(canonical(word)) : undefined);
}

/** Undefined for an empty cell, and for codes such as `und` and `zxx` that mean no language. */
export function languageCodeOf(cell: string): string | undefined {
  if (!cache.has(cell)) {
    if (cache.size >= MAX_CACHED) cache.clear();
    cache.set(cell, lookUp(cell));
  }
  return cache.get(cell);
}

/** A code's two letters as one 16-bit number, so that a column of languages is a typed array. 0 is no language. */
export const packLanguage = (code: string | undefined): number =>
  code ? (code.charCodeAt(0) << 8) | code.charCodeAt(1) : 0;

export const unpackLanguage = (packed: number): string | undefined =>
  packed ? String.fromCharCode(packed >> 8, packed & 255) : undefined;

export const languageName = (code: string): string =>
  new Intl.DisplayNames('en', { type: 'language' }).of(code) ?? code;
