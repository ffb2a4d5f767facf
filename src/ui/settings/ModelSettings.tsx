import type { ReactNode } from 'react';
import { MEMBERS, MODEL_NAMES } from '../../core/ensemble/members';
import type { ModelChoice } from '../../engine/client';
import { chooseModel } from '../stores/models';
import { showError, useSession } from '../stores/session';
import { Button } from '../widgets/Button';
import { OtherModelForm } from './OtherModelForm';
import { StoreEverything } from './StoreEverything';

const CHOICES: [ModelChoice, string][] = [
  ['ensemble', 'Ensemble: BERT only where needed (recommended)'],
  ['full', 'Full: BERT on every post'],
  ['fast', 'Fast: the first pass alone'],
  ['vote', 'Majority vote of the seven members'],
  ...MEMBERS.map((member): [ModelChoice, string] => [member, `${MODEL_NAMES[member]} alone`]),
];

export default function ModelSettings({ onDone }: { onDone(): void }): ReactNode {
  const setting = useSession(({ state }) => state?.project?.model ?? state?.preferredModel);
  const teacher = setting?.other?.role === 'teacher' ? setting.other : undefined;
  const other = teacher ? undefined : setting?.other?.name;
  return (
    <>
      <label className="field">
        Score with
        <select
          value={other ? '' : setting?.choice}
          onChange={(event) =>
            chooseModel({ choice: event.target.value as ModelChoice, other: teacher }).catch(showError)
          }
        >
          {other && <option value="">{other}</option>}
          {CHOICES.map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <p className="quiet">
        A change scores the open posts again, and sets aside what has been learnt from labels. It can be undone.
      </p>
      {setting && teacher && (
        <p>
          {teacher.name} scores no post, and only teaches a stream's adaptation.{' '}
          <Button className="link" run={() => chooseModel({ choice: setting.choice })}>
            Stop using it
          </Button>
        </p>
      )}
      <StoreEverything />
      <hr />
      <OtherModelForm onDone={onDone} />
    </>
  );
}
