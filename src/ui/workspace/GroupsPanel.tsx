import { lazy, type ReactNode, Suspense, useCallback, useState } from 'react';
import { answerColumn } from '../../core/table/answer-groups';
import { KEYWORDS_COLUMN } from '../../core/table/columns';
import { THEME_QUESTION } from '../../core/themes/definition';
import { GroupingSelect } from '../groups/GroupingSelect';
import { GroupList } from '../groups/GroupList';
import { HeatMap } from '../groups/HeatMap';
import { KeywordsInput } from '../query/KeywordsInput';
import { useQueryFields } from '../stores/query-fields';
import { engine, useIsReading, useProject } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { changeView, useView } from '../stores/view';
import { Button } from '../widgets/Button';
import { Tabs } from '../widgets/Tabs';
import '../groups/groups.css';

const ShareOfVoiceChart = lazy(() => import('../groups/ShareOfVoiceChart'));

const TABS = { list: 'List', crossing: 'Heat map', time: 'Share of voice' };

export function GroupsPanel(): ReactNode {
  const { groupBy, crossBy, keywords } = useView(({ view }) => view);
  const fields = useQueryFields();
  const hasThemes = useProject()?.asked.includes(THEME_QUESTION);
  const [tab, setTab] = useState<keyof typeof TABS>('list');
  const columns = useQuery(
    useCallback(() => engine.queries.groups.columns(groupBy), [groupBy]),
    !useIsReading(),
  );
  const by = columns?.chosen ?? '';
  return (
    <section className="panel groups" aria-label="Groups">
      <div className="panel-head">
        <h2>Groups</h2>
        <GroupingSelect
          label="Group by"
          value={columns?.asked === groupBy ? by : groupBy}
          onChange={(chosen) => changeView({ groupBy: chosen })}
        />
        {by && <Tabs label="Views of the groups" names={TABS} chosen={tab} onChoose={setTab} />}
      </div>
      {(by === KEYWORDS_COLUMN || (tab === 'crossing' && crossBy === KEYWORDS_COLUMN)) && (
        <KeywordsInput
          aria-label="Keywords to compare"
          placeholder="Such as: #win, bag* OR luggage, late"
          fields={fields}
          value={keywords}
          onChange={({ target }) => changeView({ keywords: target.value })}
        />
      )}
      {by && tab === 'list' && <GroupList key={by} by={by} />}
      {by && tab === 'crossing' && <HeatMap key={by} by={by} obvious={columns?.obvious ?? ''} />}
      <Suspense>{by && tab === 'time' && <ShareOfVoiceChart key={by} />}</Suspense>
      {columns && !by && (
        <>
          <p className="quiet">No column names an obvious group. Choose any above, or compare:</p>
          <p className="field">
            {hasThemes && <Button run={() => changeView({ groupBy: answerColumn(THEME_QUESTION) })}>Themes</Button>}
            <Button run={() => changeView({ groupBy: KEYWORDS_COLUMN })}>Keywords of your own</Button>
          </p>
        </>
      )}
    </section>
  );
}
