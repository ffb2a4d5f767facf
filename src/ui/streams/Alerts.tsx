import type { ReactNode } from 'react';
import { describeChange } from '../../core/drift/wording';
import { describeFilter } from '../../core/table/filter-wording';
import type { Alert } from '../../engine/client';
import { showScreen } from '../stores/screen';
import { engine, useProject } from '../stores/session';
import { showFilter, useView, useZone } from '../stores/view';
import { Button } from '../widgets/Button';

function explain({ change, filter }: Alert): void {
  showFilter(filter);
  useView.setState({ why: [change.before, change.after] });
  showScreen('overview');
}

/** A stream's alerts show on every screen, the latest first, until each is dismissed. */
export default function AlertList(): ReactNode {
  const project = useProject();
  const zone = useZone();
  if (!project) return null;
  const on = { axis: project.sources.hasTimes ? 'time' : 'rows', zone } as const;
  return (
    <div className="alerts">
      {project.alerts.toReversed().map((alert) => (
        <div key={alert.id} role="alert" className="problem note">
          <span>
            <strong>Alert{describeFilter(alert.filter)}:</strong> {describeChange(on, alert.change)}
          </span>
          <Button className="link" run={() => explain(alert)}>
            Why?
          </Button>
          <span className="spacer" />
          <Button run={() => engine.streams.dismissAlert(alert.id)}>Dismiss</Button>
        </div>
      ))}
    </div>
  );
}
