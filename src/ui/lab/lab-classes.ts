import type { QuestionInfo } from '../../core/questions/question';
import { SENTIMENT } from '../../core/questions/sentiment';
import type { ClassNames } from '../../engine/client';

/** The question whose colours the lab's classes take. Up to three have those of sentiment. */
export const colourScheme = (classes: ClassNames): QuestionInfo =>
  classes.length > SENTIMENT.classes.length
    ? { id: 'lab', title: '', guideline: '', classes: classes.map((name) => name ?? '') }
    : SENTIMENT;
