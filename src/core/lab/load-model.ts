/** Opens a lab model's file. */

import { InputError } from '../basics/errors';
import type { ModelSet } from '../ensemble/model-set';
import type { OtherModel } from '../models/other-model';
import type { ClassNames } from './dataset';
import { loadAlignment } from './encoding-alignment';
import { readLabModel } from './file';
import { predictorOf } from './model';
import { usesFeature } from './recipe';
import { explainLoadFailure, loadResources } from './resources';
import { splitEncodings } from './samples';

export interface LabPredictor {
  classes: ClassNames;
  /** Gives a probability for each class of a text. */
  predict(texts: string[]): Promise<Float32Array>;
}

export async function loadLabPredictor(bytes: Uint8Array, models: ModelSet): Promise<LabPredictor> {
  const model = readLabModel(bytes);
  const align = usesFeature(model.recipe, 'bert') ? await loadAlignment(model.release, models.platform) : undefined;
  const predictSamples = await predictorOf(model, await loadResources(model.recipe, models));
  async function predict(texts: string[]): Promise<Float32Array> {
    const encodings = align && splitEncodings(await explainLoadFailure('BERT', models.bertEncodings(texts))).map(align);
    const probabilities = await predictSamples({ texts, encodings });
    if (!probabilities.every(Number.isFinite)) throw new InputError('its scores are not numbers');
    return probabilities;
  }
  return { classes: model.classes, predict };
}

/** The same model, in the form that scores a project. */
export async function loadLabModel(bytes: Uint8Array, models: ModelSet): Promise<OtherModel> {
  const { classes, predict } = await loadLabPredictor(bytes, models);
  const usedClasses = [...classes.keys()].filter((c) => classes[c] !== null);
  const classify: OtherModel['classify'] = async (texts) => {
    const probabilities = await predict(texts);
    return texts.map((_, at) => ({
      probabilities: usedClasses.map((c) => probabilities[at * classes.length + c]),
      partial: false,
    }));
  };
  await classify(['A first sentence to try.']);
  return { labels: usedClasses.map((c) => classes[c] as string), classify };
}
