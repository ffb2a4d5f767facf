/** One colour for each class, the same on every screen. */
import type { CSSProperties } from 'react';
import { classColour } from '../../core/questions/class-colour';
import { hasSentimentClasses, type QuestionInfo } from '../../core/questions/question';

/** Black or white, whichever has more contrast with a `#rrggbb` colour by WCAG's formula. */
function textColourOn(colour: string): string {
  const [red, green, blue] = [1, 3, 5]
    .map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? '#000' : '#fff';
}

export { classColour };

/** Props that set `--tone` and `--on-tone` for an element. With no class they leave the element plain. */
export function toneOf(
  question: QuestionInfo,
  classIndex: number | undefined,
  className = '',
): { className: string; style?: CSSProperties } {
  if (classIndex === undefined) return { className };
  if (hasSentimentClasses(question)) return { className: `${className} ${question.classes[classIndex]}` };
  const style = {
    '--tone': classColour(question, classIndex),
    '--on-tone': textColourOn(classColour(question, classIndex)),
  };
  return { className, style: style as CSSProperties };
}
