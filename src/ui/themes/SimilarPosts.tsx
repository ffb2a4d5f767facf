/** The posts that mean much the same as one post, and the way to take them out of every figure. */
import { type ReactNode, useCallback, useState } from 'react';
import { describeError } from '../../core/basics/errors';
import { count, counted } from '../../core/basics/format';
import { MIN_SIMILARITY } from '../../core/themes/definition';
import { engine } from '../stores/session';
import { useAnswer } from '../stores/use-query';
import { useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { Dialog } from '../widgets/Dialog';
import { QuotedPosts } from './QuotedPosts';
import './themes.css';

export default function SimilarPosts({ handle, onClose }: { handle: number; onClose(): void }): ReactNode {
  const [limit, setLimit] = useState<number>();
  const answer = useAnswer(
    useCallback(() => engine.themes.neighbours(handle, limit).catch(describeError), [handle, limit]),
  );
  function open(openPost: number): void {
    onClose();
    useView.setState({ openPost });
  }
  if (typeof answer !== 'object')
    return (
      <Dialog title="Posts like this one" onClose={onClose}>
        {answer ? <p role="alert">{answer}</p> : <p className="quiet">Comparing the posts…</p>}
      </Dialog>
    );
  const { closest, farthest, texts, posts, searched, total } = answer;
  const minSimilarity = limit ?? answer.minSimilarity;
  const between = texts - closest.length - farthest.length;
  return (
    <Dialog title="Posts like this one" onClose={onClose}>
      <label className="field">
        Looser
        <input
          type="range"
          className="similarity"
          aria-label="Least similarity"
          min={MIN_SIMILARITY}
          max={0.95}
          step={0.05}
          value={minSimilarity}
          onChange={({ target }) => setLimit(target.valueAsNumber)}
        />
        Closer
      </label>
      <p>
        <strong>{counted(posts, 'post')}</strong>, counting this one and any copies, at a similarity of{' '}
        {answer.minSimilarity.toFixed(2)} or more.{' '}
        <span className="quiet">
          {searched === total
            ? `All ${count(total)} different posts were searched.`
            : `${count(searched)} of ${count(total)} different posts were searched: those that the model has read.`}
        </span>
      </p>
      <div className="field">
        <Button
          disabled={answer.minSimilarity !== minSimilarity}
          run={() => engine.themes.exclude(handle, minSimilarity).finally(onClose)}
        >
          Exclude {counted(posts, 'post')} from every figure
        </Button>
      </div>
      <QuotedPosts posts={closest} onOpen={open} />
      {between > 0 && <p className="quiet">{count(between)} more lie between. The least alike are:</p>}
      {farthest.length > 0 && <QuotedPosts posts={farthest} onOpen={open} />}
    </Dialog>
  );
}
