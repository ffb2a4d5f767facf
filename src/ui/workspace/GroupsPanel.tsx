import type { ReactNode } from 'react';
import { answerColumn } from '../../core/table/answer-groups';
import { KEYWORDS_COLUMN } from '../../core/table/columns';
import { THEME_QUESTION } from '../../core/themes/definition';
import { GroupingSelect } from '../groups/GroupingSelect';
import { GroupList } from '../groups/GroupList';
import { GroupRanking } from '../groups/GroupRanking';
import { useGroupColumns } from '../groups/use-group-columns';
import { KeywordsInput } from '../query/KeywordsInput';
import { useQueryFields } from '../stores/query-fields';
import { useProject } from '../stores/session';
import { changeView, openSheet, useView } from '../stores/view';
import { Button } from '../widgets/Button';
import '../groups/groups.css';

export function GroupsPanel(): ReactNode {
  const { groupBy, crossBy, keywords } = useView(({ view }) => view);
  const isComparing = useView(({ sheet }) => sheet === 'groups');
  const fields = useQueryFields();
  const hasThemes = useProject()?.asked.includes(THEME_QUESTION);
  const columns = useGroupColumns();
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
        {by && (
          <Button title="Every group, a heat map, and share of voice" run={() => openSheet('groups')}>
            Compare
          </Button>
        )}
      </div>
      {(by === KEYWORDS_COLUMN || (isComparing && crossBy === KEYWORDS_COLUMN)) && (
        <KeywordsInput
          aria-label="Keywords to compare"
          placeholder="Such as: #win, bag* OR luggage, late"
          fields={fields}
          value={keywords}
          onChange={({ target }) => changeView({ keywords: target.value })}
        />
      )}
      {by && <GroupRanking otherwise={<GroupList key={by} by={by} />} />}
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
