/** Looks closely at one text or one picture. */
import { proxyMarker } from 'comlink';
import type { Handle } from '../core/basics/identifiers';
import { type Influence, influencesIn } from '../core/ensemble/influence';
import type { BuiltInModelId } from '../core/ensemble/members';
import type { MemberVotes } from '../core/ensemble/scorer';
import { NOTE } from '../core/posts/notes';
import type { PictureCorrection } from '../core/posts/picture-analysis';
import type { LearntCorrection } from '../core/questions/resolve';
import { correctPicture } from '../core/session/picture-correction';
import { glossedInAnyLanguage } from '../core/text/glossed';
import type { Backends } from './backends';
import type { OpenProject } from './open-project';

export class Inspector {
  readonly [proxyMarker] = true;

  constructor(
    private readonly shown: OpenProject,
    private readonly backends: Backends,
  ) {}

  private get correction(): LearntCorrection | undefined {
    return this.shown.current?.project.table.sentiment.correction;
  }

  private declaredLanguage(handle: Handle | undefined): string {
    const posts = this.shown.current?.project.table.posts;
    const row = handle === undefined ? undefined : posts?.rowOf(handle);
    return posts && row !== undefined ? posts.declaredLanguage(row) : '';
  }

  /** Opening a post never starts the download of the multilingual model. */
  private get usesMultilingual(): boolean {
    return this.shown.current?.project.table.sentiment.models.some(({ model }) => model === 'multilingual') ?? false;
  }

  /** Undefined for a text that is not scored. */
  private async probabilities(
    model: BuiltInModelId,
    texts: string[],
    declared = '',
  ): Promise<(number[] | undefined)[]> {
    const languages = texts.map(() => declared);
    const scores = await this.backends.runNeural((api) => api.score(model, texts, undefined, languages), true);
    return texts.map((_, at) => {
      const probabilities = [...scores.probabilities.subarray(at * 3, at * 3 + 3)];
      return Number.isNaN(probabilities[0]) ? undefined : probabilities;
    });
  }

  /**
   * Every member's vote or, outside English, the multilingual model's. `adapted` is that of what the open project has
   * learnt, on top of the last vote. `handle` names the post that the text is from.
   */
  async votes(text: string, handle?: Handle): Promise<MemberVotes & { adapted?: number[] }> {
    const declared = this.declaredLanguage(handle);
    const reading = await this.backends.runNeural((api) => api.explain(text, declared), true);
    if (reading.isOtherLanguage && this.usesMultilingual) {
      const [probabilities = []] = await this.probabilities('multilingual', [text]);
      reading.votes = [{ model: 'multilingual', probabilities }];
      reading.prepared = glossedInAnyLanguage(text);
    }
    const last = reading.votes.at(-1)?.probabilities;
    return { ...reading, adapted: last && this.correction?.(text, last) };
  }

  async words(text: string, handle?: Handle): Promise<Influence[]> {
    const declared = this.declaredLanguage(handle);
    const { notes } = await this.backends.runOnWasm((api) => api.score('lexicon', [text], undefined, [declared]), true);
    const model = notes[0] === NOTE.notEnglish && this.usesMultilingual ? 'multilingual' : 'last';
    return influencesIn(text, async (variants) =>
      (await this.probabilities(model, variants, declared)).map(
        (probabilities, at) => probabilities && (this.correction?.(variants[at], probabilities) ?? probabilities),
      ),
    );
  }

  /** Resolves to whether it is stored. */
  correct(handle: Handle, correction: PictureCorrection): Promise<boolean> {
    const { session } = this.shown;
    return session.edit(() => correctPicture(session.project, session.routing, handle, correction));
  }
}
