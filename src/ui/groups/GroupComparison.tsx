import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useProject } from '../stores/session';
import { closeSheet } from '../stores/view';
import { Button } from '../widgets/Button';
import { Tabs } from '../widgets/Tabs';
import { nameGrouping } from './choices';
import { GroupList } from './GroupList';
import { HeatMap } from './HeatMap';
import { useGroupColumns } from './use-group-columns';

const ShareOfVoiceChart = lazy(() => import('./ShareOfVoiceChart'));

const TABS = { list: 'List', crossing: 'Heat map', time: 'Share of voice' };

/** Every group in full, crossed with another grouping, or over time. */
export default function GroupComparison(): ReactNode {
  const [tab, setTab] = useState<keyof typeof TABS>('list');
  const questions = useProject()?.questions;
  const columns = useGroupColumns();
  const by = columns?.chosen ?? '';
  return (
    <section className="panel groups" aria-label="Comparison of groups">
      <div className="panel-head">
        <h2>{by ? `By ${nameGrouping(by, questions)}` : 'Groups'}</h2>
        <Tabs label="Views of the groups" names={TABS} chosen={tab} onChoose={setTab} />
        <span className="spacer" />
        <Button run={closeSheet}>Close</Button>
      </div>
      {columns && !by && <p className="quiet">Choose what to group by, under Groups.</p>}
      {by && tab === 'list' && <GroupList key={by} by={by} />}
      {by && tab === 'crossing' && <HeatMap key={by} by={by} obvious={columns?.obvious ?? ''} />}
      <Suspense>{by && tab === 'time' && <ShareOfVoiceChart key={by} />}</Suspense>
    </section>
  );
}
