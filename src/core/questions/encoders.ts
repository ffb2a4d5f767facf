/** The models that load on demand, as a question's model sees them. They may run in other threads. */
export interface Encoders {
  /**
   * `ENCODING_SIZE` numbers a text, of unit length; NaN for a text that has no embedding.
   * Texts in other languages go to the multilingual model or, with `isEnglishOnly`, get none.
   */
  embed(texts: string[], isEnglishOnly?: boolean): Promise<Float32Array>;
  /** Each post's language; see `packLanguage`. `declared` is its cell of the file's language column. */
  languages(posts: { text: string; declared: string }[]): Promise<Float32Array>;
  /** For each text, its `NOTE` flags and a probability for each of `TASK_LABELS`. `notedAnswerAt` reads them. */
  taskLabels(texts: string[]): Promise<Float32Array>;
  /** For each post, its `NOTE` flags and the probabilities of `TOWARD_CLASSES`. */
  toward(posts: { text: string; target: string }[]): Promise<Float32Array>;
}
