import { memo, type ReactNode, useCallback, useState } from 'react';
import { count, counted, timeIn } from '../../core/basics/format';
import { type Axis, describePeriod } from '../../core/drift/wording';
import { classTitle, describeUnanswered } from '../../core/questions/question';
import type { ClassFilter, PostView } from '../../engine/client';
import { useScreen } from '../stores/screen';
import { engine, useProject, useQuestion } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { changeSelection, useFilter, useSelection, useView, useZone } from '../stores/view';
import { Blurrable } from '../widgets/Blurrable';
import { Button } from '../widgets/Button';
import { describeCell } from '../widgets/ConfusionTable';
import { VirtualTable } from '../widgets/VirtualTable';
import { BulkLabels } from './BulkLabels';
import { LabelPicker } from './LabelPicker';
import { Picture } from './Picture';

const ROW_HEIGHT = { usual: 64, projector: 94 };
const FETCH_ROWS = 50;

const classFilterOf = (value: string): ClassFilter | undefined =>
  value === 'answered' || value === 'unanswered' || value === 'irrelevant' ? value : value ? Number(value) : undefined;

function Heading({ on, total }: { on: Axis; total?: number }): ReactNode {
  const { classFilter, period, checked } = useSelection();
  const question = useQuestion();
  const posts = useProject()?.sources.posts ?? 0;
  return (
    <div className="panel-head">
      <h2>Posts</h2>
      <span className="quiet">
        {total !== undefined && `${count(total)} of ${counted(Math.max(total, posts), 'post')}`}
      </span>
      {period && (
        <Button aria-pressed run={() => useView.setState({ period: undefined })} title="Show every window">
          {period === 'undated' ? 'No time' : describePeriod(on, period)} ✕
        </Button>
      )}
      {checked && (
        <Button aria-pressed run={() => useView.setState({ checked: undefined })}>
          Spot-checked: {describeCell(question, checked)} ✕
        </Button>
      )}
      <span className="spacer" />
      <BulkLabels />
      <select
        aria-label="Class"
        value={classFilter ?? ''}
        onChange={({ target: { value } }) => changeSelection({ classFilter: classFilterOf(value) })}
      >
        <option value="">All classes</option>
        {question.classes.map((name, c) => (
          <option key={name} value={c}>
            {classTitle(question, c)}
          </option>
        ))}
        {question.noAnswerReason && <option value="answered">with an answer</option>}
        <option value="unanswered">{describeUnanswered(question)}</option>
        <option value="irrelevant">irrelevant</option>
      </select>
    </div>
  );
}

const PostRow = memo(function PostRow({ post }: { post: PostView }): ReactNode {
  const zone = useZone();
  const isOpen = useView(({ openPost }) => openPost === post.handle);
  return (
    <>
      <td className="number quiet">{count(post.row)}</td>
      <td className="label">
        <LabelPicker post={post} />
      </td>
      <td className="text">
        <Blurrable post={post}>
          <Button aria-pressed={isOpen} run={() => useView.setState({ openPost: post.handle })}>
            <span dir="auto">
              {post.text.slice(0, 600) || <em className="quiet">{post.hasPicture ? 'a picture' : 'empty'}</em>}
            </span>
          </Button>
        </Blurrable>
      </td>
      {post.hasPicture && (
        <td>
          <Picture key={post.handle} handle={post.handle} />
        </td>
      )}
      {post.time && <td className="time quiet">{timeIn(zone, 'full', post.time)}</td>}
    </>
  );
});

export function PostList({ on }: { on: Axis }): ReactNode {
  const filter = useFilter();
  const selection = useSelection();
  const isProjector = useScreen((screen) => screen.isProjector);
  const [start, setStart] = useState(0);
  const onFirstRow = useCallback(
    (row: number): void => setStart(Math.max(0, Math.floor(row / FETCH_ROWS) - 1) * FETCH_ROWS),
    [],
  );
  const page = useQuery(
    useCallback(() => engine.queries.page(filter, selection, start, FETCH_ROWS * 3), [filter, selection, start]),
  );
  function renderRow(row: number): ReactNode {
    const post = page?.posts[row - page.start];
    return post && <PostRow post={post} />;
  }
  return (
    <section className="panel post-list" aria-label="Posts">
      <Heading on={on} total={page?.total} />
      <VirtualTable
        key={JSON.stringify([filter, selection])}
        label="Posts"
        rows={page?.total ?? 0}
        rowHeight={ROW_HEIGHT[isProjector ? 'projector' : 'usual']}
        onFirstRow={onFirstRow}
        renderRow={renderRow}
      >
        {page?.total === 0 && <p className="empty">No post matches.</p>}
      </VirtualTable>
    </section>
  );
}
