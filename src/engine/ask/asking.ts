/** Every way to ask, stop and remove a question, and to name targets. */

import { proxyMarker } from 'comlink';
import type { Handle } from '../../core/basics/identifiers';
import { defineTarget, targetsAmong } from '../../core/definitions/target';
import { editAliases, removeQuestion, setTargetColumn } from '../../core/session/question-edits';
import type { Target } from '../../core/text/mentions';
import type { Backends } from '../backends';
import type { OpenProject } from '../open-project';
import { type Offence, OffenceCheck } from './offence-check';

export class Asking {
  readonly [proxyMarker] = true;
  private readonly offenceCheck: OffenceCheck;

  constructor(
    private readonly shown: OpenProject,
    backends: Backends,
  ) {
    this.offenceCheck = new OffenceCheck((texts) => backends.runNeural((api) => api.taskLabels(texts), true));
  }

  /** Starts a question, goes on with one that was stopped, or tries again after a failure. */
  ask(question: string): void {
    this.shown.session.ask(question);
  }

  stop(question: string): void {
    this.shown.session.stopAnswering(question);
  }

  remove(question: string): Promise<boolean> {
    const { session } = this.shown;
    return session.edit(() => removeQuestion(session.project, question));
  }

  /** Resolves to the id of its question. */
  async addTarget(target: Target): Promise<string> {
    const { session } = this.shown;
    let id = '';
    await session.edit(() => {
      const definition = defineTarget(target, targetsAmong(session.project.table.questions));
      id = definition.id;
      return { title: `the target ${definition.name}`, changes: [{ kind: 'question', id, definition }] };
    });
    return id;
  }

  setAliases(question: string, aliases: string[]): Promise<boolean> {
    const { session } = this.shown;
    return session.edit(() => editAliases(session.project, question, aliases));
  }

  setTargetColumn(column: string): Promise<boolean> {
    const { session } = this.shown;
    return session.edit(() => setTargetColumn(session.project, column));
  }

  /** `handle` is given for a post of the open project. */
  async offence(text: string, handle?: Handle): Promise<Offence> {
    return this.offenceCheck.check(text, this.shown.current?.project.table, handle);
  }
}
