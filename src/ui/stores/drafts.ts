/** What a person has entered for a post in a queue and not yet given. It outlives a change of screen and a reload. */
import type { Handle, Label } from '../../core/basics/identifiers';
import type { WorkQueue } from '../../core/questions/annotation';
import { classesIn, classNamed, labelOfClasses, type QuestionInfo } from '../../core/questions/question';
import { recall, remember } from './remembered';

export interface Draft {
  note: string;
  /** The classes that are ticked, where a post may have several. */
  ticked: Label;
}

/** It names the ticked classes, because codes may be merged or removed while it waits. */
interface StoredDraft {
  note: string;
  classes?: string[];
}

/** By question and queue, and then by post. */
type ProjectDrafts = Record<string, Record<Handle, StoredDraft> | undefined>;

/** Where storage is blocked or full, these still outlive a change of screen. */
const inMemory = new Map<string, Record<Handle, StoredDraft>>();

/** For a project that is deleted. */
export const forgetDrafts = (project: string): void => remember(`drafts.${project}`, undefined);

/** The drafts of one queue. Each belongs to its post, and so never passes to another. */
export class Drafts {
  private readonly storageKey: string;
  private readonly queueKey: string;
  private readonly byHandle: Record<Handle, StoredDraft>;

  constructor(
    project: string | undefined,
    private readonly question: QuestionInfo,
    queue: WorkQueue,
  ) {
    this.storageKey = `drafts.${project}`;
    this.queueKey = `${question.id} ${queue}`;
    const key = `${project} ${this.queueKey}`;
    this.byHandle = inMemory.get(key) ?? this.stored()[this.queueKey] ?? {};
    inMemory.set(key, this.byHandle);
  }

  /** The posts whose drafts are not empty. */
  get handles(): Handle[] {
    return Object.entries(this.byHandle).flatMap(([handle, { note, classes }]) =>
      note || classes?.length ? +handle : [],
    );
  }

  get(handle: Handle): Draft | undefined {
    const stored = this.byHandle[handle];
    if (!stored) return undefined;
    const { question } = this;
    const indexes = (stored.classes ?? []).map((name) => classNamed(question, name)).filter((at) => at >= 0);
    return { note: stored.note, ticked: question.isMultiLabel ? labelOfClasses(question, indexes) : 0 };
  }

  set(handle: Handle, { note, ticked }: Draft): void {
    const { question } = this;
    const classes = question.isMultiLabel ? classesIn(question, ticked).map((at) => question.classes[at]) : undefined;
    this.byHandle[handle] = { note, classes };
    this.store();
  }

  delete(handle: Handle): void {
    if (!this.get(handle)) return;
    delete this.byHandle[handle];
    this.store();
  }

  private stored(): ProjectDrafts {
    return JSON.parse(recall(this.storageKey) ?? '{}');
  }

  private store(): void {
    remember(this.storageKey, JSON.stringify({ ...this.stored(), [this.queueKey]: this.byHandle }));
  }
}
