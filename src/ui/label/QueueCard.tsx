import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { count } from '../../core/basics/format';
import { describeAnswer, MAX_LENGTH, type WorkQueue } from '../../core/questions/annotation';
import { type QuestionInfo, toggleClass } from '../../core/questions/question';
import { useSession } from '../stores/session';
import { useVersion } from '../stores/use-query';
import { Blurrable } from '../widgets/Blurrable';
import { Button } from '../widgets/Button';
import { AnnotationList } from '../workspace/AnnotationList';
import { Picture } from '../workspace/Picture';
import { AnswerButtons, classKeys } from './AnswerButtons';
import { QueueFeed } from './queue-feed';

const EMPTY: Record<WorkQueue, string> = {
  random: 'Every post in the queue is checked.',
  teach: 'No scored post is left to label.',
  batch: 'Nothing of a batch is left for you. Hand one out, or export your labels.',
  settle: 'No disagreement is left. They come from merging other people’s labels.',
};

/** It needs a new `key` for each question, list of classes and queue. */
export function QueueCard({ question, queue }: { question: QuestionInfo; queue: WorkQueue }): ReactNode {
  const [feed] = useState(() => new QueueFeed(question, queue));
  const { posts, undoable, isLoading } = useStore(feed.store);
  const post = posts.at(0);
  const last = undoable.at(-1);
  const version = useVersion('labels');
  const batches = useSession(({ state }) => state?.project?.labelling.batches.length);
  const card = useRef<HTMLElement>(null);
  const noteBox = useRef<HTMLInputElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: any label or batch may change which posts wait
  useEffect(() => void feed.refresh(), [feed, version, batches]);

  function chooseClass(classIndex: number): void {
    if (question.isMultiLabel) feed.edit(({ ticked }) => ({ ticked: toggleClass(ticked, classIndex) }));
    else void feed.answer(classIndex);
  }
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const target = event.target as Element;
      if (event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
      // The header's list of questions keeps the focus after a choice, and must not hold back the keys.
      if (target.closest('input, textarea, dialog, .labelling select')) return;
      const key = event.key.toUpperCase();
      const classIndex = classKeys(question).indexOf(key);
      // On any other button, Enter presses that button.
      const isDone =
        key === 'ENTER' && question.isMultiLabel && !target.closest('a, summary, select, button:not(.classes *)');
      if (classIndex >= 0) {
        chooseClass(classIndex);
        if (question.isMultiLabel) card.current?.focus({ preventScroll: true });
      } else if (isDone) void feed.answer();
      else if (key === 'I') void feed.answer('irrelevant');
      else if (key === 'S') void feed.answer('skipped');
      else if (key === 'U') void feed.undo();
      else if (key === 'N') noteBox.current?.focus();
      else return;
      event.preventDefault();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
  return (
    <>
      <section
        ref={card}
        className="card"
        aria-label="Post to label"
        aria-live="polite"
        aria-busy={isLoading}
        tabIndex={0}
      >
        {post ? (
          <>
            <p className="quiet">
              Row {count(post.row)}
              {post.wasSkipped && ', which you skipped'}
            </p>
            {post.subject && <h2>Toward {post.subject}</h2>}
            <Blurrable post={post}>
              <blockquote dir="auto">{post.text}</blockquote>
              {post.hasPicture && <Picture key={post.handle} handle={post.handle} />}
            </Blurrable>
            <AnnotationList annotations={post.annotations} />
          </>
        ) : (
          <p className="empty">{isLoading ? 'Choosing posts…' : EMPTY[queue]}</p>
        )}
      </section>
      <AnswerButtons
        question={question}
        ticked={post?.ticked ?? 0}
        isDisabled={!post}
        onClass={chooseClass}
        onAnswer={(answer) => feed.answer(answer)}
      />
      <div className="field">
        <input
          ref={noteBox}
          className="spacer"
          aria-label="Note"
          placeholder="A note on this post (N, then Enter)"
          maxLength={MAX_LENGTH.note}
          disabled={!post}
          value={post?.note ?? ''}
          onChange={({ target }) => feed.edit(() => ({ note: target.value }))}
          onKeyDown={({ key, currentTarget }) => (key === 'Enter' || key === 'Escape') && currentTarget.blur()}
        />
        <span className="quiet">
          {last && `Last: row ${count(last.post.row)}, ${describeAnswer(question, last.answer)}`}
        </span>
        <Button disabled={!last} aria-keyshortcuts="U" run={() => feed.undo()}>
          <kbd aria-hidden>U</kbd> Undo
        </Button>
      </div>
    </>
  );
}
