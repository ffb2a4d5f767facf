import { LANGUAGE } from './language';
import type { Question } from './question';
import { SENTIMENT } from './sentiment';
import { EMOTION, OFFENSIVE, SARCASM } from './task-questions';

/** Every question that a project can be asked. docs/architecture.md shows how to add one. */
export const QUESTIONS: readonly Question[] = [SENTIMENT, EMOTION, SARCASM, OFFENSIVE, LANGUAGE];
