/** Makes, changes and deletes codebooks in the user's name. Whatever would lose a label asks first. */
import { counted } from '../../core/basics/format';
import type { CodebookDraft } from '../../core/codebook/draft';
import type { GivenFile } from '../../engine/client';
import { download } from '../download';
import { askToConfirm } from '../stores/confirmation';
import { engine, openProjectState, showProblem, useSession } from '../stores/session';
import { showQuestion } from '../stores/view';

/** The engine's report of a new question may come after its reply, and a view cannot name a question before that. */
export function showNewQuestion(id: string): Promise<void> {
  return new Promise((resolve) => {
    const unsubscribe = useSession.subscribe(showIfKnown);
    function showIfKnown(): void {
      if (!openProjectState()?.questions.some((question) => question.id === id)) return;
      unsubscribe();
      showQuestion(id);
      resolve();
    }
    showIfKnown();
  });
}

export async function openCodebookFile(file: GivenFile): Promise<void> {
  if (!openProjectState())
    return showProblem('This is a codebook. Open the posts that it is to code, and then drop it again.');
  await showNewQuestion(await engine.codebooks.open(file));
}

/** Resolves to whether the change was made. */
export async function saveChanges(id: string, draft: CodebookDraft): Promise<boolean> {
  const posts = await engine.codebooks.postsLosingLabels(id, draft);
  const request = {
    title: `Take labels from ${counted(posts, 'post')}?`,
    consequences: [
      `People gave ${counted(posts, 'post')} a code that you have removed, or a number of codes that a post can no longer have. Merging a code into another keeps its labels. You can undo this.`,
    ],
    action: 'Change the codebook',
  };
  if (posts > 0 && !(await askToConfirm(request))) return false;
  await engine.codebooks.change(id, draft);
  return true;
}

/** Resolves to whether it was deleted. */
export async function deleteIfConfirmed(id: string, title: string): Promise<boolean> {
  const posts = await engine.codebooks.postsLosingLabels(id);
  const isConfirmed = await askToConfirm({
    title: `Delete the codebook “${title}”?`,
    consequences: [`Its model goes with it, and people's codes of ${counted(posts, 'post')}. You can undo this.`],
    action: 'Delete the codebook',
  });
  if (isConfirmed) await engine.codebooks.delete(id);
  return isConfirmed;
}

export const saveCodebookFile = (id: string, title: string, isLearnt: boolean): Promise<void> =>
  download('.moodline-codebook', engine.codebooks.file(id, isLearnt), title);
