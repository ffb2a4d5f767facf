/** The models that load on demand, as a question's model sees them. They may run in other threads. */
export interface Encoders {
  /** `ENCODING_SIZE` numbers a text, of unit length; NaN for a text that has no embedding. */
  embed(texts: string[]): Promise<Float32Array>;
  /** For each text, a probability for each of `TASK_LABELS`. */
  taskLabels(texts: string[]): Promise<Float32Array>;
  /** For each post, the probabilities of `TOWARD_CLASSES`. */
  toward(posts: { text: string; target: string }[]): Promise<Float32Array>;
}
