/** What is settled about a text before any model of sentiment reads it. */
import { NOT_SCORED, NOTE } from '../posts/notes';
import type { EncodedPost, Encoder } from '../text/encoder';
import { detectEnglish, languageOf, looksEnglish } from '../text/language';
import { languageCodeOf, packLanguage } from '../text/language-codes';
import { screenContent } from '../text/screen';

export interface ScreenedPosts {
  posts: EncodedPost[];
  /** Flags from `NOTE`. */
  notes: Uint8Array;
  /** See `packLanguage`. */
  languages: Uint16Array;
}

/** `declared` has each text's cell of its file's language column. */
export async function screenPosts(
  encoder: Encoder,
  texts: readonly string[],
  declared: readonly string[] = [],
): Promise<ScreenedPosts> {
  const posts = texts.map((text) => encoder.encode(text));
  const notes = new Uint8Array(texts.length);
  const languages = new Uint16Array(texts.length);
  for (let row = 0; row < posts.length; row++) {
    notes[row] = screenContent(texts[row], posts[row]);
    if (notes[row] & NOT_SCORED) {
      languages[row] = packLanguage(languageCodeOf(declared[row] ?? ''));
      continue;
    }
    const isEnglish = looksEnglish(posts[row], declared[row]) ?? (await detectEnglish(texts[row], declared[row]));
    if (!isEnglish) notes[row] = NOTE.notEnglish;
    const language = languageOf(texts[row], posts[row], isEnglish, declared[row]);
    // Nearly every post is settled at once, and waiting for each would slow the first pass.
    languages[row] = packLanguage(language instanceof Promise ? await language : language);
  }
  return { posts, notes, languages };
}
