import { type ReactNode, useState } from 'react';
import { count, counted } from '../../core/basics/format';
import { rangeName } from '../../core/drift/chart-caption';
import { formatEstimate } from '../../core/drift/measure';
import { describeBurst, describeChange, describePeriod } from '../../core/drift/wording';
import type { Drift } from '../../engine/client';
import { changeView, showPeriod, useView } from '../stores/view';
import { Blurrable } from '../widgets/Blurrable';
import { Button } from '../widgets/Button';
import { SpikeList } from './SpikeList';

function Ranges({ drift }: { drift: Drift }): ReactNode {
  const ranges = useView(({ view }) => view.ranges);
  const [chosen, setChosen] = useState([0, 1]);
  const pair = chosen.map((at) => Math.min(at, ranges.length - 1));
  const chooser = (side: number): ReactNode => (
    <select
      aria-label={side === 0 ? 'First range' : 'Second range'}
      value={pair[side]}
      onChange={({ target }) => setChosen(pair.with(side, Number(target.value)))}
    >
      {ranges.map((_, at) => (
        <option key={rangeName(at)} value={at}>
          {rangeName(at)}
        </option>
      ))}
    </select>
  );
  return (
    <>
      {drift.ranges.map((range, at) => (
        <p key={rangeName(at)}>
          <span className="badge range">{rangeName(at)}</span> {describePeriod(drift, range)}:{' '}
          <Button className="link" run={() => showPeriod(ranges[at])}>
            {counted(range.posts, 'scored post')}
          </Button>
          {range.estimate && `, ${formatEstimate(drift.measure, range.estimate)}`}.{' '}
          <Button
            className="link"
            aria-label={`Remove range ${rangeName(at)}`}
            run={() => changeView({ ranges: ranges.toSpliced(at, 1) })}
          >
            Remove
          </Button>
        </p>
      ))}
      {ranges.length > 1 && (
        <p className="field">
          {chooser(0)} and {chooser(1)}
          <Button run={() => useView.setState({ why: [ranges[pair[0]], ranges[pair[1]]] })}>Compare the ranges</Button>
        </p>
      )}
    </>
  );
}

export default function ChangesPanel({ drift, isProvisional }: { drift: Drift; isProvisional: boolean }): ReactNode {
  const hidesDuplicates = useView(({ view }) => view.hidesDuplicates);
  return (
    <section className="panel changes" aria-label="Changes">
      <div className="panel-head">
        <h2>Changes</h2>
        {isProvisional && <span className="warning">provisional</span>}
        <span className="spacer" />
        <label
          title={`${count(drift.dependentPosts)} of these posts are copies or part of a flood. Changes never count them.`}
        >
          <input
            type="checkbox"
            checked={hidesDuplicates}
            onChange={({ target }) => changeView({ hidesDuplicates: target.checked })}
          />{' '}
          Hide copies and bots
        </label>
      </div>
      <div className="findings">
        <Ranges drift={drift} />
        {drift.changes.length === 0 && <p className="quiet">No change was found that stands out from chance.</p>}
        {drift.changes.map((change, at) => (
          <p key={change.at}>
            <span className="badge">{at + 1}</span>{' '}
            <span title={`Most likely within ${describePeriod(drift, change.likely)}`}>
              {describeChange(drift, change)}
            </span>{' '}
            <Button
              className="link"
              aria-label={`Why change ${at + 1}`}
              run={() => useView.setState({ why: [change.before, change.after] })}
            >
              Why?
            </Button>
          </p>
        ))}
        <SpikeList drift={drift} />
        {drift.bursts.length > 0 && <h3>Viral posts and floods</h3>}
        {drift.bursts.map((burst) => (
          <p key={burst.kind + burst.row}>
            <span className="warning">▼</span> {describeBurst(drift, burst)}{' '}
            <Blurrable post={burst.post}>
              <Button className="link excerpt" run={() => useView.setState({ openPost: burst.post.handle })}>
                {burst.post.text.slice(0, 120)}
              </Button>
            </Blurrable>
          </p>
        ))}
      </div>
    </section>
  );
}
