import * as v from 'valibot';
import { wholeNumber } from '../basics/schemas';
import { ENCODING_SIZE } from '../models/bert-batch';
import { themeModel } from '../themes/assign';
import { MAX_THEMES, NO_THEMES, THEME_MODEL_FOLDER, THEME_QUESTION, type ThemesDefinition } from '../themes/definition';
import { definitionKind } from './kind';

const flag = v.optional(v.boolean());
const strings = v.array(v.string());
const vector = v.pipe(v.array(v.pipe(v.number(), v.minValue(-2), v.maxValue(2))), v.length(ENCODING_SIZE));

function isConsistent({ themes, cells, distilled }: ThemesDefinition): boolean {
  const fits = cells.every(
    ({ theme, splits = [] }, cell) => theme < themes.length && splits.every((parent) => parent < cell),
  );
  const hasWeights = !distilled || atob(distilled.weights).length === distilled.terms.split(' ').length * cells.length;
  return fits && hasWeights;
}

const SCHEMA = v.pipe(
  v.object({
    kind: v.literal('themes'),
    id: v.literal(THEME_QUESTION),
    themes: v.pipe(
      v.array(v.object({ name: v.string(), words: strings, isRenamed: flag, isHidden: flag, isNew: flag })),
      v.nonEmpty(),
      v.maxLength(MAX_THEMES),
    ),
    cells: v.pipe(
      v.array(
        v.object({ axis: vector, theme: wholeNumber, splits: v.optional(v.pipe(v.array(wholeNumber), v.nonEmpty())) }),
      ),
      v.nonEmpty(),
    ),
    mean: vector,
    searchTerms: strings,
    distilled: v.optional(
      v.object({ terms: v.string(), weights: v.string(), scale: v.pipe(v.number(), v.minValue(0), v.maxValue(1)) }),
    ),
    sampleSize: wholeNumber,
    sources: strings,
    searchedUpTo: wholeNumber,
    isEdited: flag,
  }),
  v.check((definition) => isConsistent(definition), 'its themes and their cells do not agree'),
);

export const THEMES_KIND = definitionKind<ThemesDefinition>('themes', SCHEMA, (definition) => ({
  ...NO_THEMES,
  classes: definition.themes.map(({ name }) => name),
  classKeywords: definition.themes.map(({ words }) => words),
  noAnswerReason: 'no words that the model reads',
  modelFiles: [`${THEME_MODEL_FOLDER}/`],
  model: themeModel(definition),
  hiddenClasses: [...definition.themes.keys()].filter((theme) => definition.themes[theme].isHidden),
  isBackground: true,
}));
