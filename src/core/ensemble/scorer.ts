import { combine } from '../metrics/combiner';
import { Batch } from '../models/classifier';
import { NOT_SCORED, NOTE } from '../posts/notes';
import type { Scores } from '../questions/answers';
import { applyDoubt } from './doubt';
import { type BuiltInModelId, type EnglishModelId, MEMBERS, membersOf } from './members';
import type { ModelSet } from './model-set';
import { type ScreenedPosts, screenPosts } from './screen-posts';
import { ENSEMBLE } from './shipped';
import { vote } from './stack';

/** Members' raw scores, three a text, in the order of `MEMBERS`. */
export type MemberScores = Float32Array[];

export interface ScoreBatch extends Scores {
  /** From the middle stack, so that the last one need not run its members again. */
  members?: MemberScores;
}

export interface MemberVotes {
  /** The post as the models read it. */
  prepared: string;
  /** It is for the multilingual model, so no member has voted. */
  isOtherLanguage?: boolean;
  /** Empty for a post that is not scored. */
  votes: { model: BuiltInModelId; probabilities: number[] }[];
}

function probabilitiesOf(model: EnglishModelId, raw: readonly Float32Array[]): Float32Array {
  if (model !== 'vote') return combine(ENSEMBLE.combiners[model], raw);
  return vote(
    MEMBERS.map((member, m) => probabilitiesOf(member, [raw[m]])),
    ENSEMBLE.voteSharpness,
  );
}

/** From text to calibrated probabilities: the one path that the page, the command line and the benchmarks share. */
export class Scorer {
  constructor(readonly models: ModelSet) {}

  /** `declared` has each text's cell of its file's language column. */
  async score(
    model: BuiltInModelId,
    texts: readonly string[],
    known: MemberScores = [],
    declared?: readonly string[],
  ): Promise<ScoreBatch> {
    if (model === 'multilingual') return (await this.models.multilingual()).sentiment(texts);
    const { posts, notes, languages } = await this.read(texts, declared);
    const kept = posts.filter((_, row) => !(notes[row] & NOT_SCORED));
    const raw = [...known, ...(await this.models.score(membersOf(model).slice(known.length), new Batch(kept)))];
    const result = probabilitiesOf(model, raw);
    if (result.some(Number.isNaN)) throw new Error('A model gave scores that are not numbers.');
    if (model === 'first' || model === 'middle') applyDoubt(model, result, raw, kept);
    const probabilities = new Float32Array(texts.length * 3).fill(Number.NaN);
    for (let row = 0, from = 0; row < texts.length; row++) {
      if (notes[row] & NOT_SCORED) continue;
      for (let c = 0; c < 3; c++) probabilities[row * 3 + c] = result[from++];
    }
    return {
      probabilities,
      notes,
      languages,
      members: model === 'middle' && kept.length === texts.length ? raw : undefined,
    };
  }

  async explain(text: string, declared = ''): Promise<MemberVotes> {
    const { posts, notes } = await this.read([text], [declared]);
    const prepared = posts[0].tokens.map((token) => token.text).join(' ');
    if (notes[0] & NOT_SCORED) return { prepared, votes: [], isOtherLanguage: notes[0] === NOTE.notEnglish };
    const raw = await this.models.score(MEMBERS, new Batch(posts));
    const votes = ([...MEMBERS, 'vote', 'last'] as const).map((model) => {
      const scores = membersOf(model).map((member) => raw[MEMBERS.indexOf(member)]);
      return { model, probabilities: [...probabilitiesOf(model, scores)] };
    });
    return { prepared, votes };
  }

  /** The notes say which posts the English models cannot score, and why. */
  async read(texts: readonly string[], declared?: readonly string[]): Promise<ScreenedPosts> {
    return screenPosts(await this.models.encoder(), texts, declared);
  }
}
