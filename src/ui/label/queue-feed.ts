/** Keeps a few of a queue's posts in the page, so that the next one is there at once. The engine decides which they are. */
import { createStore } from 'zustand';
import type { Handle } from '../../core/basics/identifiers';
import type { Answer, WorkQueue } from '../../core/questions/annotation';
import type { QuestionInfo } from '../../core/questions/question';
import type { QueuedPost } from '../../engine/client';
import { useAnnotator } from '../stores/annotator';
import { type Draft, Drafts } from '../stores/drafts';
import { forgetAnswer } from '../stores/journal';
import { giveLabel } from '../stores/labels';
import { engine, openProjectState, showError } from '../stores/session';

const SIZE = { min: 8, max: 20 };

type DraftedPost = QueuedPost & Draft;

interface FeedState {
  /** The first is the one to label. */
  posts: DraftedPost[];
  /** The latest answers, as far as the page knows them, so that undoing is as quick as answering. The newest is last. */
  undoable: { post: DraftedPost; answer: Answer }[];
  isLoading: boolean;
}

export class QueueFeed {
  readonly store = createStore<FeedState>(() => ({ posts: [], undoable: [], isLoading: true }));
  private readonly project = openProjectState()?.id;
  private readonly question: string;
  private readonly drafts: Drafts;
  /** Posts whose answers the engine has not confirmed. */
  private readonly unconfirmed: Handle[] = [];
  /** Those, and all others that were answered since the latest request went out. Its reply may still list them. */
  private answered = new Set<Handle>();
  private readonly undos = { begun: 0, ended: 0, last: Promise.resolve() };
  /** Presses of Undo that wait for the engine. */
  private waitingUndos = 0;
  private lastLoad: Promise<void> = Promise.resolve();
  private nextLoad?: Promise<void>;

  constructor(
    question: QuestionInfo,
    private readonly queue: WorkQueue,
  ) {
    this.question = question.id;
    this.drafts = new Drafts(this.project, question, queue);
  }

  /** Resolves once the posts are as the engine had them at some time after this call. */
  refresh(): Promise<void> {
    this.nextLoad ??= this.lastLoad.then(() => {
      this.nextLoad = undefined;
      return this.load().catch(showError);
    });
    this.lastLoad = this.nextLoad;
    return this.nextLoad;
  }

  /** Changes the draft of the post in view. */
  edit(change: (draft: Draft) => Partial<Draft>): void {
    const [post, ...rest] = this.store.getState().posts;
    if (!post) return;
    const draft = { note: post.note, ticked: post.ticked, ...change(post) };
    this.drafts.set(post.handle, draft);
    this.store.setState({ posts: [{ ...post, ...draft }, ...rest] });
  }

  /** Without an answer, it gives the ticked classes. */
  async answer(given?: Answer): Promise<void> {
    const { posts, undoable } = this.store.getState();
    const [post, ...rest] = posts;
    // While an undo waits, the post in view is not the one that the person means.
    if (!post || this.waitingUndos > 0) return;
    const answer = given ?? post.ticked;
    this.unconfirmed.push(post.handle);
    this.answered.add(post.handle);
    this.drafts.delete(post.handle);
    this.store.setState({ posts: rest, undoable: [...undoable, { post, answer }], isLoading: rest.length === 0 });
    await giveLabel(this.question, post.handle, answer, this.queue, post.note).catch((error: unknown) => {
      showError(error);
      this.putBack(post);
    });
    this.unconfirmed.splice(this.unconfirmed.indexOf(post.handle), 1);
    await this.refresh();
  }

  async undo(): Promise<void> {
    const { undos, store } = this;
    // The answer before is known only once the engine has done the last undo.
    for (let awaited: unknown; store.getState().undoable.length === 0 && awaited !== undos.last; ) {
      awaited = undos.last;
      this.waitingUndos++;
      await awaited;
      this.waitingUndos--;
    }
    const last = store.getState().undoable.at(-1);
    if (!last) return;
    this.putBack(last.post);
    undos.begun++;
    undos.last = engine.labeller
      .undoInQueue(this.question, this.queue)
      .catch(showError)
      .then(() => {
        undos.ended++;
        return this.refresh();
      });
    forgetAnswer({ question: this.question, queue: this.queue, handle: last.post.handle });
  }

  private putBack(post: DraftedPost): void {
    this.drafts.set(post.handle, post);
    this.store.setState(({ posts, undoable }) => ({
      posts: [post, ...posts.filter(({ handle }) => handle !== post.handle)],
      undoable: undoable.filter((entry) => entry.post !== post),
    }));
  }

  private withDraft(post: QueuedPost): DraftedPost {
    const drafted = { ...post, ticked: 0, ...this.drafts.get(post.handle) };
    // The undo history holds the note of an undone answer only until the next edit. A skip keeps its own.
    if (post.note && !post.wasSkipped) this.drafts.set(post.handle, drafted);
    return drafted;
  }

  private async load(): Promise<void> {
    const { question, queue, store, undos } = this;
    if (openProjectState()?.id !== this.project) return;
    const { ended } = undos;
    this.answered = new Set(this.unconfirmed);
    const shown = store.getState().posts.map(({ handle }) => handle);
    const view = await engine.queries.labels.queue({
      question,
      queue,
      by: useAnnotator.getState().id,
      // Teaching would otherwise choose other posts after a reload, and leave a draft out of reach.
      offered: shown.length > 0 ? shown : this.drafts.handles,
      answered: [...this.answered],
      size: SIZE,
    });
    // A reply may be from before an undo that the page has shown already. That undo asks again when it ends.
    if (undos.begun > ended) return;
    const posts = view.posts.filter(({ handle }) => !this.answered.has(handle)).map((post) => this.withDraft(post));
    const isBehind = this.answered.size > 0;
    store.setState({ posts, isLoading: isBehind && posts.length === 0 });
    if (isBehind) return;
    const { last } = view;
    const ticked = typeof last?.answer === 'number' ? last.answer : 0;
    store.setState({ undoable: last ? [{ post: { ...last.post, ticked }, answer: last.answer }] : [] });
  }
}
