/** One colour for each class, the same on every screen and in the report. */
import { CLASS_COLOURS } from './codes';
import type { QuestionInfo } from './question';

export const classColour = ({ id, classes, codes }: QuestionInfo, classIndex: number): string =>
  id === 'sentiment'
    ? `var(--${classes[classIndex]})`
    : (codes?.[classIndex]?.colour ?? CLASS_COLOURS[classIndex % CLASS_COLOURS.length]);
