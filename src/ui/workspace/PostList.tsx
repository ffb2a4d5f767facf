import { memo, type ReactNode, useCallback, useMemo, useState } from 'react';
import { count, counted, timeIn } from '../../core/basics/format';
import { type Axis, describePeriod } from '../../core/drift/wording';
import { queryOfFilter } from '../../core/query/parse';
import type { Query, ReachKind } from '../../core/query/query';
import { classTitle, describeUnanswered } from '../../core/questions/question';
import type { ClassFilter, PostView } from '../../engine/client';
import { Highlighted } from '../query/Highlighted';
import { describeReach } from '../reach/TopLists';
import { useQueryFields, useReachKinds } from '../stores/query-fields';
import { useScreen } from '../stores/screen';
import { engine, useProject, useQuestion } from '../stores/session';
import { useUrgentQuery } from '../stores/use-query';
import { changeSelection, changeView, useFilter, useSelection, useView, useZone } from '../stores/view';
import { Blurrable } from '../widgets/Blurrable';
import { Button } from '../widgets/Button';
import { describeCell } from '../widgets/ConfusionTable';
import { VirtualTable } from '../widgets/VirtualTable';
import { BulkLabels } from './BulkLabels';
import { LabelPicker } from './LabelPicker';
import { Picture } from './Picture';

const ROW_HEIGHT = { usual: 64, projector: 94 };
const FETCH_ROWS = 50;
const SHOWN_CHARACTERS = 600;

const classFilterOf = (value: string): ClassFilter | undefined =>
  value === 'unanswered' || value === 'irrelevant' ? value : value ? Number(value) : undefined;

/** Undefined where the file that had that count is gone. */
function useSortBy(): ReachKind | undefined {
  const sortBy = useView(({ view }) => view.sortBy);
  return useReachKinds().find((kind) => kind === sortBy);
}

function SortPicker(): ReactNode {
  const kinds = useReachKinds();
  const sortBy = useSortBy();
  if (kinds.length === 0) return null;
  return (
    <select
      aria-label="Order"
      value={sortBy ?? ''}
      onChange={({ target }) => changeView({ sortBy: kinds.find((kind) => kind === target.value) })}
    >
      <option value="">File order</option>
      {kinds.map((kind) => (
        <option key={kind} value={kind}>
          Most {kind}
        </option>
      ))}
    </select>
  );
}

/** A plain word that finds nothing may be part of a longer one. */
function NoMatch({ search }: { search: string }): ReactNode {
  const word = search.trim();
  return (
    <p className="empty">
      No post matches.{' '}
      {/^[\p{L}\p{N}]+$/u.test(word) && (
        <Button className="link" run={() => changeView({ search: `*${word}*` })}>
          Look inside longer words
        </Button>
      )}
    </p>
  );
}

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
      <SortPicker />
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
        <option value="unanswered">{describeUnanswered(question)}</option>
        <option value="irrelevant">irrelevant</option>
      </select>
    </div>
  );
}

const PostRow = memo(function PostRow({
  post,
  query,
  reach,
}: {
  post: PostView;
  query: Query;
  reach?: string;
}): ReactNode {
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
              {post.text ? (
                <Highlighted text={post.text} query={query} max={SHOWN_CHARACTERS} />
              ) : (
                <em className="quiet">{post.hasPicture ? 'a picture' : 'empty'}</em>
              )}
            </span>
          </Button>
        </Blurrable>
      </td>
      {post.hasPicture && (
        <td>
          <Picture key={post.handle} handle={post.handle} />
        </td>
      )}
      {(post.time || reach) && (
        <td className="time quiet">
          {[reach, post.time && timeIn(zone, 'full', post.time)].filter(Boolean).join(' · ')}
        </td>
      )}
    </>
  );
});

export function PostList({ on }: { on: Axis }): ReactNode {
  const filter = useFilter();
  const selection = useSelection();
  const isProjector = useScreen((screen) => screen.isProjector);
  const sortBy = useSortBy();
  const fields = useQueryFields();
  const query = useMemo(() => queryOfFilter(filter, fields), [filter, fields]);
  const [start, setStart] = useState(0);
  const onFirstRow = useCallback(
    (row: number): void => setStart(Math.max(0, Math.floor(row / FETCH_ROWS) - 1) * FETCH_ROWS),
    [],
  );
  const page = useUrgentQuery(
    useCallback(
      () => engine.queries.page(filter, selection, start, FETCH_ROWS * 3, sortBy),
      [filter, selection, start, sortBy],
    ),
  );
  function renderRow(row: number): ReactNode {
    const post = page?.posts[row - page.start];
    if (!post) return null;
    const reach = page.reach?.counts[row - page.start] ?? Number.NaN;
    return (
      <PostRow
        post={post}
        query={query}
        reach={page.reach && reach >= 0 ? describeReach(reach, page.reach.kind) : undefined}
      />
    );
  }
  return (
    <section className="panel post-list" aria-label="Posts">
      <Heading on={on} total={page?.total} />
      <VirtualTable
        key={JSON.stringify([filter, selection, sortBy])}
        label="Posts"
        rows={page?.total ?? 0}
        rowHeight={ROW_HEIGHT[isProjector ? 'projector' : 'usual']}
        onFirstRow={onFirstRow}
        renderRow={renderRow}
      >
        {page?.total === 0 && <NoMatch search={filter.search} />}
      </VirtualTable>
    </section>
  );
}
