import file from '../../../models/multilingual.json' with { type: 'json' };
import type { Combiner } from '../metrics/combiner';

/** `training/fit-multilingual.ts` writes it. `version` is the hash of the weights. */
export const MULTILINGUAL: { version: string; combiner: Combiner } = file;
