/** One colour for each class, the same on every screen. */
import type { CSSProperties } from 'react';
import { classColour } from '../../core/questions/class-colour';
import type { QuestionInfo } from '../../core/questions/question';

const TEXT_ON_PALETTE = ['#fff', '#000', '#000', '#000', '#000', '#000', '#000'];

export { classColour };

/** Props that set `--tone` and `--on-tone` for an element. With no class they leave the element plain. */
export function toneOf(
  question: QuestionInfo,
  classIndex: number | undefined,
  className = '',
): { className: string; style?: CSSProperties } {
  if (classIndex === undefined) return { className };
  if (question.id === 'sentiment') return { className: `${className} ${question.classes[classIndex]}` };
  const style = {
    '--tone': classColour(question, classIndex),
    '--on-tone': TEXT_ON_PALETTE[classIndex % TEXT_ON_PALETTE.length],
  };
  return { className, style: style as CSSProperties };
}
