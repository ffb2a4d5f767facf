/**
 * The share of the posts called "possibly sarcastic" that are, as `npm run bench:encoders -- tasks` measures it. `natural`
 * is on iSarcasmEval's test set, of which a seventh is sarcastic, and `balanced` on TweetEval's, of which two fifths are.
 */
export const SARCASM_PRECISION = { natural: 0.28, balanced: 0.65 };
