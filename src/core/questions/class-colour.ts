/** One colour for each class, the same on every screen and in the report. */
import type { QuestionInfo } from './question';

/** Okabe and Ito's colours, which people with any common colour blindness can tell apart. More classes repeat them. */
const PALETTE = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#f0e442'];

export const classColour = ({ id, classes }: QuestionInfo, classIndex: number): string =>
  id === 'sentiment' ? `var(--${classes[classIndex]})` : PALETTE[classIndex % PALETTE.length];
