import { loadOnce } from '../basics/memoize';
import type { Bert } from '../models/bert';
import { Batch, type Classifier } from '../models/classifier';
import { FEATURE_COUNT } from '../models/features';
import { forestScorer } from '../models/forest';
import { lexicon } from '../models/lexicon';
import { linearScorer } from '../models/linear';
import type { Platform } from '../models/platform';
import { readTensors, type Tensors } from '../models/tensors';
import { Encoder } from '../text/encoder';
import { Vocabulary } from '../text/vocabulary';
import { indexLines } from '../text/word-list';
import { checkKnownAnswers } from './known-answers';
import type { Member } from './members';

/** Loads each model when it is first needed, and uses it only if it gives its known answers. */
export class ModelSet {
  private readonly members = new Map<Member, () => Promise<Classifier>>();

  /** Only the training recipe turns `isChecked` off, for new weights whose answers are not yet recorded. */
  constructor(
    readonly platform: Platform,
    private readonly options = { isChecked: true },
  ) {}

  readonly encoder = loadOnce(async () => {
    const text = async (name: string): Promise<string> =>
      new TextDecoder().decode(await this.platform.readModelFile(name));
    const [words, pieces] = await Promise.all([text('text/words.txt'), text('text/vocab.txt')]);
    return new Encoder(indexLines(words), new Vocabulary(pieces));
  });

  readonly multilingual = loadOnce(async () =>
    (await import('../models/multilingual')).loadMultilingualModel(this.platform),
  );

  /** Each member's raw scores. */
  async score(names: readonly Member[], batch: Batch): Promise<Float32Array[]> {
    const scores: Float32Array[] = [];
    for (const member of await Promise.all(names.map((name) => this.member(name))))
      scores.push(await member.score(batch));
    return scores;
  }

  /** Loads and checks members before any post needs them. */
  async preload(names: readonly Member[]): Promise<void> {
    for (const name of names) await this.member(name);
  }

  async bertEncodings(texts: readonly string[]): Promise<Float32Array> {
    const [encoder, bert] = await Promise.all([this.encoder(), this.member('bert')]);
    return (bert as Bert).encode(new Batch(texts.map((text) => encoder.encode(text))));
  }

  async unload(): Promise<void> {
    const loaded = [...this.members.values()];
    this.members.clear();
    for (const member of loaded) await (await member()).dispose?.();
  }

  private member(name: Member): Promise<Classifier> {
    const member = this.members.get(name) ?? loadOnce(() => this.loadChecked(name));
    this.members.set(name, member);
    return member();
  }

  private async loadChecked(name: Member): Promise<Classifier> {
    const [classifier, encoder] = await Promise.all([this.load(name), this.encoder()]);
    if (this.options.isChecked) await checkKnownAnswers(name, classifier, encoder);
    return classifier;
  }

  private async load(name: Member): Promise<Classifier> {
    const weights = async (): Promise<Tensors> => readTensors(await this.platform.readModelFile(`${name}.safetensors`));
    switch (name) {
      case 'lexicon':
        return lexicon;
      case 'bert':
        return (await import('../models/bert')).loadBert(...(await this.platform.prepareOnnx('bert')));
      case 'cnn-lstm': {
        await this.platform.startTensorFlow();
        return (await import('../models/cnn-lstm')).cnnLstmClassifier(await weights());
      }
      default: {
        const score = name === 'forest' ? forestScorer(await weights(), FEATURE_COUNT) : linearScorer(await weights());
        return { score: ({ features }) => score(features) };
      }
    }
  }
}
