/** One colour for each class, the same on every screen and in the report. */
import { CLASS_COLOURS } from './codes';
import { hasSentimentClasses, type QuestionInfo } from './question';

export function classColour(question: QuestionInfo, classIndex: number): string {
  const { classes, codes, classColours } = question;
  if (hasSentimentClasses(question)) return `var(--${classes[classIndex]})`;
  return codes?.[classIndex]?.colour ?? classColours?.[classIndex] ?? CLASS_COLOURS[classIndex % CLASS_COLOURS.length];
}
