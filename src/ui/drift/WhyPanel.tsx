import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import type { Compared } from '../../core/drift/compare';
import { narrowToGroup, withoutGroup } from '../../core/drift/group-filter';
import type { Axis } from '../../core/drift/wording';
import { answerColumn } from '../../core/table/answer-groups';
import { KEYWORDS_COLUMN } from '../../core/table/columns';
import { describeFilter } from '../../core/table/filter-wording';
import type { WhyView } from '../../engine/client';
import { GroupingSelect } from '../groups/GroupingSelect';
import { engine, useProject } from '../stores/session';
import { useAnswer, useVersion } from '../stores/use-query';
import { showFilter, showPeriod, useView } from '../stores/view';
import { Blurrable } from '../widgets/Blurrable';
import { Button } from '../widgets/Button';
import { useIsStacked } from '../workspace/use-is-stacked';
import { Explanation, type WhyLinks } from './Explanation';
import './why.css';

const close = (): void => useView.setState({ why: undefined });

/** Where the panel lies over the page, it must make way for the posts that a link opens. */
const linksOf = (why: WhyView, coversPosts: boolean): WhyLinks => ({
  toPosts(text, side, part) {
    const { filter, period } = why.sides[side];
    function show(): void {
      showFilter(part?.value === undefined ? filter : narrowToGroup(filter, why.by, part.value));
      showPeriod(period);
      if (!coversPosts) return;
      close();
      document.querySelector('.post-list')?.scrollIntoView();
    }
    return (
      <Button className="link" run={show}>
        {text}
      </Button>
    );
  },
  toPost: (text, post) => (
    <Blurrable post={post}>
      <Button className="quote" run={() => useView.setState({ openPost: post.handle })}>
        {text}
      </Button>
    </Blurrable>
  ),
});

/** The labels' version once they are settled, so that the explanation holds still while scoring or a stream goes on. */
function useSettledVersion(): string {
  const project = useProject();
  const version = useVersion('labels');
  const working = Object.entries(project?.answering ?? {}).filter(([, state]) => state && 'share' in state);
  const isSettled = project && working.length === 0 && !('share' in project.job) && !project.stream;
  return isSettled
    ? version
    : `${project?.isFinished && !project.stream} ${project?.asked} ${working.map(([id]) => id)}`;
}

function OpenWhy({ on, compared }: { on: Axis; compared: Compared }): ReactNode {
  const project = useProject();
  const question = useView(({ view }) => view.question);
  const measuredClass = useView(({ view }) => view.measuredClass);
  // Its links narrow the view, so it keeps the filter that it was opened with.
  // biome-ignore lint/correctness/useExhaustiveDependencies: another comparison takes the filter of that moment
  const opened = useMemo(() => useView.getState().view, [compared]);
  const isStacked = useIsStacked();
  const isNarrowed = useView(({ view }) => describeFilter(view) !== describeFilter(opened));
  const [splitBy, setSplitBy] = useState('');
  const why = useAnswer(
    useCallback(
      () => engine.queries.drift.why({ ...opened, question, measuredClass }, compared, splitBy),
      [opened, question, measuredClass, compared, splitBy],
    ),
    true,
    useSettledVersion(),
  );
  const heading = useRef<HTMLHeadingElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new comparison takes the focus
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    heading.current?.focus();
    return () => opener?.focus({ preventScroll: true });
  }, [compared]);
  const scope = describeFilter('by' in compared ? withoutGroup(opened, compared.by) : opened);
  const overlapping = project?.questions.filter(({ isMultiLabel }) => isMultiLabel).map(({ id }) => id) ?? [];
  const except = [...[question, ...overlapping].map(answerColumn), ...('by' in compared ? [compared.by] : [])];
  return (
    <section className="panel why-panel" aria-label="Why" onKeyDown={({ key }) => key === 'Escape' && close()}>
      <div className="panel-head">
        <h2 ref={heading} tabIndex={-1}>
          Why?
        </h2>
        {!project?.isFinished && <span className="warning">provisional</span>}
        <span className="spacer" />
        <Button run={close}>Close</Button>
      </div>
      {(scope || isNarrowed) && <p className="quiet">Among all posts{scope}.</p>}
      {why ? (
        <Explanation on={on} why={why} links={linksOf(why, isStacked)}>
          <div className="field quiet">
            Split by
            <GroupingSelect
              label="Split by"
              value={why.by}
              except={except.filter((by) => by !== KEYWORDS_COLUMN)}
              wordsName="Words"
              onChange={setSplitBy}
            />
          </div>
          {splitBy !== '' && splitBy !== why.by && !why.lacksThemes && (
            <p className="quiet">That does not split these posts, so this goes by their words.</p>
          )}
        </Explanation>
      ) : (
        <progress aria-label="Comparing" />
      )}
    </section>
  );
}

/** Explains what `useView`'s `why` compares. Without that, it draws nothing. */
export default function WhyPanel({ on }: { on: Axis }): ReactNode {
  const compared = useView((looking) => looking.why);
  return compared ? <OpenWhy on={on} compared={compared} /> : null;
}
