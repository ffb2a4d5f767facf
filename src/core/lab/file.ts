/** A lab model as one safetensors file. docs/lab.md describes the format. */
import * as v from 'valibot';
import { InputError } from '../basics/errors';
import { SELECTIONS } from '../learn/selection';
import { readTensors, type Tensors, tensorsAt, tensorsUnder, writeTensors } from '../models/tensors';
import { MAX_LAB_CLASSES } from './dataset';
import type { LabModel } from './model';
import { BALANCES, COMBINATIONS, FEATURE_NAMES, keysOf, LEARNER_NAMES, STEP_NAMES, WEIGHTINGS } from './recipe';

const FORMAT = 2;
export const MAX_LAB_MODEL_BYTES = 500_000_000;
/** A safetensors header follows 8 bytes of length, and `about` is the first tensor in every format. */
const SIGNATURE = { offset: 8, text: '{"about":{"dtype":"U8"' };

const ABOUT = v.object({
  format: v.number(),
  release: v.string(),
  classes: v.pipe(v.array(v.nullable(v.string())), v.minLength(3), v.maxLength(MAX_LAB_CLASSES)),
  terms: v.array(v.string()),
  recipe: v.object({
    steps: v.array(v.picklist(keysOf(STEP_NAMES))),
    features: v.array(v.picklist(keysOf(FEATURE_NAMES))),
    weighting: v.picklist(WEIGHTINGS),
    selection: v.optional(v.object({ method: v.picklist(SELECTIONS), terms: v.number() })),
    learners: v.pipe(
      v.array(v.picklist(keysOf(LEARNER_NAMES))),
      v.nonEmpty(),
      v.maxLength(keysOf(LEARNER_NAMES).length),
    ),
    combination: v.picklist(COMBINATIONS),
    balance: v.picklist(BALANCES),
    isPretrained: v.boolean(),
    seed: v.number(),
  }),
});

/** Reads only the first 30 bytes, so a file that passes may still be damaged. */
export async function isLabModelFile(file: Blob): Promise<boolean> {
  const { offset, text } = SIGNATURE;
  return (await file.slice(offset, offset + text.length).text()) === text;
}

export function writeLabModel(model: LabModel): Uint8Array<ArrayBuffer> {
  const { release, recipe, classes, vectorizer, members, stack } = model;
  const about = { format: FORMAT, release, classes, terms: vectorizer.terms, recipe };
  const parts = [
    tensorsAt('features', vectorizer.tensors),
    ...members.map((weights, at) => tensorsAt(at, weights)),
    stack && { stack },
  ];
  return writeTensors(Object.assign({ about: new TextEncoder().encode(JSON.stringify(about)) }, ...parts));
}

function parse(bytes: Uint8Array): { tensors: Tensors; about: unknown } {
  try {
    const tensors = readTensors(bytes);
    return { tensors, about: JSON.parse(new TextDecoder().decode(tensors.about as Uint8Array)) };
  } catch (cause) {
    throw new InputError('it is damaged, or not a model from the lab', { cause });
  }
}

/** Format 1 differs only in that it stored the IDF weights under the name `rarity`. */
const migrateFeatures = ({ rarity, ...tensors }: Tensors): Tensors => (rarity ? { idf: rarity, ...tensors } : tensors);

export function readLabModel(bytes: Uint8Array): LabModel {
  const { tensors, about } = parse(bytes);
  if (v.is(v.object({ format: v.pipe(v.number(), v.minValue(FORMAT + 1)) }), about))
    throw new InputError('a newer Moodline saved it');
  const { success, output } = v.safeParse(ABOUT, about);
  if (!success) throw new InputError('its description is damaged');
  const { recipe, classes, terms, release } = output;
  return {
    release,
    recipe,
    classes,
    vectorizer: { terms, tensors: migrateFeatures(tensorsUnder('features', tensors)) },
    members: recipe.learners.map((_, at) => tensorsUnder(at, tensors)),
    stack: tensors.stack as Float32Array | undefined,
  };
}
