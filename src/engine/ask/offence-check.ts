/** Asks "is it offensive?" of each post as the page is about to show it, ahead of all other work. */
import type { Handle } from '../../core/basics/identifiers';
import { NOTE } from '../../core/posts/notes';
import { NO_LABEL } from '../../core/questions/question';
import { notedAnswerAt, TASK_LABELS } from '../../core/questions/task-outputs';
import { OFFENSIVE, YES } from '../../core/questions/task-questions';
import type { PostTable } from '../../core/table/table';

/** A post is `unreadable` where the model cannot read its language or its characters. */
export type Offence = 'offensive' | 'harmless' | 'unreadable';

const MAX_REMEMBERED = 5000;

export class OffenceCheck {
  private readonly byText = new Map<string, Promise<Offence>>();
  private loading?: Promise<unknown>;

  constructor(private readonly taskLabels: (texts: string[]) => Promise<Float32Array>) {}

  /** The project's own label of a post comes first, since a person may have given it. */
  check(text: string, table?: PostTable, handle?: Handle): Offence | Promise<Offence> {
    const labels = table?.asked.find(({ question }) => question.id === OFFENSIVE.id);
    const row = handle === undefined ? undefined : table?.posts.rowOf(handle);
    const label = labels && row !== undefined ? labels.label(row) : NO_LABEL;
    if (label !== NO_LABEL) return label === YES ? 'offensive' : 'harmless';
    if (this.byText.size > MAX_REMEMBERED) this.byText.clear();
    const answer = this.byText.get(text) ?? this.askModel(text);
    this.byText.set(text, answer);
    return answer;
  }

  private async askModel(text: string): Promise<Offence> {
    try {
      // Every failed load costs a worker, so a screen of posts waits for one attempt.
      this.loading ??= this.taskLabels([]);
      await this.loading;
      const { notes, probabilities } = notedAnswerAt(await this.taskLabels([text]), 0, TASK_LABELS.length);
      if (!probabilities) return notes & NOTE.empty ? 'harmless' : 'unreadable';
      return probabilities[TASK_LABELS.indexOf('offensive')] >= 0.5 ? 'offensive' : 'harmless';
    } catch (error) {
      this.loading = undefined;
      this.byText.delete(text);
      throw error;
    }
  }
}
