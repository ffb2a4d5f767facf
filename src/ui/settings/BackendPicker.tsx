import type { ReactNode } from 'react';
import { counted } from '../../core/basics/format';
import type { BackendChoice, BackendStatus } from '../../engine/client';
import { chooseBackend, useSession } from '../stores/session';

function describeBackend({ backend, workers, reason }: BackendStatus): string {
  const name = backend === 'webgpu' ? 'WebGPU' : `WASM, ${counted(workers, 'worker')}`;
  return `Running on ${name}${reason ? ` (${reason})` : ''}`;
}

export function BackendPicker(): ReactNode {
  const choice = useSession((session) => session.backendChoice);
  const status = useSession(({ state }) => state?.backend && describeBackend(state.backend));
  return (
    <>
      <label className="field">
        Back end
        <select value={choice} onChange={(event) => chooseBackend(event.target.value as BackendChoice)}>
          <option value="auto">Automatic</option>
          <option value="webgpu">WebGPU</option>
          <option value="wasm">WASM</option>
        </select>
      </label>
      {status && (
        <p className="quiet" data-testid="backend">
          {status}
        </p>
      )}
    </>
  );
}
