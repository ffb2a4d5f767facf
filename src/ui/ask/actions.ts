import { counted } from '../../core/basics/format';
import type { QuestionInfo } from '../../core/questions/question';
import { askToConfirm } from '../stores/confirmation';
import { engine } from '../stores/session';

/** Resolves to whether the question may go. It asks first where people's labels would go with it. */
export async function mayDropQuestion({ id, title }: Pick<QuestionInfo, 'id' | 'title'>): Promise<boolean> {
  const labelled = await engine.queries.questions.labelled(id);
  return (
    labelled === 0 ||
    askToConfirm({
      title: `Remove “${title}”?`,
      consequences: [`People's labels of ${counted(labelled, 'post')} go with it. Undo brings them back.`],
      action: 'Remove it',
    })
  );
}

export async function confirmAndRemove(question: Pick<QuestionInfo, 'id' | 'title'>): Promise<void> {
  if (await mayDropQuestion(question)) await engine.asking.remove(question.id);
}
