/** What the page can do with a project's saved queries. */
import { proxyMarker } from 'comlink';
import { keepRows } from '../core/basics/lists';
import { SAVED_QUERIES_ID, type SavedQuery } from '../core/query/saved-query';
import { hasClass } from '../core/questions/question';
import { removingQuery, savingQuery } from '../core/session/saving-queries';
import type { OpenProject } from './open-project';

export class SavedQueryControls {
  readonly [proxyMarker] = true;

  constructor(private readonly shown: OpenProject) {}

  async save(query: SavedQuery, replacing?: string): Promise<void> {
    const { session } = this.shown;
    await session.edit(() => savingQuery(session.project.table, query, replacing));
  }

  async remove(name: string): Promise<void> {
    const { session } = this.shown;
    await session.edit(() => removingQuery(session.project.table, name));
  }

  /** How many posts have people's labels that removing this query would change. */
  labelledPosts(name: string): number {
    const { table } = this.shown.session.project;
    const labels = table.labels(SAVED_QUERIES_ID);
    const { question } = labels;
    const classIndex = question.classes.indexOf(name);
    const isChanged = (answer: number | string): boolean =>
      question.classes.length === 1 || (typeof answer === 'number' && hasClass(question, answer, classIndex));
    return keepRows(table.rows, (row) => labels.annotations(row).some(({ answer }) => isChanged(answer))).length;
  }
}
