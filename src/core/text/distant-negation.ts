/** Spots a negation that is too far from its word for any model but BERT. */
import type { Token } from './encoder';

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(' '));

/** A negator before one of these negates the clause that follows, as in "I wouldn't say that it was bad". */
const OPINION_VERBS = wordSet('think say call claim feel believe pretend');
const MAX_WORDS_TO_VERB = 4;
const CLAUSE_ENDS = wordSet('. ... , ! ;');

/** It negates something said elsewhere, as in "but it wasn't." and "I don't, to be honest, like it". */
function endsClause(tokens: readonly Token[], at: number): boolean {
  const next = tokens[at + 1];
  return at > 0 && (!next || next.kind === 'emoji' || CLAUSE_ENDS.has(next.text));
}

export function hasDistantNegation(tokens: readonly Token[]): boolean {
  for (let at = 0; at < tokens.length; at++) {
    if (!tokens[at].negates) continue;
    if (endsClause(tokens, at)) return true;
    for (let next = at + 1; next <= at + MAX_WORDS_TO_VERB && tokens[next]?.kind === 'word'; next++)
      if (OPINION_VERBS.has(tokens[next].text)) return true;
  }
  return false;
}
