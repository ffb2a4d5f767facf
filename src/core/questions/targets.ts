/** What the page, too, must know of the questions about targets. `core/definitions/target.ts` makes them. */

export const MAX_TARGETS = 6;
export const TARGET_LIMITS = { characters: 80, aliases: 20 };
/** Of the question for a column, and for the command's only target. */
export const TOWARD_ID = 'toward';

export const isNamedTarget = (questionId: string): boolean => questionId.startsWith(`${TOWARD_ID}_`);
